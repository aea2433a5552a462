package io.pinotconform.benchmarks;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.results.RunResult;

/** The results of {@link SuggestedTableBenchmark}, with the segments' sizes, as a Markdown table. */
final class SuggestedTables {
    private SuggestedTables() {}

    static String format(Collection<RunResult> results) throws Exception {
        StringBuilder table =
                new StringBuilder("| Set | Path | Segment, KB | Filter, µs | GROUP BY, µs |\n|---|---|--:|--:|--:|\n");
        List<String> sets = results.stream()
                .map(result -> result.getParams().getParam("_set"))
                .distinct()
                .sorted()
                .toList();
        for (String set : sets) {
            try (SuggestedSegment suggested = new SuggestedSegment(LogSet.load(set), true);
                    SuggestedSegment single = new SuggestedSegment(LogSet.load(set), false)) {
                if (!suggested.answers().equals(single.answers())) {
                    throw new IllegalStateException("The two tables of " + set + " give different answers");
                }
                table.append("| %s | `%s` | %s | %s | %s |\n"
                        .formatted(
                                set,
                                suggested.path(),
                                pair((double) suggested.bytes(), (double) single.bytes()),
                                pair(nanos(results, set, "filter", true), nanos(results, set, "filter", false)),
                                pair(nanos(results, set, "groupBy", true), nanos(results, set, "groupBy", false))));
            }
        }
        return table.toString();
    }

    private static double nanos(Collection<RunResult> results, String set, String query, boolean suggested) {
        return results.stream()
                .filter(result -> result.getParams().getParam("_set").equals(set)
                        && result.getParams().getParam("_suggested").equals(String.valueOf(suggested))
                        && result.getPrimaryResult().getLabel().equals(query))
                .mapToDouble(result -> result.getPrimaryResult().getScore())
                .findAny()
                .orElse(Double.NaN);
    }

    /** In thousands. */
    private static String pair(double suggested, double single) {
        return String.format(Locale.ROOT, "%,.0f against %,.0f", suggested / 1000, single / 1000);
    }
}
