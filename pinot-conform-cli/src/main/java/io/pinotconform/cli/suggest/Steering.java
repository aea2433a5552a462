package io.pinotconform.cli.suggest;

import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.config.internal.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of a suggested table.
 *
 * @param minFill the share of the records that must have a path for it to get a column, or null for the default
 */
public record Steering(
        List<Column> columns,
        @Nullable String timeColumn,
        List<KeyPattern> drops,
        @Nullable Double minFill) {
    public static final Steering NONE = new Steering(List.of(), null, List.of(), null);

    static final List<String> TYPES =
            List.of("STRING", "INT", "LONG", "FLOAT", "DOUBLE", "BIG_DECIMAL", "BOOLEAN", "TIMESTAMP", "JSON");

    private static final Pattern TYPED = Pattern.compile("(?is)(.*):(" + String.join("|", TYPES) + ")(\\[])?");

    /** A column for a path. With no type, the path's values decide. */
    public record Column(String path, @Nullable DataType type, boolean multiValue) {
        /** Reads PATH[:TYPE]. Keys may hold colons, so only the name of a type ends the path. */
        public static Column parse(String text) {
            Matcher typed = TYPED.matcher(text);
            return typed.matches()
                    ? new Column(
                            typed.group(1),
                            DataType.valueOf(typed.group(2).toUpperCase(Locale.ROOT)),
                            typed.group(3) != null)
                    : new Column(text, null, false);
        }

        boolean accepts(DataType otherType, boolean otherMultiValue) {
            return type == null || (type == otherType && multiValue == otherMultiValue);
        }

        @Override
        public String toString() {
            return type == null ? path : path + ":" + type + (multiValue ? "[]" : "");
        }
    }

    /** The options that a table does not follow. A scheduled job gives the same ones to every load. */
    public List<String> unmetBy(Layout table) {
        List<String> unmet = new ArrayList<>();
        for (Column column : columns) {
            if (fieldAt(column.path(), table)
                    .filter(field -> column.accepts(field.getDataType(), !field.isSingleValueField()))
                    .isEmpty()) {
                unmet.add("--column " + column);
            }
        }
        String time = table.tableConfig().getValidationConfig().getTimeColumnName();
        if (timeColumn != null
                && fieldAt(timeColumn, table)
                        .filter(field -> field.getName().equals(time))
                        .isEmpty()) {
            unmet.add("--time-column " + timeColumn);
        }
        List<String> dropped =
                table.config().fieldPathsToDrop().stream().map(Object::toString).toList();
        drops.stream().filter(drop -> !dropped.contains(drop.toString())).forEach(drop -> unmet.add("--drop " + drop));
        return unmet;
    }

    private static Optional<FieldSpec> fieldAt(String path, Layout table) {
        return table.columnPaths().entrySet().stream()
                .filter(column -> column.getValue().equals(path))
                .map(Map.Entry::getKey)
                .map(table.schema()::getFieldSpecFor)
                .findFirst();
    }
}
