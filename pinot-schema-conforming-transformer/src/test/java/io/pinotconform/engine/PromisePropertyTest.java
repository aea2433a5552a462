package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/**
 * For random tables and records, restore gives the record less its dropped paths, and the routes agree. That holds for
 * a fresh row, for one out of Pinot's pipeline and for one from a segment. Search further with
 * {@code -Dconform.rounds=2000}, and elsewhere with {@code -Dconform.seed=2}. A round is one table.
 */
public class PromisePropertyTest {
    private static final int ROUNDS = Integer.getInteger("conform.rounds", 60);
    private static final long SEED = Long.getLong("conform.seed", 1);
    private static final int RECORDS_IN_A_ROUND = 30;
    private static final int ROUNDS_FOR_A_SEGMENT = 5;

    @Test
    public void everyRouteRestoresTheRecordAndGivesTheSameRow() throws Exception {
        Random random = new Random(SEED);
        for (int round = 0; round < ROUNDS; round++) {
            RandomTable table = table(random, round);
            List<RandomJson> records = records(random);
            Optional<Failure> failure = check(table, records, List.of(Route.values()));
            if (failure.isPresent()) {
                throw shrink(failure.get()).asError(round);
            }
        }
    }

    @Test
    public void aSegmentRestoresEveryRecord() throws Exception {
        Random random = new Random(~SEED);
        for (int round = 0; round < ROUNDS / ROUNDS_FOR_A_SEGMENT; round++) {
            RandomTable table = table(random, round);
            String input = lines(records(random));
            try {
                Segments.store(table.build(), input).assertRestores(input);
            } catch (AssertionError | Exception e) {
                throw new AssertionError("Seed %d, round %d%n  table: %s%n  %s".formatted(SEED, round, table, e), e);
            }
        }
    }

    @DataProvider
    Object[] valuesThatFunctionsGetParsed() {
        return new Object[] {"'hello'", "'nullable'", "'1'", "''", "{}", "{'null':1}", "[]", "1.50", "true"};
    }

    @Test(dataProvider = "valuesThatFunctionsGetParsed")
    public void aFreshRowRestoresAJsonColumnThatAFunctionReads(String value) throws Exception {
        TestTable table = TestTable.of("""
                {'columns':{'ctx':'JSON','absent':'BOOLEAN'},
                 'ingestion':{'transformConfigs':[{'columnName':'absent','transformFunction':'isNull(ctx)'}]}}""");
        ConformPlan plan = table.plan();
        assertFreshRowRestores(table, plan, plan.newConformer(), Json.text("{'ctx':" + value + "}"));
    }

    @Test
    public void aPreservedTimeColumnTakesNoObjectOrArray() throws Exception {
        RandomTable table = new RandomTable(
                List.of(new RandomTable.Column("day", "day", "TIME STRING SIMPLE_DATE_FORMAT|yyyy-MM-dd", false)),
                List.of(),
                List.of(),
                true,
                "",
                false,
                (ObjectNode) Json.of("{'fieldPathsToPreserveInput':['day']}"));
        String input = Json.text("{'day':'2024-03-01'} {'day':{'a':1}} {'day':[]}");
        Segments.store(table.build(), input).assertRestores(input);
    }

    /** Every other table keeps spellings, and must then restore the very tree that it was given. */
    private static RandomTable table(Random random, int round) {
        RandomTable table = RandomTable.next(random);
        return round % 2 == 0 ? table.keepingSpellings(random) : table;
    }

    private static List<RandomJson> records(Random random) {
        return Stream.generate(() -> RandomJson.record(random))
                .limit(RECORDS_IN_A_ROUND)
                .toList();
    }

    private static String lines(List<RandomJson> records) {
        return records.stream().map(RandomJson::toString).collect(Collectors.joining("\n"));
    }

    /** The records share each route's instance, so that what one leaves in a buffer would show in the next. */
    private static Optional<Failure> check(RandomTable definition, List<RandomJson> records, List<Route> routes)
            throws Exception {
        TestTable table = definition.build();
        ConformPlan plan = table.plan();
        Conformer conformer = plan.newConformer();
        try (Ingestion decoder = new Ingestion(Route.DECODER, table)) {
            for (Route route : routes) {
                try (Ingestion ingestion = new Ingestion(route, table);
                        RecordReader file = route.readsFiles()
                                ? ingestion.open("input", lines(records).getBytes(UTF_8))
                                : null) {
                    for (RandomJson record : records) {
                        try {
                            if (route == Route.DECODER) {
                                assertFreshRowRestores(table, plan, conformer, record.toString());
                            }
                            String seen = route.asSeen(record.toString());
                            Outcome outcome = file == null
                                    ? ingestion.ingest(record.toString().getBytes(UTF_8))
                                    : ingestion.readNext(file);
                            outcome.assertRestores(seen, plan);
                            assertEquals(
                                    describe(outcome),
                                    describe(decoder.ingest(seen.getBytes(UTF_8))),
                                    "The decoder's row:");
                        } catch (AssertionError | RuntimeException e) {
                            return Optional.of(new Failure(definition, record, route, e));
                        }
                    }
                    assertFalse(file != null && file.hasNext(), route + " read more records than the file has");
                }
            }
        }
        return Optional.empty();
    }

    /** A single-value text index follows the order of the keys, which Pinot's decoding does not keep. */
    private static String describe(Outcome outcome) {
        for (GenericRow row : outcome.rows()) {
            if (row.getValue(RandomTable.TEXT_INDEX) instanceof String) {
                row.removeValue(RandomTable.TEXT_INDEX);
            }
        }
        return outcome.describe();
    }

    private static void assertFreshRowRestores(TestTable table, ConformPlan plan, Conformer conformer, String record)
            throws IOException {
        byte[] bytes = record.getBytes(UTF_8);
        GenericRow row = conformer.conform(bytes, 0, bytes.length, new GenericRow());
        new Outcome(table, List.of(row), List.of()).assertRestores(record, plan);
    }

    private static Failure shrink(Failure failure) throws Exception {
        List<Failure> candidates = new ArrayList<>();
        failure.record
                .smaller()
                .forEach(record -> candidates.add(new Failure(failure.table, record, failure.route, null)));
        failure.table
                .smaller()
                .forEach(table -> candidates.add(new Failure(table, failure.record, failure.route, null)));
        for (Failure candidate : candidates) {
            Optional<Failure> smaller = check(candidate.table, List.of(candidate.record), List.of(candidate.route));
            if (smaller.isPresent()) {
                return shrink(smaller.get());
            }
        }
        return failure;
    }

    private record Failure(RandomTable table, RandomJson record, Route route, Throwable cause) {
        AssertionError asError(int round) {
            return new AssertionError(
                    "Seed %d, round %d, route %s%n  table:  %s%n  record: %s%n  %s"
                            .formatted(SEED, round, route, table, record, cause),
                    cause);
        }
    }
}
