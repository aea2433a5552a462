package io.pinotconform.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.function.IOSupplier;
import org.openjdk.jmh.results.RunResult;

/** Our JSON index as a ratio to Pinot's, in query time, file size and heap, as a Markdown table. */
final class IndexTables {
    private IndexTables() {}

    static String format(List<RunResult> results) throws Exception {
        StringBuilder table = new StringBuilder("""
                | Set | JSON_MATCH, consuming | JSON_MATCH, sealed | File size | Heap while consuming |
                |---|--:|--:|--:|--:|
                """);
        for (String name : results.stream()
                .map(result -> result.getParams().getParam("_set"))
                .distinct()
                .toList()) {
            LogSet set = LogSet.load(name).grown();
            IndexUnderTest ours = new IndexUnderTest(set, true);
            IndexUnderTest pinots = new IndexUnderTest(set, false);
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %.2fx | %.2fx | %.2fx | %.2fx |\n",
                    name,
                    time(results, name, "consuming", true) / time(results, name, "consuming", false),
                    time(results, name, "sealed", true) / time(results, name, "sealed", false),
                    (double) ours.seal().size() / pinots.seal().size(),
                    (double) heapBytes(ours::consume) / heapBytes(pinots::consume)));
        }
        return table.toString();
    }

    private static double time(List<RunResult> results, String set, String measure, boolean ours) {
        return results.stream()
                .filter(result -> result.getParams().getParam("_set").equals(set)
                        && result.getParams().getParam("_ourIndex").equals(Boolean.toString(ours))
                        && result.getPrimaryResult().getLabel().equals(measure))
                .mapToDouble(result -> result.getPrimaryResult().getScore())
                .findAny()
                .orElse(Double.NaN);
    }

    /** What the heap gains by a second consuming index. The first has loaded the classes. */
    static long heapBytes(IOSupplier<?> index) throws IOException {
        Object first = index.get();
        long before = usedHeap();
        Object second = index.get();
        try {
            return usedHeap() - before;
        } finally {
            Reference.reachabilityFence(List.of(first, second));
        }
    }

    private static long usedHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
