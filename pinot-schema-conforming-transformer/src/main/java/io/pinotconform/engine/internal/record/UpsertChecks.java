package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.Fit;
import io.pinotconform.json.BadJsonException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rejects the records that would harm another row of an upsert or dedup table, because Pinot would put a default or the
 * clock's time in place of what they lack. {@link DerivedChecks} has the derived columns. Immutable.
 */
final class UpsertChecks {
    private final Column[] _primaryKey;
    private final List<String> _comparisonNames;
    private final Column[] _comparison;
    private final @Nullable Column _dedupTime;
    private final @Nullable Column _deleteFlag;

    UpsertChecks(Layout layout, List<Column> columns) {
        _primaryKey = filledByRecords(columns, layout.enforcedPrimaryKey());
        _comparisonNames = layout.comparisonColumns();
        _comparison = filledByRecords(columns, _comparisonNames);
        _dedupTime = filledByRecords(columns, layout.dedupTimeColumn());
        _deleteFlag = filledByRecords(columns, layout.deleteColumn());
    }

    private static Column[] filledByRecords(List<Column> columns, List<String> names) {
        return columns.stream()
                .filter(column -> names.contains(column.name()) && !column.isDerived())
                .toArray(Column[]::new);
    }

    private static @Nullable Column filledByRecords(List<Column> columns, @Nullable String name) {
        return name == null
                ? null
                : Arrays.stream(filledByRecords(columns, List.of(name)))
                        .findAny()
                        .orElse(null);
    }

    /** Throws a {@link BadJsonException} for the first reason that holds. */
    void check(Cells cells) {
        for (Column column : _primaryKey) {
            // A cut or rounded key could be another record's key too.
            if (!cells.isFilled(column) || cells.fit(column) == Fit.APPROXIMATE) {
                throw new RefusedRecordException(
                        RejectReason.BAD_PRIMARY_KEY,
                        "The primary key column '" + column.name() + "' has no value that fits it whole",
                        "Send one in every record, or give the column a type and a maxLength that fit.");
            }
        }
        if (_comparison.length > 0) {
            checkComparison(cells);
        }
        if (_dedupTime != null && !cells.isFilled(_dedupTime)) {
            throw noValue(RejectReason.BAD_DEDUP_TIME, "dedup time", _dedupTime);
        }
        if (_deleteFlag != null && cells.isMisfit(_deleteFlag)) {
            throw new RefusedRecordException(
                    RejectReason.BAD_DELETE_FLAG,
                    "The value for the deleteRecordColumn '" + _deleteFlag.name() + "' does not fit it",
                    "Send true or false, or leave it out.");
        }
    }

    /** A cut or rounded value passes: it can tie with a newer one, as equal values do, but never overtake it. */
    private void checkComparison(Cells cells) {
        int filled = 0;
        for (Column column : _comparison) {
            if (cells.isFilled(column)) {
                filled++;
            } else if (cells.isMisfit(column) || _comparisonNames.size() == 1) {
                throw noValue(RejectReason.BAD_COMPARISON_VALUE, "comparison", column);
            }
        }
        if (filled > 1 || (filled == 0 && _comparison.length == _comparisonNames.size())) {
            throw notOneComparison(filled, _comparisonNames);
        }
    }

    static BadJsonException notOneComparison(int filled, List<String> columns) {
        return new RefusedRecordException(
                RejectReason.BAD_COMPARISON_VALUE,
                "The record fills " + filled + " of the comparison columns " + columns,
                "Send exactly one of them in every record.");
    }

    private static BadJsonException noValue(RejectReason reason, String role, Column column) {
        return new RefusedRecordException(
                reason,
                "The " + role + " column '" + column.name() + "' has no value that fits it",
                "Send one in every record, or give the column a type or dateFormats that fit.");
    }
}
