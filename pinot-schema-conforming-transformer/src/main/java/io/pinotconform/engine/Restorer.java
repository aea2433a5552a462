package io.pinotconform.engine;

import io.pinotconform.config.PathPattern;
import io.pinotconform.config.TableLayout;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** Rebuilds records from rows. Immutable. */
final class Restorer {
    private final TableLayout _layout;

    /** The columns that are part of the record, shortest path first. */
    private final List<Map.Entry<Column, List<String>>> _paths = new ArrayList<>();

    Restorer(TableLayout layout, List<Column> columns) {
        _layout = layout;
        for (Column column : columns) {
            String path = layout.columnPaths().get(column.name());
            if (path != null && !column.isDerived()) {
                _paths.add(Map.entry(column, PathPattern.split(path)));
            }
        }
        _paths.sort(Comparator.comparingInt(path -> path.getValue().size()));
    }

    @Nullable
    String restore(GenericRow row) {
        FieldSpec rejects = _layout.rejectedRecord();
        if (rejects != null && jsonOf(row, rejects.getName()) != null) {
            return null;
        }
        RecordAssembler record = new RecordAssembler();
        addExtras(record, row, _layout.indexableExtras());
        addExtras(record, row, _layout.unindexableExtras());
        ValueWriter writer = new ValueWriter(Integer.MAX_VALUE);
        for (Map.Entry<Column, List<String>> path : _paths) {
            Column column = path.getKey();
            Object value = valueOf(row, column.name());
            boolean isJson =
                    column.isJson() || (column.isPreservedText() && JsonText.isContainer(String.valueOf(value)));
            String json = value == null || isJson
                    ? jsonOf(row, column.name())
                    : writer.write(asIngested(value, column.valueType())).toString();
            try {
                if (json != null) {
                    record.addColumn(path.getValue(), json);
                }
            } catch (Fault fault) {
                throw unreadable(column.name(), fault);
            }
        }
        return record.toJson();
    }

    private static void addExtras(RecordAssembler record, GenericRow row, @Nullable FieldSpec column) {
        if (column == null) {
            return;
        }
        String json = jsonOf(row, column.getName());
        try {
            if (json != null) {
                record.addExtras(json);
            }
        } catch (Fault fault) {
            throw unreadable(column.getName(), fault);
        }
    }

    private static @Nullable Object valueOf(GenericRow row, String column) {
        Object value = row.isNullValue(column) ? null : row.getValue(column);
        return value instanceof Map && RowDefaults.meansNull((Map<?, ?>) value) ? null : value;
    }

    /** We never store a JSON null, so that text is Pinot's default for a null column, whether it is flagged or not. */
    private static @Nullable String jsonOf(GenericRow row, String column) {
        Object value = valueOf(row, column);
        if (value == null) {
            return null;
        }
        String json = value instanceof String
                ? (String) value
                : new ValueWriter(Integer.MAX_VALUE).write(value).toString();
        return json.equals("null") ? null : json;
    }

    /** Undoes what storage does to a value's Java type. */
    private static @Nullable Object asIngested(@Nullable Object value, DataType type) {
        if (value instanceof Map) {
            Map<Object, @Nullable Object> members = new LinkedHashMap<>();
            ((Map<?, ?>) value).forEach((key, member) -> members.put(key, asIngested(member, type)));
            return members;
        }
        if (value != null && value.getClass().isArray() && !(value instanceof byte[])) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (int i = 0; i < Array.getLength(value); i++) {
                elements.add(asIngested(Array.get(value, i), type));
            }
            return elements;
        }
        if (value instanceof BigDecimal) {
            return new StoredJson(((BigDecimal) value).toPlainString());
        }
        if (value instanceof Number && type == DataType.BOOLEAN) {
            return ((Number) value).intValue() != 0;
        }
        return value instanceof Number && type == DataType.FLOAT ? (Object) ((Number) value).floatValue() : value;
    }

    private static IllegalArgumentException unreadable(String column, Fault fault) {
        return new IllegalArgumentException("Column '" + column + "' does not hold the JSON that ingestion writes ("
                + fault.getMessage() + "). Restore with the schema and the config that the row was stored with.");
    }
}
