package io.pinotconform.plugin.minion;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import io.pinotconform.compat.FollowedRow;
import io.pinotconform.compat.IngestionStoppedError;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.engine.internal.rewrite.RowRewriter;
import java.util.Set;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the stored rows of a minion task, and stops the task unless each leaves the pipeline whole. What a row
 * becomes depends on that row alone, because Pinot's segment builder reads twice. It belongs to one thread.
 */
public final class TaskRewriter {
    private static final String OTHERWISE = " Or turn rewriteStoredRows off, and use 'pinot-conform rewrite'.";

    private final Layout _layout;
    private final @Nullable String _time;
    private final RowRewriter _rewriter;
    private final StoredRowGuard _guard;
    private final TaskTable _table;
    private boolean _hasCheckedColumns;

    /** {@code readByTask} are the names that the task's later steps read, or null if Pinot does not say. */
    public TaskRewriter(
            ConformPlan plan, @Nullable JsonNode taskBlock, @Nullable Set<String> readByTask, StoredRowGuard guard) {
        if (readByTask == null) {
            throw new IngestionStoppedError("rewriteStoredRows needs Pinot 1.5, which shows the columns that a task"
                    + " builds. Upgrade the minions." + OTHERWISE);
        }
        _guard = guard;
        _layout = plan.roles();
        _time = _layout.tableConfig().getValidationConfig().getTimeColumnName();
        try {
            _table = new TaskTable(plan, taskBlock, readByTask);
            _rewriter = new RowRewriter(_layout);
        } catch (RuntimeException e) {
            throw new IngestionStoppedError("rewriteStoredRows cannot be used on this table. " + e.getMessage(), e);
        }
    }

    /** Returns the row that goes on in the place of this one. */
    public GenericRow rewrite(GenericRow row) {
        try {
            GenericRow stored = withoutDefaults(row);
            // A replayed reject would take its own time, which may lie outside the task's window or the segment's
            // range.
            RowRewriter.Result result = _rewriter.rewrite(stored, false);
            GenericRow rewritten = forPipeline(stored, result);
            if (_guard.filterDeletes(stored, rewritten)) {
                throw new IngestionStoppedError(
                        "The table's filter would delete a rewritten row. It may be a new filter,"
                                + " or read a path that is now dropped or does not fit its new column."
                                + " Make it keep the row."
                                + OTHERWISE);
            }
            return _guard.follow(
                    stored, FollowedRow.of(rewritten).whenArrived(arrived -> finish(stored, result, arrived)));
        } catch (RejectedRecordException e) {
            throw new IngestionStoppedError("The table now refuses the record of a stored row, with the reason "
                    + e.reject().reason() + ". Undo the change that causes that.");
        } catch (ConfigException e) {
            throw new IngestionStoppedError(String.join(" ", e.problems()));
        } catch (RuntimeException e) {
            throw failed(e);
        }
    }

    /** A purge gives a null as a flagged default, where the other tasks leave it out. */
    private GenericRow withoutDefaults(GenericRow row) {
        GenericRow stored = new GenericRow();
        stored.init(row);
        for (String column : row.getNullValueFields()) {
            if (!column.equals(_time)) {
                clear(stored, column);
            }
        }
        return stored;
    }

    private GenericRow forPipeline(GenericRow stored, RowRewriter.Result result) {
        GenericRow row = result.rowForTransforms();
        FieldSpec flag = _layout.standInTimeFlag();
        if (_time != null
                && stored.getValue(_time) == null
                && flag != null
                && Boolean.TRUE.equals(row.getValue(flag.getName()))) {
            // A new stand-in comes from the clock or from a neighbour, and would differ in the second reading.
            clear(row, _time);
            clear(row, flag.getName());
        }
        return row;
    }

    private void finish(GenericRow stored, RowRewriter.Result result, FollowedRow row) {
        if (!_hasCheckedColumns) {
            _table.checkWritten(row.written());
            _hasCheckedColumns = true;
        }
        boolean isWhole;
        try {
            _rewriter.keepStoredColumns(stored, result, row);
            isWhole = _rewriter.digestOf(row) == result.digest();
        } catch (RuntimeException e) {
            throw failed(e);
        }
        if (!isWhole) {
            throw new IngestionStoppedError("A rewritten row would not restore to its record. A column may have another"
                    + " type or maxLength in the task than behind schemaURI." + TaskTable.FIX + OTHERWISE);
        }
    }

    /** It leaves out the cause, whose message may quote a value that is to be dropped. */
    private static IngestionStoppedError failed(Exception thrown) {
        return new IngestionStoppedError("Rewriting a stored row failed with a "
                + Throwables.getRootCause(thrown).getClass().getSimpleName()
                + ". A function may fail on the row, or a column may have another type than behind schemaURI."
                + TaskTable.FIX + OTHERWISE);
    }

    private static void clear(GenericRow row, String column) {
        row.removeValue(column);
        row.removeNullValueField(column);
    }
}
