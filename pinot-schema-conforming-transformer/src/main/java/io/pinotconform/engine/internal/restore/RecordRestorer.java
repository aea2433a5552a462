package io.pinotconform.engine.internal.restore;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.JsonViews;
import io.pinotconform.engine.internal.column.NullMaps;
import io.pinotconform.engine.internal.column.StoredJson;
import io.pinotconform.engine.internal.column.TimeColumn;
import io.pinotconform.engine.internal.column.ValueWriter;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonText;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** Rebuilds records from rows. Immutable. */
public final class RecordRestorer {
    private final Layout _layout;

    /** The columns that are part of the record, shortest path first. */
    private final List<Map.Entry<Column, Spelling>> _paths = new ArrayList<>();

    private final @Nullable TimeColumn _time;

    public RecordRestorer(Plan plan) {
        Layout layout = plan.layout();
        _time = plan.timeColumn();
        _layout = layout;
        for (Column column : plan.columns()) {
            if (!column.isDerived()) {
                _paths.add(Map.entry(column, new Spelling(layout.usualKeys(column.name()))));
            }
        }
        _paths.sort(Comparator.comparingInt(path -> path.getValue().path().size()));
    }

    /** How a column's value is read: as JSON, as JSON if it is an object or an array, or as a value of its type. */
    enum Form {
        JSON,
        PRESERVED,
        TYPED;

        static Form of(Column column) {
            if (column.isJson()) {
                return JSON;
            }
            return column.isPreservedText() ? PRESERVED : TYPED;
        }
    }

    List<Map.Entry<Column, Spelling>> paths() {
        return _paths;
    }

    List<FieldSpec> extras() {
        return Stream.of(_layout.indexableExtras(), _layout.unindexableExtras())
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
    }

    /** The row's record as it was written, always as JSON, or null if the row holds a reject. */
    public @Nullable String restore(GenericRow row) {
        RecordAssembler record = assemble(row);
        return record == null
                ? null
                : record.toOriginalJson(_layout.config().reshape().textLines());
    }

    /** The same as queries see it: with its strings parsed and its key-value arrays as objects. */
    public @Nullable String restoreReshaped(GenericRow row) {
        RecordAssembler record = assemble(row);
        return record == null ? null : record.toJson();
    }

    private @Nullable RecordAssembler assemble(GenericRow row) {
        FieldSpec rejects = _layout.rejectedRecord();
        if (rejects != null && jsonOf(valueOf(row, rejects.getName()), Form.JSON, DataType.JSON) != null) {
            return null;
        }
        RecordAssembler record = new RecordAssembler();
        for (FieldSpec extras : extras()) {
            add(record, extras.getName(), null, jsonOf(valueOf(row, extras.getName()), Form.JSON, DataType.JSON));
        }
        for (Map.Entry<Column, Spelling> path : _paths) {
            Column column = path.getKey();
            if (_time != null && column.name().equals(_time.name()) && _time.isMarkedIn(row)) {
                continue;
            }
            Object value = valueOf(row, column.name());
            boolean isPlain = value instanceof String || value instanceof Integer || value instanceof Long;
            if (isPlain && Form.of(column) == Form.TYPED) {
                record.addScalar(path.getValue(), Objects.requireNonNull(asIngested(value, column.valueType())));
                continue;
            }
            String json = jsonOf(
                    column.isJson() && column.isSource() ? JsonViews.asStored(value) : value,
                    Form.of(column),
                    column.valueType());
            add(record, column.name(), path.getValue(), json);
        }
        return record;
    }

    /** Adds a column's JSON, if it has any. The extras have no path. */
    static void add(RecordAssembler record, String column, @Nullable Spelling path, @Nullable String json) {
        if (json == null) {
            return;
        }
        try {
            if (path == null) {
                record.addExtras(json);
            } else {
                record.addColumn(path, json);
            }
        } catch (BadJsonException fault) {
            throw unreadable(column, fault);
        }
    }

    private static @Nullable Object valueOf(GenericRow row, String column) {
        return row.isNullValue(column) ? null : row.getValue(column);
    }

    /** The JSON of a stored value, or null if it stands for no value. */
    static @Nullable String jsonOf(@Nullable Object value, Form form, DataType type) {
        if (value == null || (form == Form.TYPED && value instanceof Map && NullMaps.meansNull((Map<?, ?>) value))) {
            return null;
        }
        if (form == Form.TYPED || (form == Form.PRESERVED && !JsonText.isContainer(value.toString()))) {
            return write(asIngested(value, type));
        }
        String json = value instanceof String ? (String) value : write(value);
        // We never store a JSON null, so that text is Pinot's default for a null column, whether it is flagged or not.
        return json.equals("null") ? null : json;
    }

    private static String write(@Nullable Object value) {
        return new ValueWriter(Integer.MAX_VALUE).write(value).toString();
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

    private static IllegalArgumentException unreadable(String column, BadJsonException fault) {
        return new IllegalArgumentException("Column '" + column + "' does not hold the JSON that ingestion writes ("
                + fault.getMessage() + "). Restore with the schema and the config that the row was stored with.");
    }
}
