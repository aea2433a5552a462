package io.pinotconform.it.paths;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.it.paths.QueriedTable.Index;
import io.pinotconform.it.paths.QueriedTable.State;
import io.pinotconform.it.paths.RandomQueries.Query;
import io.pinotconform.testing.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.CollectionUtils;
import org.jspecify.annotations.Nullable;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/**
 * Random queries on random tables give the answers that {@link PathModel} reads from the original records. Search
 * further with {@code -Dconform.rounds=200}, and elsewhere with {@code -Dconform.seed=2}.
 */
public class PathPropertyTest {
    private static final int ROUNDS = Integer.getInteger("conform.rounds", 8);
    private static final long SEED = Long.getLong("conform.seed", 1);
    private static final int RECORDS = 40;
    private static final int QUERIES = 25;

    /** A sum of doubles depends on their order in its last digits. */
    private static final MathContext DOUBLE_DIGITS = new MathContext(11);

    @DataProvider
    Object[] seeds() {
        return new Random(SEED).longs(ROUNDS).boxed().toArray();
    }

    @Test(dataProvider = "seeds")
    public void everySegmentGivesTheModelsAnswers(long seed) throws Exception {
        Random random = new Random(seed);
        RandomData data = new RandomData(random);
        List<JsonNode> records =
                IntStream.range(0, RECORDS).<JsonNode>mapToObj(data::record).toList();
        List<String> lines = records.stream().map(Json::write).toList();
        RandomQueries queries = new RandomQueries(
                random, data, records.stream().map(PathModel::nested).toList());
        List<String> faults = new ArrayList<>();
        try (QueriedTable table = new QueriedTable(data.definition(), data.pick(List.of(Index.values())), lines)) {
            for (int i = 0; i < QUERIES; i++) {
                Query query = queries.next();
                State one = data.pick(List.of(State.values()));
                Stream.of(
                                fault("sealed", query, () -> table.ask(State.SEALED, query.sql())),
                                fault("consuming", query, () -> table.ask(State.CONSUMING, query.sql())),
                                fault("as printed", query, () -> table.askAsPrinted(one, query.sql())))
                        .flatMap(List::stream)
                        .limit(1)
                        .forEach(faults::add);
            }
        }
        assertNone(faults, data, lines);
    }

    private static void assertNone(List<String> faults, RandomData data, List<String> lines) {
        assertTrue(
                faults.isEmpty(),
                String.join("\n", faults) + "\n" + data.definition() + "\n" + String.join("\n", lines));
    }

    /** Empty if the answer is right. */
    private static List<String> fault(String where, Query query, Callable<List<List<Object>>> ask) {
        String start = "Wrong (" + where + "): " + Json.write(query.sql()) + "\n  ";
        try {
            List<String> expected = comparable(query.answer(), query.isOrdered());
            List<String> actual = comparable(ask.call(), query.isOrdered());
            if (actual.equals(expected)) {
                return List.of();
            }
            return List.of(start
                    + (query.isOrdered()
                            ? "expected " + expected + ", got " + actual
                            : "lacks " + CollectionUtils.subtract(expected, actual) + ", has "
                                    + CollectionUtils.subtract(actual, expected)));
        } catch (Exception e) {
            return List.of(start + e);
        }
    }

    private static List<String> comparable(List<List<Object>> rows, boolean isOrdered) {
        Stream<String> texts = rows.stream()
                .map(row -> Json.write(
                        row.stream().map(PathPropertyTest::comparable).toList()));
        return (isOrdered ? texts : texts.sorted()).toList();
    }

    private static @Nullable Object comparable(@Nullable Object cell) {
        if (cell instanceof Number) {
            return new BigDecimal(cell.toString(), cell instanceof Double ? DOUBLE_DIGITS : MathContext.UNLIMITED)
                    .stripTrailingZeros();
        }
        if (cell instanceof String text) {
            // Pinot sends UTF-8, which has no half surrogate pairs.
            return text.matches("(?s)[\\[{].*")
                    ? Json.canonical(PathModel.nested(Json.parse(text)))
                    : new String(text.getBytes(UTF_8), UTF_8);
        }
        return cell;
    }
}
