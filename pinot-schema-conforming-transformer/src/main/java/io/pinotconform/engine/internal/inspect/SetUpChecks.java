package io.pinotconform.engine.internal.inspect;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.engine.internal.plan.DerivedColumns;
import io.pinotconform.engine.internal.plan.FilterFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.pinot.spi.config.table.TableTaskConfig;

/**
 * The tables into which no record may be ingested, because Pinot would lose or harm it later. They are no part of a
 * layout's own checks, so that the rows of such a table can still be restored, queried and rewritten.
 */
public final class SetUpChecks {
    private static final String MOVING_TASK = "RealtimeToOfflineSegmentsTask";

    private SetUpChecks() {}

    /** Throws a {@link ConfigException} with every problem. */
    public static void refuseUnsafe(Layout layout) {
        List<String> problems = problems(layout);
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
    }

    public static List<String> problems(Layout layout) {
        List<String> problems = new ArrayList<>();
        if (movesRowsOffline(layout)) {
            ofHybridHalf(layout).ifPresent(problems::add);
        }
        for (String column : layout.upsertColumns()) {
            if (layout.isDerived(column)
                    && !DerivedColumns.followsFromRecord(layout, column)
                    && DerivedColumns.readsRecord(layout, column)) {
                problems.add("Column '" + column + "' decides which row a record replaces, but is derived from both the"
                        + " record and stream metadata, so a record without a value for it cannot be rejected. Derive"
                        + " it from one of the two.");
            }
        }
        return problems;
    }

    /** The fields that the table's filter reads, and that a task may not find in a stored row. */
    public static List<String> filteredButNotStored(Layout layout) {
        return FilterFields.notStored(layout);
    }

    public static boolean movesRowsOffline(Layout layout) {
        TableTaskConfig tasks = layout.tableConfig().getTaskConfig();
        return tasks != null && tasks.getTaskTypeConfigsMap().containsKey(MOVING_TASK);
    }

    /** The problem of a table that is a half of a hybrid one, if its rows can have a null time. */
    public static Optional<String> ofHybridHalf(Layout layout) {
        String time = layout.tableConfig().getValidationConfig().getTimeColumnName();
        boolean mayBeNull = layout.recordTime() != null
                || (time != null
                        && DerivedColumns.followsFromRecord(layout, time)
                        && DerivedColumns.readsRecord(layout, time));
        boolean keepsNulls = TableConfigs.columnsWithoutNulls(layout.tableConfig(), layout.schema()).stream()
                .noneMatch(column -> column.getName().equals(time));
        return mayBeNull && keepsNulls && layout.standInTimeFlag() == null
                ? Optional.of("A reject, or a record with a missing or bad time, would get a null in '" + time
                        + "'. A hybrid table's queries hide such a row, and realtime-to-offline leaves it behind. Add a"
                        + " BOOLEAN column, and name it in standInTimeField in both halves.")
                : Optional.empty();
    }
}
