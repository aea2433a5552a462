package io.pinotconform.cli.sql;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.query.PathQuery;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.datatable.DataTableFactory;
import org.apache.pinot.common.metrics.BrokerMetrics;
import org.apache.pinot.common.request.BrokerRequest;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.response.broker.BrokerResponseNative;
import org.apache.pinot.common.response.broker.ResultTable;
import org.apache.pinot.common.utils.config.QueryOptionsUtils;
import org.apache.pinot.core.operator.blocks.InstanceResponseBlock;
import org.apache.pinot.core.operator.blocks.results.ResultsBlockUtils;
import org.apache.pinot.core.plan.Plan;
import org.apache.pinot.core.plan.maker.InstancePlanMakerImplV2;
import org.apache.pinot.core.query.executor.ServerQueryExecutorV1Impl;
import org.apache.pinot.core.query.optimizer.QueryOptimizer;
import org.apache.pinot.core.query.reduce.BrokerReduceService;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextConverterUtils;
import org.apache.pinot.core.transport.ServerRoutingInstance;
import org.apache.pinot.core.util.GapfillUtils;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.SegmentContext;
import org.apache.pinot.spi.accounting.ThreadAccountantUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.spi.query.QueryExecutionContext;
import org.apache.pinot.spi.query.QueryThreadContext;
import org.apache.pinot.spi.utils.CommonConstants.Accounting;
import org.apache.pinot.sql.parsers.CalciteSqlCompiler;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;

/** Answers SQL over segments, sealed or consuming, as a broker with one server would. It opens no port. */
public final class SqlRunner {
    private static final long DEFAULT_TIMEOUT_MS = Duration.ofHours(1).toMillis();
    private static final String NAME = "local";

    private SqlRunner() {}

    /**
     * Runs one query, with no notes. A path that no row has is NULL, as on a broker.
     *
     * @throws Failure if the query is wrong, or if it fails on any segment
     */
    public static QueryResult run(
            TableConfig config, Schema schema, List<? extends IndexSegment> segments, String sql) {
        QueryTable table = new QueryTable(List.of(config), schema);
        Statement statement = new Statement(sql);
        statement.requireOneStage();
        PathQuery query = statement.rewritten(table.asTables(new StoredPaths(table, segments)::has), true);
        return run(
                table,
                segments,
                query == null ? statement.asWritten(table.storesNulls()) : query.sql(),
                OutdatedColumns.NONE);
    }

    /** Takes SQL that is rewritten already. */
    static QueryResult run(
            QueryTable table, List<? extends IndexSegment> segments, String sql, OutdatedColumns outdated) {
        Schema schema = table.schema();
        try {
            PinotQuery query = CalciteSqlParser.compileToPinotQuery(sql);
            PinotQuery serverQuery = GapfillUtils.stripGapfill(query);
            serverQuery.setQueryOptions(query.getQueryOptions());
            new ColumnBinder(table).bind(serverQuery);
            List<String> notes = outdated.notesFor(serverQuery, table);
            new QueryOptimizer().optimize(serverQuery, schema);

            // One row more than the default limit shows whether that limit cuts anything.
            int shown = query.isSetLimit() || query.isExplain() ? Integer.MAX_VALUE : query.getLimit();
            if (shown != Integer.MAX_VALUE) {
                query.setLimit(shown + 1);
            }
            return result(execute(query, serverQuery, schema, segments), shown).withWarnings(notes);
        } catch (Failure e) {
            throw e;
        } catch (SqlCompilationException e) {
            throw new Failure(Failure.reason(e), e);
        } catch (IOException | TimeoutException | RuntimeException e) {
            throw new Failure(QueryErrors.explain(Failure.reason(e)), e);
        }
    }

    private static Map<String, String> options(PinotQuery query) {
        return Objects.requireNonNullElse(query.getQueryOptions(), Map.of());
    }

    @SuppressWarnings("try")
    private static BrokerResponseNative execute(
            PinotQuery query, PinotQuery serverQuery, Schema schema, List<? extends IndexSegment> segments)
            throws IOException, TimeoutException {
        QueryContext context = QueryContextConverterUtils.getQueryContext(serverQuery);
        long timeout = Objects.requireNonNullElse(QueryOptionsUtils.getTimeoutMs(options(query)), DEFAULT_TIMEOUT_MS);
        long start = System.currentTimeMillis();
        long end = start + timeout;
        context.setEndTimeMs(end);
        context.setSchema(schema);
        QueryExecutionContext execution = new QueryExecutionContext(
                QueryExecutionContext.QueryType.SSE,
                0,
                NAME,
                Accounting.DEFAULT_WORKLOAD_NAME,
                start,
                end,
                end,
                NAME,
                NAME,
                "");
        ExecutorService workers = Executors.newCachedThreadPool();
        BrokerReduceService reducer = new BrokerReduceService(new PinotConfiguration());
        try (QueryThreadContext open = QueryThreadContext.open(execution, ThreadAccountantUtils.getNoOpAccountant())) {
            InstanceResponseBlock block =
                    scan(context, segments, QueryThreadContext.contextAwareExecutorService(workers));
            Map<ServerRoutingInstance, DataTable> answers = new HashMap<>();
            // The address is only a label.
            answers.put(
                    new ServerRoutingInstance(NAME, 0, TableType.OFFLINE),
                    DataTableFactory.getDataTable(block.toDataTable().toBytes()));
            BrokerRequest request = CalciteSqlCompiler.convertToBrokerRequest(query);
            BrokerRequest serverRequest =
                    serverQuery.equals(query) ? request : CalciteSqlCompiler.convertToBrokerRequest(serverQuery);
            return reducer.reduceOnDataTable(request, serverRequest, answers, timeout, BrokerMetrics.get());
        } finally {
            reducer.shutDown();
            workers.shutdownNow();
        }
    }

    private static InstanceResponseBlock scan(
            QueryContext context, List<? extends IndexSegment> segments, ExecutorService workers)
            throws TimeoutException {
        List<SegmentContext> filled = segments.stream()
                .filter(segment -> segment.getSegmentMetadata().getTotalDocs() > 0)
                .map(SegmentContext::new)
                .toList();
        if (filled.isEmpty()) {
            return new InstanceResponseBlock(ResultsBlockUtils.buildEmptyQueryResults(context));
        }
        InstancePlanMakerImplV2 planner = new InstancePlanMakerImplV2();
        planner.init(new PinotConfiguration());
        Plan plan = planner.makeInstancePlan(filled, context, workers);
        return context.isExplain() ? ServerQueryExecutorV1Impl.executeDescribeExplain(plan, context) : plan.execute();
    }

    private static QueryResult result(BrokerResponseNative response, int shown) {
        if (!response.getExceptions().isEmpty()) {
            throw new Failure(
                    QueryErrors.explain(response.getExceptions().get(0).getMessage()));
        }
        ResultTable table = Objects.requireNonNull(response.getResultTable(), "Pinot gave no result");
        List<Object[]> rows = table.getRows();
        List<String> warnings = new ArrayList<>();
        if (rows.size() > shown) {
            rows = rows.subList(0, shown);
            warnings.add("There are more rows: Pinot's default is LIMIT " + shown + ". Add a LIMIT to see them.");
        }
        if (response.isNumGroupsLimitReached()) {
            warnings.add(QueryResult.GROUPS_MISSING);
        }
        return new QueryResult(List.of(table.getDataSchema().getColumnNames()), rows, warnings);
    }
}
