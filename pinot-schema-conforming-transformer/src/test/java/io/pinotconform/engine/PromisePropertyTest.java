package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.TestTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.testng.annotations.Test;

/**
 * For random tables and records, restore gives the record less its dropped paths, and the routes agree. Search further
 * with {@code -Dconform.rounds=2000}, and elsewhere with {@code -Dconform.seed=2}. A round is one table.
 */
public class PromisePropertyTest {
    private static final int ROUNDS = Integer.getInteger("conform.rounds", 60);
    private static final long SEED = Long.getLong("conform.seed", 1);
    private static final int RECORDS_IN_A_ROUND = 30;

    @Test
    public void everyRouteRestoresTheRecordAndGivesTheSameRow() throws Exception {
        Random random = new Random(SEED);
        for (int round = 0; round < ROUNDS; round++) {
            RandomTable table = RandomTable.next(random);
            List<RandomJson> records = Stream.generate(() -> RandomJson.record(random))
                    .limit(RECORDS_IN_A_ROUND)
                    .toList();
            Optional<Failure> failure = check(table, records, List.of(Route.values()));
            if (failure.isPresent()) {
                throw shrink(failure.get()).asError(round);
            }
        }
    }

    /** The records share each route's instance, so that what one leaves in a buffer would show in the next. */
    private static Optional<Failure> check(RandomTable definition, List<RandomJson> records, List<Route> routes)
            throws Exception {
        TestTable table = TestTable.of(definition.definition());
        try (Ingestion decoder = new Ingestion(Route.DECODER, table)) {
            for (Route route : routes) {
                try (Ingestion ingestion = new Ingestion(route, table)) {
                    for (RandomJson record : records) {
                        try {
                            String seen = route.asSeen(record.toString());
                            Outcome outcome = ingestion.ingest(record.toString().getBytes(UTF_8));
                            outcome.assertRestores(seen);
                            assertEquals(
                                    outcome.describe(),
                                    decoder.ingest(seen.getBytes(UTF_8)).describe(),
                                    "The decoder's row:");
                        } catch (AssertionError | RuntimeException e) {
                            return Optional.of(new Failure(definition, record, route, e));
                        }
                    }
                }
            }
        }
        return Optional.empty();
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
                            .formatted(SEED, round, route, table.definition(), record, cause),
                    cause);
        }
    }
}
