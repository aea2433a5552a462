package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.column.TimeColumn;
import io.pinotconform.engine.internal.plan.DerivedColumns;
import io.pinotconform.engine.internal.plan.Plan;
import java.util.BitSet;
import java.util.function.Supplier;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the time of a row that has none: the clock's on a stream, and a neighbouring record's in a batch, so that the
 * segment's time range stays real. Pinot reads a batch twice, and builds a wrong index unless each row gets the same
 * time in both passes. It belongs to one thread.
 */
public final class StandInTimes {
    private static final int FINGERPRINTS = 1 << 20;

    private final @Nullable TimeColumn _column;
    private final boolean _isDerived;
    private final String _extras;
    private boolean _isBatch;
    private @Nullable Supplier<@Nullable Object> _firstTime;
    private @Nullable Object _latest;
    private @Nullable Object _batchClock;

    /**
     * The enricher cannot look ahead, and is not told that the second pass begins. So it knows the records that came
     * before any time again by their fingerprints. Another record with such a fingerprint is mistaken in both passes.
     */
    private final BitSet _leading = new BitSet();

    public StandInTimes(Plan plan) {
        Layout layout = plan.layout();
        String time = layout.tableConfig().getValidationConfig().getTimeColumnName();
        _isDerived = layout.standInTimeFlag() != null && DerivedColumns.followsFromRecord(layout, time);
        _column = _isDerived ? TimeColumn.ofDerived(layout, time) : plan.timeColumn();
        _extras = layout.config().indexableExtrasField();
        _isBatch = plan.layout().tableConfig().getTableType() == TableType.OFFLINE;
    }

    public void startBatch(Supplier<@Nullable Object> firstTime) {
        _isBatch = true;
        _firstTime = firstTime;
        _latest = null;
        _leading.clear();
    }

    public @Nullable Object latest() {
        return _latest;
    }

    /** Takes note of a row's own time. False if it has none, and wants {@link #standIn}. */
    boolean takeTimeOf(GenericRow row) {
        return _column == null || _isDerived || take(_column, row, row.getValue(_column.name()));
    }

    /** The time column, if it is derived and takes stand-ins. */
    @Nullable
    String derivedColumn() {
        return _isDerived && _column != null ? _column.name() : null;
    }

    /** For such a column, with the time that Pinot will give the row. Pinot derives no column that has a value. */
    void takeDerivedTime(GenericRow row, @Nullable Object time) {
        if (_column != null && !take(_column, row, time)) {
            standIn(row, () -> String.valueOf(row.getValue(_extras)));
        }
    }

    private boolean take(TimeColumn column, GenericRow row, @Nullable Object time) {
        if (time == null) {
            return false;
        }
        _latest = time;
        String flag = column.flag();
        if (flag != null) {
            row.putValue(flag, false);
        }
        return true;
    }

    /** {@code record} gives the same text each time that the row's record is read. */
    public void standIn(GenericRow row, Supplier<String> record) {
        if (_column == null) {
            return;
        }
        String flag = _column.flag();
        if (flag != null) {
            row.putValue(_column.name(), _isBatch ? neighbour(_column, record) : _column.now());
            row.putValue(flag, true);
        } else if (_isBatch && _column.takesHiddenStandIn()) {
            row.putDefaultNullValue(_column.name(), neighbour(_column, record));
        }
    }

    private Object neighbour(TimeColumn column, Supplier<String> record) {
        Object time = _latest;
        if (_firstTime != null) {
            time = time == null ? _firstTime.get() : time;
        } else if (time == null) {
            _leading.set(fingerprint(record));
        } else if (!_leading.isEmpty() && _leading.get(fingerprint(record))) {
            time = null;
        }
        if (time != null) {
            return time;
        }
        if (_batchClock == null) {
            _batchClock = column.now();
        }
        return _batchClock;
    }

    private static int fingerprint(Supplier<String> record) {
        return Math.floorMod(record.get().hashCode(), FINGERPRINTS);
    }
}
