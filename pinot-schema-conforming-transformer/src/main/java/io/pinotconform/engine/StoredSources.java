package io.pinotconform.engine;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;

/**
 * Gives a stored row back what the table's filter and functions read at ingestion. Minion tasks run them again, and a
 * filter that found a field missing, or a default in place of a null, would delete the row. One thread's.
 */
final class StoredSources {
    /** What Pinot stores for a null unless the schema names a default. A null time gets the clock's time instead. */
    private static final List<Object> STANDARD_DEFAULTS = List.of(
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            Float.NEGATIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            0,
            0L,
            0f,
            0d,
            BigDecimal.ZERO,
            "null",
            new byte[0]);

    private final ConformPlan _plan;
    private final Conformer _conformer;
    private final List<Column> _columns = new ArrayList<>();

    StoredSources(ConformPlan plan) {
        _plan = plan;
        _conformer = plan.newConformer();
        Stream.concat(Arrays.stream(plan.columns()), Stream.of(plan.indexableExtras(), plan.unindexableExtras()))
                .filter(column -> column != null && column.isSource())
                .forEach(_columns::add);
    }

    /** All that can be done without the schema: a null column whose default Pinot will put back becomes absent. */
    static void clearStandardDefaults(GenericRow row) {
        for (String column : List.copyOf(row.getNullValueFields())) {
            Object value = row.getValue(column);
            Object single = value instanceof Object[] && ((Object[]) value).length == 1 ? ((Object[]) value)[0] : value;
            if (STANDARD_DEFAULTS.stream().anyMatch(standard -> Objects.deepEquals(standard, single))) {
                clear(row, column);
            }
        }
    }

    void putBack(GenericRow row) {
        _plan.rowDefaults().addNullMapsTo(row);
        if (_columns.isEmpty() && _plan.sourceFields().isEmpty()) {
            return;
        }
        TimeColumn timeColumn = _plan.timeColumn();
        if (timeColumn != null) {
            // A stand-in time is no part of the record, and must come out as it was stored.
            _conformer.startBatch(() -> row.getValue(timeColumn.name()));
        }
        GenericRow ingested = ingestAgain(row);
        for (String field : _plan.sourceFields()) {
            if (row.getValue(field) != null) {
                throw new IllegalArgumentException("It has a column '" + field + "', which a function reads and the"
                        + " schema lacks. Bring the schema up to date, or put the column back.");
            }
            row.putValue(field, ingested.getValue(field));
        }
        String time = _plan.layout().tableConfig().getValidationConfig().getTimeColumnName();
        for (Column column : _columns) {
            String name = column.name();
            Object stored = row.getValue(name);
            FieldSpec spec = _plan.layout().schema().getFieldSpecFor(name);
            if (row.isNullValue(name)) {
                if (!name.equals(time)) {
                    clear(row, name);
                }
            } else if (stored instanceof String && column.isJson()) {
                row.putValue(name, JsonViews.ofColumn((String) stored));
            } else if (stored != null && isStoredAsNumber(spec) && !column.isDerived()) {
                row.putValue(name, Objects.requireNonNullElse(ingested.getValue(name), stored));
            }
        }
    }

    boolean conformsToItself(GenericRow row) {
        GenericRow conformed = new GenericRow();
        conformed.init(row);
        try {
            _conformer.conformRecord(conformed);
        } catch (RejectedRecordException e) {
            return false;
        }
        String extras = _plan.layout().config().indexableExtrasField();
        return "{}".equals(String.valueOf(conformed.removeValue(extras)))
                && conformed.getFieldToValueMap().equals(row.getFieldToValueMap());
    }

    private static boolean isStoredAsNumber(FieldSpec column) {
        return column.getDataType() == DataType.BOOLEAN || column.getDataType() == DataType.TIMESTAMP;
    }

    /** Empty for a reject, and for a record that today's limits would refuse. */
    private GenericRow ingestAgain(GenericRow row) {
        String record = _plan.restore(row);
        if (record == null) {
            return new GenericRow();
        }
        byte[] json = record.getBytes(StandardCharsets.UTF_8);
        try {
            return _conformer.conform(json, 0, json.length, new GenericRow());
        } catch (RejectedRecordException e) {
            return new GenericRow();
        }
    }

    private static void clear(GenericRow row, String column) {
        row.removeValue(column);
        row.removeNullValueField(column);
    }
}
