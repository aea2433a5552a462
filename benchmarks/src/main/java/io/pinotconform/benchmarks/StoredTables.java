package io.pinotconform.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.spi.data.readers.GenericRow;

/** What each side's segments give back whole, and their size, as a Markdown table. Nothing here is timed. */
final class StoredTables {
    private static final int HEAP_MEGABYTES = 60;

    private record Stored(int whole, long bytes) {}

    private StoredTables() {}

    static String format(List<String> sets) throws Exception {
        StringBuilder table = new StringBuilder("""
    | Set | Records | Whole, built-in | Whole, ours | Bytes, built-in | Bytes, ours | Heap |
    |---|--:|--:|--:|--:|--:|--:|
    """);
        for (String set : sets) {
            LogSet log = LogSet.load(set);
            double compressed = Zstd.compress(log.asFile().getBytes(UTF_8), 3).length;
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %,d | %,d | %,d | %.2fx | %.2fx | %.2fx |\n",
                    set,
                    log.messages().size(),
                    store(Side.BUILT_IN, LogSet.load(set)).whole(),
                    store(Side.DECODER, LogSet.load(set)).whole(),
                    store(Side.BUILT_IN, withoutColumns(log)).bytes() / compressed,
                    store(Side.DECODER, withoutColumns(log)).bytes() / compressed,
                    heapRatio(LogSet.load(set).grown(HEAP_MEGABYTES))));
        }
        return table
                + "\nBytes are of a table with no columns, as a multiple of the file under zstd -3. Heap is"
                + " that of a consuming segment's path index, as a share of our JSON index.\n";
    }

    private static LogSet withoutColumns(LogSet log) throws IOException {
        return new LogSet(TestTable.of("{'columns':{}}"), log.messages());
    }

    private static double heapRatio(LogSet set) throws Exception {
        IndexUnderTest index = new IndexUnderTest(set, true);
        return (double) IndexTables.heapBytes(index::consumePaths) / IndexTables.heapBytes(index::consume);
    }

    /** Both sides' rows are put together again by the same restore. */
    private static Stored store(Side side, LogSet set) throws Exception {
        ConformPlan plan = set.table().plan();
        Set<String> paths = Set.copyOf(plan.roles().columnPaths().values());
        try (SegmentJob job = new SegmentJob(side, set)) {
            File segment = job.build();
            List<GenericRow> rows = Segments.read(set.table(), segment).rows();
            int whole = 0;
            for (int i = 0; i < rows.size(); i++) {
                String original = new String(set.messages().get(i), UTF_8);
                whole += Records.equal(
                                Json.parse(String.valueOf(plan.restore(rows.get(i)))), Json.parse(original), paths)
                        ? 1
                        : 0;
            }
            return new Stored(whole, FileUtils.sizeOfDirectory(segment));
        }
    }
}
