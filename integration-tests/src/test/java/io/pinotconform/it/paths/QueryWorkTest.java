package io.pinotconform.it.paths;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertThrows;
import static org.testng.Assert.assertTrue;

import io.pinotconform.it.paths.QueriedTable.Index;
import io.pinotconform.it.paths.QueriedTable.State;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.core.operator.BaseProjectOperator;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.plan.ProjectPlanNode;
import org.apache.pinot.core.query.optimizer.QueryOptimizer;
import org.apache.pinot.core.query.pruner.ColumnValueSegmentPruner;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextConverterUtils;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.SegmentContext;
import org.apache.pinot.spi.config.table.ColumnPartitionConfig;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.exception.EarlyTerminationException;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** How much a query reads. Nothing is timed here. */
public class QueryWorkTest {
    private static final String AS_WRITTEN = "SET conformPaths = false; SET enableNullHandling = true; ";
    private static final long START = 1_700_000_000_000L;

    private static List<String> records(int from) {
        return IntStream.range(from, from + 50)
                .mapToObj(i -> Json.text(
                        "{'ts':%d,'tenant':%d,'n':%d,'s':'v%d'}".formatted(START + i, from / 50 + i % 2 * 2, i, i % 5)))
                .toList();
    }

    private static QueriedTable table(Index index) throws Exception {
        TestTable table = QueriedTable.table(Json.of("{'columns':{'tenant':'INT','n':'LONG','s':'STRING'}}"), index);
        table.schema().addField(new DateTimeFieldSpec("ts", DataType.TIMESTAMP, "TIMESTAMP", "1:MILLISECONDS"));
        table.tableConfig().getValidationConfig().setTimeColumnName("ts");
        table.tableConfig()
                .getIndexingConfig()
                .setSegmentPartitionConfig(
                        new SegmentPartitionConfig(Map.of("tenant", new ColumnPartitionConfig("Modulo", 2))));
        return new QueriedTable(table).add(State.SEALED, records(0)).add(State.SEALED, records(50));
    }

    @DataProvider
    Object[][] indexedFilters() {
        return new Object[][] {
            {Index.INVERTED, "s = 'v1'", "FILTER_INVERTED_INDEX"},
            {Index.INVERTED, "s IN ('v1', 'v2') AND tenant = 2", "FILTER_INVERTED_INDEX"},
            {Index.RANGE, "tenant > 1 AND tenant < 9", "FILTER_RANGE_INDEX"},
            {Index.NONE, "n BETWEEN 10 AND 70", "FILTER_SORTED_INDEX"},
        };
    }

    @Test(dataProvider = "indexedFilters")
    public void aColumnWithoutMisfitsIsFilteredByItsIndexAlone(Index index, String filter, String operator)
            throws Exception {
        try (QueriedTable table = table(index)) {
            String sql = "EXPLAIN PLAN FOR SELECT SUM(n) FROM events WHERE " + filter;
            assertTrue(table.ask(AS_WRITTEN + sql).toString().contains(operator));
            String plan = table.askAsBroker(sql).toString();
            assertTrue(
                    plan.contains(operator) && !plan.contains("FILTER_EXPRESSION") && !plan.contains("FULL_SCAN"),
                    plan);
        }
    }

    @Test
    public void segmentsArePrunedByTimeAndByPartition() throws Exception {
        try (QueriedTable table = table(Index.NONE)) {
            ColumnValueSegmentPruner pruner = new ColumnValueSegmentPruner();
            pruner.init(new PinotConfiguration());
            for (String filter : List.of(
                    "ts > " + (START + 60) + " AND other = 1",
                    "ts < '2023-11-14T22:13:20.010Z'",
                    "tenant = 1",
                    "tenant = 2 AND s <> 'v1'")) {
                PinotQuery query = CalciteSqlParser.compileToPinotQuery(
                        table.printed("SELECT COUNT(*) FROM events WHERE " + filter));
                new QueryOptimizer().optimize(query, table.table().schema());
                assertEquals(
                        pruner.prune(table.segments(), QueryContextConverterUtils.getQueryContext(query))
                                .size(),
                        1,
                        filter);
            }
        }
    }

    @Test(timeOut = 60_000)
    public void aLongArrayIsPassedOverOnce() throws Exception {
        String record = IntStream.range(0, 400_000)
                .mapToObj(i -> "{\"k\":" + i + "}")
                .collect(Collectors.joining(",", "{\"v\":[", "]}"));
        try (QueriedTable table =
                new QueriedTable(Json.of("{'columns':{}}"), Index.NONE).add(State.SEALED, List.of(record))) {
            assertEquals(
                    table.ask("SELECT COUNT(v.k), MAX(v.k) FROM events WHERE v.k = 399999")
                            .toString(),
                    "[[400000, 399999.0]]");
        }
    }

    @Test
    public void aCancelledQueryReadsNoMoreRows() throws Exception {
        try (QueriedTable table = table(Index.NONE)) {
            QueryContext query = QueryContextConverterUtils.getQueryContext(table.printed("SELECT other FROM events"));
            IndexSegment segment = table.segments().get(0);
            BaseProjectOperator<?> rows =
                    new ProjectPlanNode(new SegmentContext(segment), query, query.getSelectExpressions(), 50).run();
            ValueBlock block = rows.nextBlock();
            Thread.currentThread().interrupt();
            try {
                assertThrows(
                        EarlyTerminationException.class,
                        () -> block.getBlockValueSet(
                                        query.getSelectExpressions().get(0))
                                .getStringValuesSV());
            } finally {
                Thread.interrupted();
            }
        }
    }
}
