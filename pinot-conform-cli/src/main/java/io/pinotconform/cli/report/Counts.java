package io.pinotconform.cli.report;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What became of some records. In a load that succeeds, the first number is the sum of the next four.
 *
 * @param repaired the records read that {@code repairJson} corrected, whatever then became of them
 * @param cutStrings the strings that could not be parsed, and lost the part that may hold a dropped or hashed value
 * @param misfits for each column, the non-null values that did not fit it
 */
public record Counts(
        long recordsRead,
        long rowsLoaded,
        long rejected,
        long filtered,
        long duplicates,
        long repaired,
        long cutStrings,
        Map<String, Long> misfits) {
    public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0, Map.of());

    public Counts {
        misfits = Collections.unmodifiableSortedMap(new TreeMap<>(misfits));
    }

    public Counts plus(Counts other) {
        SortedMap<String, Long> allMisfits = new TreeMap<>(misfits);
        other.misfits.forEach((column, count) -> allMisfits.merge(column, count, Long::sum));
        return new Counts(
                recordsRead + other.recordsRead,
                rowsLoaded + other.rowsLoaded,
                rejected + other.rejected,
                filtered + other.filtered,
                duplicates + other.duplicates,
                repaired + other.repaired,
                cutStrings + other.cutStrings,
                allMisfits);
    }
}
