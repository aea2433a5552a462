package io.pinotconform.it.paths;

import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.pinotconform.testing.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/**
 * Random queries give the answers that {@link PathModel} reads from the original records, under each of several random
 * schemas and in each kind of segment. Search further with {@code -Dconform.rounds=200}, and elsewhere with
 * {@code -Dconform.seed=2}.
 */
public class PathPropertyTest {
    static final int ROUNDS = Integer.getInteger("conform.rounds", 8);
    static final long SEED = Long.getLong("conform.seed", 1);
    private static final int LAYOUTS = 3;
    private static final int SEGMENTS = 2;
    private static final int RECORDS = 20;
    private static final int QUERIES = 25;

    @DataProvider
    Object[] seeds() {
        return new Random(SEED).longs(ROUNDS).boxed().toArray();
    }

    @Test(dataProvider = "seeds")
    public void everyLayoutGivesTheModelsAnswers(long seed) throws Exception {
        Random random = new Random(seed);
        RandomData data = new RandomData(random);
        List<JsonNode> records = new ArrayList<>();
        while (records.size() < SEGMENTS * RECORDS) {
            if (records.size() % RECORDS == 0) {
                data.changeValues();
            }
            records.add(data.record(records.size()));
        }
        RandomQueries queries = new RandomQueries(
                random, data, records.stream().map(PathModel::nested).toList());
        for (int layout = 0; layout < LAYOUTS; layout++) {
            data.changeLayout();
            QueriedTable.Index index =
                    layout == 0 ? QueriedTable.Index.PATHS : data.pick(List.of(QueriedTable.Index.values()));
            try (QueriedTable table = new QueriedTable(data.definition(), index)) {
                List<QueriedTable.State> states = new ArrayList<>();
                for (List<JsonNode> part : Lists.partition(records, RECORDS)) {
                    QueriedTable.State state = data.pick(List.of(QueriedTable.State.values()));
                    states.add(state);
                    table.add(
                            state,
                            state.name().endsWith("RELOADED")
                                    ? QueriedTable.table(
                                            data.earlierDefinition(),
                                            index == QueriedTable.Index.PATHS && random.nextBoolean()
                                                    ? QueriedTable.Index.NONE
                                                    : index)
                                    : table.table(),
                            part.stream().map(Json::write).toList());
                }
                for (int i = 0; i < QUERIES; i++) {
                    RandomQueries.Query query = queries.next();
                    Optional<String> fault = Answers.fault("folder", query, () -> table.ask(query.sql()))
                            .or(() -> query.isExact()
                                    ? Optional.empty()
                                    : Answers.fault("broker", query, () -> table.askAsBroker(query.sql())));
                    assertTrue(
                            fault.isEmpty(),
                            fault.orElse("") + "\n" + data.definition() + " " + index + " " + states + " of seed "
                                    + seed + "\n" + records);
                }
            }
        }
    }
}
