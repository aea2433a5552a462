package io.pinotconform.pathindex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.google.common.collect.Lists;
import io.pinotconform.engine.internal.path.Matches;
import io.pinotconform.engine.internal.path.PathSearch;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.testing.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.testng.annotations.Test;

/** An index finds at each path what a search of the row finds, or sends the reader to the row. */
public class IndexedPathTest {
    private static final List<String> KEYS =
            List.of("a", "a", "b", "b", "a.b", "b.a.b", "", ".", "a[0]", "\\u0061", "é");
    private static final List<String> SCALARS =
            List.of("1", "1.50", "null", "true", "\"x\"", "\"{\"", "\"\\u0001@0:\"", "[]", "{}");

    private static String value(Random random, int depth) {
        int kind = depth == 0 ? 0 : random.nextInt(depth > 3 ? 3 : 6) + (depth > 3 ? 3 : 0);
        String space = random.nextInt(20) == 0 ? " \n" : "";
        if (kind < 3) {
            return SCALARS.get(random.nextInt(SCALARS.size()));
        }
        return Stream.generate(() -> (kind == 3 ? "" : '"' + KEYS.get(random.nextInt(KEYS.size())) + '"' + space + ":")
                        + space
                        + value(random, depth - 1))
                .limit(random.nextInt(4))
                .collect(Collectors.joining("," + space, kind == 3 ? "[" : "{", kind == 3 ? "]" : "}"));
    }

    private static String path(Random random) {
        return Stream.generate(() -> List.of("a", "a", "b", "b", "", "é").get(random.nextInt(6))
                        + List.of("", "", "", "", "[0]", "[1]", "[1][0]").get(random.nextInt(7)))
                .limit(1 + random.nextInt(3))
                .collect(Collectors.joining("."));
    }

    private static GrowingIndex indexOf(List<String> rows) {
        GrowingIndex index = new GrowingIndex();
        IntStream.range(0, rows.size()).forEach(row -> index.addRow(row, rows.get(row)));
        return index;
    }

    private static String json(Matches found) {
        return found == null ? "null" : found.value().json();
    }

    /** Returns how many rows must be read. */
    private static int check(PathIndex index, List<String> rows, String path) {
        IndexedPath indexed = index.path(path);
        PathSearch search = new PathSearch(path);
        Map<String, Map<Integer, Boolean>> sieved = new HashMap<>();
        int[] ids = indexed.ids(IntStream.range(0, indexed.rows()).toArray(), indexed.rows());
        for (int row = 0; row < ids.length; row++) {
            String wanted = json(search.in(rows.get(row)));
            String where = path + " in " + rows.get(row);
            assertTrue(indexed.mayHaveArrays() || !wanted.startsWith("["), where);
            if (ids[row] != IndexedPath.IN_ROW) {
                assertEquals(ids[row] < 0 ? "null" : PathValue.jsonOf(indexed.value(ids[row])), wanted, where);
                for (String text : ids[row] < 0 ? List.<String>of() : List.of("x", "", "{", "\u0001@0:")) {
                    PathValue value = indexed.value(ids[row]);
                    Map<Integer, Boolean> others = sieved.computeIfAbsent(text, unused -> new HashMap<>());
                    if (!others.containsKey(ids[row])) {
                        indexed.sieve(
                                ids[row],
                                text.getBytes(UTF_8),
                                (from, to, areOthers) ->
                                        IntStream.range(from, to).forEach(id -> others.put(id, areOthers)));
                    }
                    assertTrue(
                            !others.get(ids[row])
                                    || (value.kind() == PathValue.Kind.STRING
                                            && !value.text().equals(text)),
                            where);
                }
                assertEquals(ids[row] < 0 ? "null" : json(search.in(indexed.document(ids[row]))), wanted, where);
            }
        }
        return (int) IntStream.of(ids).filter(id -> id == IndexedPath.IN_ROW).count();
    }

    @Test
    public void randomRowsGiveWhatASearchGives() {
        Random random = new Random(Long.getLong("conform.seed", 1));
        for (int round = 0; round < 40; round++) {
            List<String> rows = Stream.generate(() -> value(random, 4))
                    .map(row -> random.nextInt(50) == 0 ? StringUtils.chop(row) : row)
                    .limit(round % 2 == 0 ? 3 : 300)
                    .toList();
            GrowingIndex index = indexOf(rows);
            if (round % 4 < 2) {
                index.seal();
            }
            Stream.generate(() -> path(random)).limit(60).forEach(path -> check(index, rows, path));
        }
    }

    @Test
    public void arraysPositionsAndSpellingsNeedNoRow() {
        List<String> rows = Stream.of(
                        "{'a':{'b':9007199254740993}}",
                        "{'a.b':'x'}",
                        "{'a':[{'b':1},{},{'b':[2,null]}]}",
                        "{'a':{'b':[[1],'y']}}",
                        "{'c':1}")
                .map(Json::text)
                .toList();
        for (String path : List.of("a.b", "a[2].b[0]", "a.b[1]", "absent")) {
            assertEquals(check(indexOf(rows), rows, path), 0, path);
        }
        assertTrue(indexOf(rows).path("a.c").isAbsent());
    }

    @Test
    public void keysThatAreDataAreLeftInTheRows() {
        List<String> rows = IntStream.range(0, 100_000)
                .mapToObj(i -> Json.text("{'ids':{"
                        + IntStream.range(0, 10)
                                .mapToObj(k -> "'k" + i + "x" + k + "':1")
                                .collect(Collectors.joining(","))
                        + "},'n':" + i + "}"))
                .toList();
        GrowingIndex index = indexOf(rows);
        assertTrue(index.map(part -> part.select(all -> all).size()).stream()
                        .mapToInt(nodes -> nodes)
                        .sum()
                < 10_000);
        assertEquals(check(index, rows, "n"), 0);
        assertTrue(check(index, rows, "ids.k99999x9") > 0);
    }

    @Test
    public void readersSeeWholeRowsWhileTheWriterAdds() {
        List<String> rows = IntStream.range(0, 40_000)
                .mapToObj(i -> Json.text("{'a':[{'b':'" + i + "x".repeat(60) + "'}],'k" + i % 99 + "':1}"))
                .toList();
        GrowingIndex index = new GrowingIndex();
        CompletableFuture<?> writer = CompletableFuture.runAsync(
                () -> IntStream.range(0, rows.size()).forEach(row -> index.addRow(row, rows.get(row))));
        do {
            assertEquals(check(index, rows, "a.b"), 0);
        } while (!writer.isDone());
        writer.join();
        assertTrue(index.seal().size() > 2);
    }

    @Test
    public void aCommitKeepsThePartsOfTheSameRows() throws IOException {
        List<String> rows = List.of("{\"a\":1}", "{\"a\":2}");
        Path segment = Files.createTempDirectory(Path.of("target"), "segment");
        for (List<String> stored : List.of(rows, Lists.reverse(rows), rows.subList(0, 1))) {
            AtomicInteger reads = new AtomicInteger();
            PathIndexFile file = new PathIndexFile(segment, "c", 7);
            file.write(
                    stored.size(),
                    row -> {
                        reads.incrementAndGet();
                        return stored.get(row).getBytes(UTF_8);
                    },
                    indexOf(rows));
            assertEquals(check(file.open(), stored, "a"), 0);
            assertEquals(
                    reads.get(),
                    stored.size() * (stored.get(0).equals(rows.get(0)) ? 1 : 2),
                    "Each row is read to compare it, and again only if it differs");
        }
    }
}
