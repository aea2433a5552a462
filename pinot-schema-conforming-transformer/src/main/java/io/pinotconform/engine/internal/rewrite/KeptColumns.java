package io.pinotconform.engine.internal.rewrite;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.internal.column.TimeColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a rewritten row keeps as they were stored: derived ones, constants, stream metadata and the time.
 */
final class KeptColumns {
    private final Layout _layout;
    private final @Nullable TimeColumn _time;
    private final List<String> _notInRecord = new ArrayList<>();
    private final List<String> _derived = new ArrayList<>();
    private final List<String> _times = new ArrayList<>();
    private final @Nullable String _derivedTime;

    KeptColumns(ConformPlan plan) {
        Layout layout = plan.roles();
        _layout = layout;
        _time = plan.compiled().timeColumn();
        for (String column : layout.schema().getPhysicalColumnNames()) {
            if (layout.isDerived(column)) {
                _derived.add(column);
            } else if (StreamDataDecoderImpl.isSpecialKeyType(column)
                    || layout.config().policies().staticValues().containsKey(column)) {
                _notInRecord.add(column);
            }
        }
        Stream.of(layout.recordTime(), layout.standInTimeFlag())
                .filter(Objects::nonNull)
                .forEach(column -> _times.add(column.getName()));
        String time = layout.tableConfig().getValidationConfig().getTimeColumnName();
        _derivedTime = _derived.contains(time) ? time : null;
    }

    /** The {@code stale} derived columns are left to be computed again, as are those of a replayed reject. */
    void copy(GenericRow stored, boolean isReplayed, Set<String> stale, GenericRow row) {
        _notInRecord.forEach(column -> keep(stored, column, row));
        if (!isReplayed) {
            for (String column : _derived) {
                if (!stale.contains(column)) {
                    keep(stored, column, row);
                }
            }
        } else if (_derivedTime != null && (hasValue(stored, _derivedTime) || !hasValue(row, _derivedTime))) {
            // It may be the time of arrival, which a replay must not move.
            keep(stored, _derivedTime, row);
        }
        if (!isReplayed || !hasOwnTime(row)) {
            _times.forEach(column -> keep(stored, column, row));
        }
        markNullTime(stored, row);
    }

    /**
     * Once a table marks stand-ins, the time behind an older row's null becomes one, so that no task leaves the row.
     */
    private void markNullTime(GenericRow stored, GenericRow row) {
        FieldSpec flag = _layout.standInTimeFlag();
        String time = _layout.tableConfig().getValidationConfig().getTimeColumnName();
        if (flag != null && stored.isNullValue(time) && row.removeNullValueField(time)) {
            row.removeNullValueField(flag.getName());
            row.putValue(flag.getName(), 1);
        }
    }

    private boolean hasOwnTime(GenericRow row) {
        return _time != null && hasValue(row, _time.name()) && !_time.isMarkedIn(row);
    }

    private static boolean hasValue(GenericRow row, String column) {
        return row.getValue(column) != null && !row.isNullValue(column);
    }

    private static void keep(GenericRow stored, String column, GenericRow row) {
        Object value = stored.getValue(column);
        if (value == null) {
            return;
        }
        if (stored.isNullValue(column)) {
            row.putDefaultNullValue(column, value);
        } else {
            row.removeNullValueField(column);
            row.putValue(column, value);
        }
    }
}
