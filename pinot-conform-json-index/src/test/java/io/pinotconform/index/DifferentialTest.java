package io.pinotconform.index;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.SkipException;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/**
 * Our index against Pinot's. Search further with {@code -Dconform.rounds=5000}, and elsewhere with
 * {@code -Dconform.seed=2}.
 */
public class DifferentialTest {
    private static final int ROUNDS = Integer.getInteger("conform.rounds", 80);
    private static final long SEED = Long.getLong("conform.seed", 1);
    private static final int FILTERS_IN_A_ROUND = 30;

    @Test
    public void randomRowsOptionsAndFiltersGiveTheSameAnswers() throws IOException {
        Random random = new Random(SEED);
        RandomCases cases = new RandomCases(random);
        int withRows = 0;
        for (int round = 0; round < ROUNDS; round++) {
            JsonIndexConfig config = cases.config();
            boolean numeric = random.nextInt(3) == 0;
            List<String> rows =
                    Stream.generate(() -> cases.row(numeric)).limit(60).toList();
            try (IndexPair pair = new IndexPair(config, rows)) {
                pair.seal(rowsAtCommit(rows, random), random.nextBoolean() ? 8000 : IndexPair.NO_SPILL, round % 2 == 0);
                for (int i = 0; i < FILTERS_IN_A_ROUND; i++) {
                    withRows += pair.assertSameRows(cases.filter()) ? 1 : 0;
                }
                for (int i = 0; i < 6; i++) {
                    pair.assertSameValues(cases.path(), i % 2 == 0 ? null : cases.filter());
                }
            } catch (AssertionError e) {
                throw new AssertionError("Seed %d, round %d, %s: %s".formatted(SEED, round, config, e), e);
            }
        }
        assertTrue(withRows > ROUNDS * FILTERS_IN_A_ROUND / 8, "Only " + withRows + " filters matched a row");
    }

    /** A sorted column changes the order of the rows at a commit, and compaction leaves some out. */
    private static List<String> rowsAtCommit(List<String> consumed, Random random) {
        List<String> rows = new ArrayList<>(consumed);
        int from = random.nextInt(rows.size());
        switch (random.nextInt(5)) {
            case 0 -> Collections.shuffle(rows.subList(from, rows.size()), random);
            case 1 -> rows.remove(from);
            case 2 -> rows.subList(Math.max(1, from), rows.size()).clear();
            default -> {}
        }
        return rows;
    }

    @DataProvider
    Object[][] oddRows() {
        String eight = "[1,2,3,4,5,6,7,8]";
        return new Object[][] {
            {"no value at all", List.of("{}", "null", "[]")},
            {"NULs in keys", List.of("{\"a\\u0000b\":1,\"a\":\"b\"}", "{\"c\\u0000\":\"d\"}", "{\"a\":\"b\\u00001\"}")},
            {"too many combinations", List.of("{\"a\":1}", wrap(6, key -> "\"" + key + "\":" + eight), "{\"a\":2}")},
            {"deep", List.of(nested(199), nested(201), nested(1000), nested(1001), "{\"a\":1}")},
            {"past Jackson's limits", List.of("[" + "1".repeat(1001) + "]", "{\"" + "k".repeat(50_001) + "\":1}", "1")},
            {"long values", List.of("\"" + "x".repeat(200_000) + "\"", "\"" + "x".repeat(20_000) + "y\"")},
            {"long shared starts", rows(300, i -> "\"" + "x".repeat(i) + (i % 3 == 0 ? "\\u0000" : "") + "\"")},
            {"beyond the BMP", rows(200, i -> "\"" + Character.toString(i % 2 == 0 ? 0xF000 + i : 0x1F600 + i) + "\"")},
        };
    }

    @Test(dataProvider = "oddRows")
    public void oddRowsAreIndexedAlike(String name, List<String> rows) throws IOException {
        try (IndexPair pair = new IndexPair(new JsonIndexConfig(), rows)) {
            pair.seal(rows, 200_000, false);
            pair.seal(rows, IndexPair.NO_SPILL, true);
            for (String filter : List.of("\"$.a\" IS NULL", "\"$.a\" != 2", "\"$\" > 'x'")) {
                pair.assertSameRows(filter);
            }
            pair.assertSameValues("$.a", null);
        }
    }

    /** These arrays give enough records for five blocks of a bitmap, with runs, sorted arrays and bit sets. */
    @Test
    public void everyKindOfContainerIsWrittenAlike() throws IOException {
        List<String> rows = rows(
                100,
                row -> IntStream.range(row * 2700, (row + 1) * 2700)
                        .mapToObj(i -> Integer.toString(i < 70_000 ? i / 9000 : i % 97 == 0 ? 7 : i * 7 % 11 % 2))
                        .collect(Collectors.joining(",", "[", "]")));
        try (IndexPair pair = new IndexPair(new JsonIndexConfig(), rows)) {
            pair.seal(rows, 1 << 20, false);
            pair.assertSameRows("\"$[97]\" != 1");
            pair.assertSameValues("$[*]", "\"$[*]\" > 0");
        }
    }

    @Test
    public void decimalsAreSpeltAlike() throws IOException {
        Random random = new Random(SEED);
        List<String> rows = rows(ROUNDS * 250, unused -> {
            long digits = random.nextLong()
                    % BigDecimal.TEN.pow(1 + random.nextInt(17)).longValue();
            return BigDecimal.valueOf(digits, 1 + random.nextInt(18)).toPlainString();
        });
        try (IndexPair pair = new IndexPair(new JsonIndexConfig(), rows)) {
            pair.seal(rows, IndexPair.NO_SPILL, true);
        }
    }

    /** Pinot's consuming index fails half-way through such a row, and from then on answers with the wrong rows. */
    @Test
    public void halfASurrogatePairShiftsNoRow() throws IOException {
        ConsumingIndex index = new ConsumingIndex(new OwnIndexConfig(new JsonIndexConfig(), 1), "segment", "c");
        index.add("{\"a\":\"\\ud800\"}");
        index.add("{\"a\":1}");
        assertEquals(index.getMatchingDocIds("\"$.a\" = 1").toArray(), new int[] {1});
        assertEquals(index.getMatchingDocIds("\"$.a\" = '?'").toArray(), new int[] {0});
    }

    @Test
    public void everyPathOfTheRealLogsGivesTheSameAnswers() throws IOException {
        String folder = System.getProperty("conform.data");
        if (folder == null) {
            throw new SkipException("Set conform.data to a folder of logs");
        }
        JsonIndexConfig config = new JsonIndexConfig();
        config.setDisableCrossArrayUnnest(true);
        List<Path> logs;
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            logs = files.filter(file -> file.toString().endsWith(".jsonl")).toList();
        }
        assertTrue(!logs.isEmpty(), folder + " has no log");
        for (Path log : logs) {
            List<String> rows = Files.readAllLines(log);
            Map<String, String> samples = new TreeMap<>();
            for (String row : rows) {
                JsonUtils.flatten(row, config).forEach(samples::putAll);
            }
            try (IndexPair pair = new IndexPair(config, rows)) {
                assertTrue(pair.seal(rows, 1 << 19, false) <= 0, "Our index of " + log + " is larger");
                samples.forEach((key, value) -> {
                    String path = "\"$" + key.replace("\"", "\"\"") + "\"";
                    String literal = "'" + value.replace("'", "''") + "'";
                    for (String test : List.of(" = " + literal, " >= " + literal, " IS NULL")) {
                        pair.assertSameRows(path + test);
                    }
                });
            }
        }
    }

    private static List<String> rows(int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).toList();
    }

    private static String wrap(int members, IntFunction<String> member) {
        return rows(members, member).stream().collect(Collectors.joining(",", "{", "}"));
    }

    private static String nested(int depth) {
        return "{\"a\":".repeat(depth) + "1" + "}".repeat(depth);
    }
}
