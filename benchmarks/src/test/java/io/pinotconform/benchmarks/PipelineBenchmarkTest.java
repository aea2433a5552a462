package io.pinotconform.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Streams;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The comparison is fair only if the sides do the same work. Nothing is timed here. */
public class PipelineBenchmarkTest {
    @DataProvider
    Object[] sets() throws IOException {
        return Stream.concat(GeneratedLogs.NAMES.stream(), LogSet.names().stream())
                .distinct()
                .toArray();
    }

    @Test(dataProvider = "sets")
    public void theSidesFillTheSameColumnsAndOursKeepEveryRecord(String name) throws Exception {
        LogSet set = LogSet.load(name);
        TestTable table = set.table();
        ConformPlan plan = table.plan();
        MessageFeed builtIn = new MessageFeed(Side.BUILT_IN, set);
        Map<Route, MessageFeed> ours = Map.of(
                Route.DECODER, new MessageFeed(Side.DECODER, set), Route.ENRICHER, new MessageFeed(Side.ENRICHER, set));
        for (byte[] message : set.messages()) {
            ObjectNode theirs =
                    table.describe(builtIn.rowsOf(Streams.message(message)).get(0));
            ours.forEach((route, side) -> {
                GenericRow row = side.rowsOf(Streams.message(message)).get(0);
                Records.assertRestored(table, plan.restore(row), Json.parse(route.asSeen(new String(message, UTF_8))));
                ObjectNode described = table.describe(row);
                for (String column : plan.roles().columnPaths().keySet()) {
                    assertEquals((Object) theirs.get(column), described.get(column), column);
                }
            });
        }
    }

    @Test
    public void ratiosAreToTheBuiltInOfTheSameSet() {
        String table = RatioTable.format(List.of(
                        new Cost("a", Side.BUILT_IN, 100, 1000),
                        new Cost("a", Side.DECODER, 50, 100),
                        new Cost("b", Side.BUILT_IN, 800, 1000),
                        new Cost("b", Side.DECODER, 100, 400)))
                .replaceAll(" +", " ");
        assertTrue(table.contains("| b | DECODER | 100 | 8.00x | 400 | 0.400 |"), table);
        assertTrue(table.contains("| geometric mean | DECODER | | 4.00x | | 0.200 |"), table);
    }
}
