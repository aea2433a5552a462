package io.pinotconform.plugin.minion;

import com.google.common.base.Throwables;
import io.pinotconform.compat.CallStack;
import io.pinotconform.compat.FollowedRow;
import io.pinotconform.compat.IngestionStoppedError;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.stored.LaterSteps;
import io.pinotconform.engine.internal.stored.StoredRows;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Stops the pipeline before its later steps lose a stored row or one of its values. Pinot tells an enricher neither
 * that a row was left out nor which row is the last, so each row is judged beforehand, by a trial of the table behind
 * the URIs. Following the row then shows where the task's table is another. It belongs to one thread.
 */
public final class StoredRowGuard {
    private static final String ADD_URIS = " Add schemaURI and tableConfigURI to the block.";

    private final StoredRows _rows;
    private final LaterSteps _steps;
    private final String _fix;
    private final boolean _isInPipeline = CallStack.PIPELINE.isCalling();
    private final boolean _isInProcessor = CallStack.SEGMENT_PROCESSOR.isCalling();
    private final boolean _movesOffline = CallStack.REALTIME_TO_OFFLINE.isCalling();
    private final Set<String> _read = new HashSet<>();
    private @Nullable String _time;
    private @Nullable FollowedRow _awaited;
    private long _followed;

    /** The layout is null if the block has no URIs. Make it when the first row has come. */
    public StoredRowGuard(StoredRows rows, @Nullable Layout layout) {
        _rows = rows;
        _steps = new LaterSteps(layout);
        _time = layout == null
                ? null
                : layout.tableConfig().getValidationConfig().getTimeColumnName();
        _fix = layout == null ? ADD_URIS : TaskTable.FIX;
    }

    /**
     * Says whether the filter keeps the row. It may delete one only if it would drop the row's record at ingestion too.
     *
     * @param stored the row as it was read
     * @param row what is made of it for the later steps
     */
    public boolean keeps(GenericRow stored, GenericRow row) {
        if (!filterDeletes(stored, row)) {
            return true;
        }
        if (!_steps.notStored().isEmpty()) {
            throw new IngestionStoppedError(
                    "The table's filter would delete a stored row without seeing " + _steps.notStored()
                            + " as at ingestion, because that is dropped, not stored, or has no null handling. Make"
                            + " the filter"
                            + " keep a row in which it is null or the column's default.");
        }
        GenericRow ingested = _rows.ingestAgain(stored);
        if (ingested == null || tryRow(ingested) != null) {
            throw new IngestionStoppedError("The table's filter would delete a stored row, though not its record. It"
                    + " may read a column that is newer than the row. Run 'pinot-conform rewrite' first, or make the"
                    + " filter keep the row.");
        }
        return false;
    }

    /** Stops the pipeline for any other loss than that. */
    boolean filterDeletes(GenericRow stored, GenericRow row) {
        checkArrived();
        GenericRow tried = tryRow(row);
        if (tried != null) {
            checkTime(stored);
            checkValues(row.getFieldToValueMap(), row.getNullValueFields(), tried);
        }
        return tried == null;
    }

    private @Nullable GenericRow tryRow(GenericRow row) {
        try {
            return _steps.tryOn(row);
        } catch (RuntimeException e) {
            // Its message may quote a value that is to be dropped.
            throw new IngestionStoppedError("A step after the block fails on a stored row, with a "
                    + Throwables.getRootCause(e).getClass().getSimpleName()
                    + ". A function or the filter may fail on it, or a column's type or maxLength may have changed."
                    + " Correct the table.");
        }
    }

    /** Returns the row that goes on in the place of one that is to be kept. */
    public GenericRow follow(GenericRow stored, GenericRow row) {
        if (!_isInPipeline) {
            return row;
        }
        Map<String, Object> values = new HashMap<>(row.getFieldToValueMap());
        Set<String> nulls = Set.copyOf(row.getNullValueFields());
        boolean isFirst = _followed++ == 0;
        _awaited = FollowedRow.of(row)
                .whenRead(field -> {
                    // A look at the stack is too slow for every read. A filter need not read each name in each row.
                    if (_read.add(field) || isFirst) {
                        checkReader(stored, field);
                    }
                })
                .whenArrived(arrived -> checkValues(values, nulls, arrived));
        return _awaited;
    }

    /** Call it when no further row comes, if Pinot says so. */
    public void checkArrived() {
        if (_awaited != null && !_awaited.hasArrived()) {
            throw new IngestionStoppedError("A filter or an error later in the pipeline deleted a stored row." + _fix);
        }
    }

    private void checkReader(GenericRow stored, String field) {
        if (!_steps.filterNames().contains(field) && CallStack.FILTER.isCalling()) {
            throw new IngestionStoppedError("The table's filter could delete stored rows, because it would not see '"
                    + field + "' as it did at ingestion." + _fix);
        }
        if (_movesOffline && CallStack.TIME_WINDOW.isCalling()) {
            _time = field;
            checkTime(stored);
        }
    }

    private void checkTime(GenericRow stored) {
        if (_movesOffline && _time != null && (stored.getValue(_time) == null || stored.isNullValue(_time))) {
            throw new IngestionStoppedError("Realtime-to-offline would leave behind a row whose time, '" + _time
                    + "', is null. Add a BOOLEAN column, name it in standInTimeField in both halves of the table, and"
                    + " run 'pinot-conform rewrite', which gives such rows a time.");
        }
    }

    /** Under {@code continueOnError}, Pinot makes null what it cannot convert, and skips a row that it cannot write. */
    private void checkValues(Map<String, Object> before, Set<String> nullBefore, GenericRow after) {
        after.getFieldToValueMap().forEach((column, value) -> {
            if (after.isNullValue(column) && before.get(column) != null && !nullBefore.contains(column)) {
                throw new IngestionStoppedError("Pinot would make a stored value of column '" + column + "' null."
                        + " Give the column the type and the format that the row was stored with.");
            }
            if (_isInProcessor && value instanceof Object[] && holdsBytes((Object[]) value)) {
                throw new IngestionStoppedError("Pinot's merge and realtime-to-offline tasks cannot write the"
                        + " multi-value BYTES column '" + column + "'. Use a multi-value STRING, or run neither task.");
            }
        });
    }

    private static boolean holdsBytes(Object[] values) {
        return values.length > 0 && values[0] instanceof byte[];
    }
}
