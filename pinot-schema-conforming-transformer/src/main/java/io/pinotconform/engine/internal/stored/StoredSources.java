package io.pinotconform.engine.internal.stored;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.JsonViews;
import io.pinotconform.engine.internal.column.TimeColumn;
import io.pinotconform.engine.internal.column.ValueWriter;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.record.RecordEngine;
import io.pinotconform.engine.internal.record.ReshapeStep;
import io.pinotconform.engine.internal.record.StandInTimes;
import io.pinotconform.engine.internal.restore.RecordRestorer;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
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
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.jspecify.annotations.Nullable;

/**
 * Gives a stored row back what the table's filter and functions read at ingestion. Minion tasks run them again, and a
 * filter that found a field missing, or a default in place of a null, would delete the row. It belongs to one thread.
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

    private final Plan _plan;
    private final RecordRestorer _restorer;
    private final ValueWriter _json = new ValueWriter(JsonScanner.MAX_DEPTH + 1);
    private final StandInTimes _times;
    private final RecordEngine _engine;
    private final @Nullable ReshapeStep _reshape;
    private final List<Column> _columns = new ArrayList<>();

    StoredSources(Plan plan) {
        _plan = plan;
        _restorer = new RecordRestorer(plan);
        _times = new StandInTimes(plan);
        _engine = new RecordEngine(plan, _json.nonJsonValues(), _times);
        BlockOptions config = plan.layout().config();
        _reshape = config.reshape().isOn() ? ReshapeStep.withoutKey(config) : null;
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
        GenericRow ingested = Objects.requireNonNullElseGet(ingestAgain(row), GenericRow::new);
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
        try {
            JsonBuffer json = _json.write(row.getFieldToValueMap());
            if (_reshape != null && _reshape.apply(json.bytes(), 0, json.size()) != null) {
                return false;
            }
            _engine.fill(_engine.scan(json.bytes(), 0, json.size()), conformed);
        } catch (BadJsonException e) {
            return false;
        }
        String extras = _plan.layout().config().indexableExtrasField();
        return "{}".equals(String.valueOf(conformed.removeValue(extras)))
                && conformed.getFieldToValueMap().equals(row.getFieldToValueMap());
    }

    private static boolean isStoredAsNumber(FieldSpec column) {
        return column.getDataType() == DataType.BOOLEAN || column.getDataType() == DataType.TIMESTAMP;
    }

    /** Null for a record that today's rules would refuse. A reject stays as it is. */
    @Nullable
    GenericRow ingestAgain(GenericRow row) {
        String record = _restorer.restoreReshaped(row);
        GenericRow ingested = new GenericRow();
        if (record == null) {
            ingested.init(row);
            row.getNullValueFields().forEach(column -> clear(ingested, column));
            return ingested;
        }
        TimeColumn timeColumn = _plan.timeColumn();
        if (timeColumn != null) {
            // A stand-in time is no part of the record, and must come out as it was stored.
            _times.startBatch(() -> row.getValue(timeColumn.name()));
        }
        byte[] json = record.getBytes(StandardCharsets.UTF_8);
        try {
            _engine.fill(_engine.scan(json, 0, json.length), ingested);
        } catch (BadJsonException e) {
            return null;
        }
        for (String column : _plan.layout().schema().getPhysicalColumnNames()) {
            if (StreamDataDecoderImpl.isSpecialKeyType(column) && !row.isNullValue(column)) {
                ingested.putValue(column, row.getValue(column));
            }
        }
        return ingested;
    }

    private static void clear(GenericRow row, String column) {
        row.removeValue(column);
        row.removeNullValueField(column);
    }
}
