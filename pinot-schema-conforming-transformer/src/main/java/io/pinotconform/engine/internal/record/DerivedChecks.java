package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.plan.DerivedColumns;
import io.pinotconform.engine.internal.plan.PipelineTrial;
import io.pinotconform.engine.internal.plan.Plan;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * What {@link UpsertChecks} and {@link StandInTimes} do, for the columns that Pinot derives later. It has Pinot derive
 * them for a copy of the row. It belongs to one thread.
 */
public final class DerivedChecks {
    private static final Set<String> FLAG_TEXTS = Set.of("true", "false", "1", "0");

    private final Layout _layout;
    private final StandInTimes _times;
    private final @Nullable String _time;
    private final PipelineTrial _trial;
    private final List<String> _checked;

    private DerivedChecks(Layout layout, StandInTimes times, @Nullable String time, List<String> checked) {
        _layout = layout;
        _times = times;
        _time = time;
        _checked = checked;
        Set<String> needed = new HashSet<>(checked);
        checked.forEach(column -> needed.addAll(DerivedColumns.inputs(layout, column)));
        _trial = PipelineTrial.deriving(layout, needed);
    }

    /** Null if the table derives none of those columns. */
    public static @Nullable DerivedChecks of(Plan plan, StandInTimes times) {
        Layout layout = plan.layout();
        String time = times.derivedColumn();
        List<String> checked = new ArrayList<>(layout.upsertColumns());
        checked.removeIf(column -> !DerivedColumns.followsFromRecord(layout, column));
        if (time != null) {
            checked.add(time);
        }
        return checked.isEmpty() ? null : new DerivedChecks(layout, times, time, checked);
    }

    /** Throws a {@code BadJsonException} for the first reason that holds. */
    public void check(GenericRow row) {
        TriedRow tried = new TriedRow(row);
        try {
            _trial.run(row, tried);
        } catch (RuntimeException e) {
            // Pinot will fail in the same way, and store nothing.
            return;
        }
        for (String column : _layout.enforcedPrimaryKey()) {
            if (_checked.contains(column) && !tried.isWhole(column)) {
                throw noValue(RejectReason.BAD_PRIMARY_KEY, "primary key", column);
            }
        }
        checkComparison(tried);
        String dedupTime = _layout.dedupTimeColumn();
        if (_checked.contains(dedupTime) && dedupTime != null && !tried.keepsOrder(dedupTime)) {
            throw noValue(RejectReason.BAD_DEDUP_TIME, "dedup time", dedupTime);
        }
        String delete = _layout.deleteColumn();
        if (_checked.contains(delete) && delete != null && !tried.isFlagOrNull(delete)) {
            throw noValue(RejectReason.BAD_DELETE_FLAG, "delete", delete);
        }
        if (_time != null) {
            _times.takeDerivedTime(row, tried.keepsOrder(_time) ? tried.getValue(_time) : null);
        }
    }

    private void checkComparison(TriedRow tried) {
        List<String> columns = _layout.comparisonColumns();
        if (columns.stream().noneMatch(_checked::contains)) {
            return;
        }
        int filled = 0;
        for (String column : columns) {
            if (tried.keepsOrder(column)) {
                filled++;
            } else if (tried._given.get(column) != null || columns.size() == 1) {
                throw noValue(RejectReason.BAD_COMPARISON_VALUE, "comparison", column);
            }
        }
        if (filled != 1) {
            throw UpsertChecks.notOneComparison(filled, columns);
        }
    }

    private static RefusedRecordException noValue(RejectReason reason, String role, String column) {
        return new RefusedRecordException(
                reason,
                "The function of the " + role + " column '" + column + "' gives no value that fits it",
                "Send the fields that it reads in every record, or give the column a type that fits.");
    }

    /** Remembers what each function gave, before Pinot converts it, wrapping and cutting what does not fit. */
    // It lives for one trial, and is never serialised.
    @SuppressWarnings("serial")
    private static final class TriedRow extends GenericRow {
        private final Map<String, @Nullable Object> _given = new HashMap<>();
        private final Set<String> _putAgain = new HashSet<>();

        TriedRow(GenericRow row) {
            row.getFieldToValueMap().forEach((field, value) -> {
                if (value != null && !row.isNullValue(field)) {
                    _given.put(field, value);
                    _putAgain.add(field);
                }
            });
        }

        @Override
        public void putValue(String field, @Nullable Object value) {
            if (_given.containsKey(field)) {
                _putAgain.add(field);
            } else {
                _given.put(field, value);
            }
            super.putValue(field, value);
        }

        /** A cut or rounded key could be another record's key too. */
        boolean isWhole(String column) {
            Object given = _given.get(column);
            Object value = getValue(column);
            return !isNullValue(column)
                    && (value instanceof String
                            ? given instanceof byte[]
                                    || value.toString().length()
                                            >= String.valueOf(given).length()
                            : lossOf(column).signum() == 0);
        }

        /** A value that is rounded passes, as in a column that records fill. One that has wrapped around does not. */
        boolean keepsOrder(String column) {
            Object value = getValue(column);
            boolean isWholeNumber = value instanceof Integer || value instanceof Long;
            return !isNullValue(column) && (!isWholeNumber || lossOf(column).compareTo(BigDecimal.ONE) < 0);
        }

        /** A function that fails puts nothing, so only the type conversion has put its column. */
        boolean isFlagOrNull(String column) {
            Object given = _given.get(column);
            return given == null
                    ? _putAgain.contains(column)
                    : FLAG_TEXTS.stream().anyMatch(given.toString()::equalsIgnoreCase);
        }

        private BigDecimal lossOf(String column) {
            Object given = _given.get(column);
            Object value = getValue(column);
            if (!(given instanceof Number) || !(value instanceof Number)) {
                return BigDecimal.ZERO;
            }
            try {
                return new BigDecimal(given.toString())
                        .subtract(new BigDecimal(value.toString()))
                        .abs();
            } catch (NumberFormatException notFinite) {
                return BigDecimal.ONE;
            }
        }
    }
}
