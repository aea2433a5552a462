package io.pinotconform.cli.profile;

import io.pinotconform.cli.output.Console;
import java.util.List;
import java.util.stream.Stream;
import org.apache.datasketches.frequencies.ErrorType;
import org.apache.datasketches.frequencies.ItemsSketch;
import org.jspecify.annotations.Nullable;

/** The commonest of some values, in bounded memory. */
final class TopValues {
    private static final int SHOWN = 5;

    /** The sketch holds three quarters of this. Its counts are exact until it has seen more values than that. */
    private static final int SLOTS = 32;

    private @Nullable ItemsSketch<String> _sketch;

    void add(String text) {
        sketch().update(text);
    }

    void merge(TopValues other) {
        if (other._sketch != null) {
            sketch().merge(other._sketch);
        }
    }

    private ItemsSketch<String> sketch() {
        if (_sketch == null) {
            _sketch = new ItemsSketch<>(SLOTS);
        }
        return _sketch;
    }

    /** As in "INFO (80%)", for the values that surely repeat. {@code total} counts all the values. */
    List<String> describe(long total) {
        return _sketch == null
                ? List.of()
                : Stream.of(_sketch.getFrequentItems(ErrorType.NO_FALSE_POSITIVES))
                        .filter(row -> row.getLowerBound() > 1)
                        .limit(SHOWN)
                        .map(row -> (row.getItem().isEmpty() ? "\"\"" : row.getItem()) + " ("
                                + (row.getLowerBound() == row.getUpperBound() ? "" : "≥")
                                + Console.percent((double) row.getLowerBound() / total) + ")")
                        .toList();
    }
}
