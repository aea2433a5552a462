package io.pinotconform.it.paths;

import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.sql.Statement;
import io.pinotconform.query.PathTable;
import io.pinotconform.query.Tables;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TestTable;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Random joins, subqueries, CTEs, unions and windows give the model's answers under random schemas. */
public class NestedPropertyTest {
    @DataProvider
    Object[] seeds() {
        return new Random(PathPropertyTest.SEED)
                .longs(PathPropertyTest.ROUNDS)
                .boxed()
                .toArray();
    }

    @Test(dataProvider = "seeds")
    public void theRewrittenSqlGivesTheModelsAnswers(long seed) throws Exception {
        NestedQueries queries = new NestedQueries(new Random(seed));
        JsonNode definition = queries.definition();
        TestTable table = TestTable.of(definition);
        PathTable paths = PathTable.of(List.of(table.tableConfig()), table.schema());
        Tables tables = new Tables() {
            @Override
            public PathTable find(String name) {
                return name.equals("events") ? paths : null;
            }

            @Override
            public List<String> columnsOf(String name) {
                return List.of("n");
            }
        };
        try (OtherEngine engine = new OtherEngine(
                table.schema(),
                Segments.store(table, String.join("\n", queries.records())).rows())) {
            for (int i = 0; i < 60; i++) {
                RandomQueries.Query query = queries.next();
                String sql = new Statement(query.sql()).rewritten(tables, false).sql();
                Optional<String> fault = Answers.fault("nested", query, () -> engine.ask(sql));
                assertTrue(
                        fault.isEmpty(),
                        fault.orElse("") + "\n" + sql + "\n" + definition + " of seed " + seed + "\n"
                                + queries.records());
            }
        }
    }
}
