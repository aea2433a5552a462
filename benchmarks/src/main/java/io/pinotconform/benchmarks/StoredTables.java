package io.pinotconform.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.engine.ConformPlan;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.Segments;
import java.io.File;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.spi.data.readers.GenericRow;

/** What each side's segments give back whole, and their size, as a Markdown table. Nothing here is timed. */
final class StoredTables {
    private record Stored(int whole, long bytes) {}

    private StoredTables() {}

    static String format(List<String> sets) throws Exception {
        StringBuilder table = new StringBuilder("""
                | Set | Records | Whole, built-in | Whole, ours | Size | Size with a JSON index |
                |---|--:|--:|--:|--:|--:|
                """);
        for (String set : sets) {
            Stored theirs = store(Side.BUILT_IN, set, false);
            Stored ours = store(Side.DECODER, set, false);
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %,d | %,d | %,d | %.2fx | %.2fx |\n",
                    set,
                    LogSet.load(set).messages().size(),
                    theirs.whole(),
                    ours.whole(),
                    (double) ours.bytes() / theirs.bytes(),
                    (double) store(Side.DECODER, set, true).bytes()
                            / store(Side.BUILT_IN, set, true).bytes()));
        }
        return table.toString();
    }

    /** Both sides' rows are put together again by the same restore. */
    private static Stored store(Side side, String name, boolean jsonIndex) throws Exception {
        LogSet set = LogSet.load(name);
        ConformPlan plan = set.table().plan();
        Set<String> paths = Set.copyOf(plan.roles().columnPaths().values());
        try (SegmentJob job = new SegmentJob(side, set, jsonIndex)) {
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
