package io.pinotconform.plugin.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.google.common.util.concurrent.Uninterruptibles;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.pinotconform.controller.ControllerToken;
import io.pinotconform.plugin.PathQueryRewriter;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.ThreadUtils;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriterFactory;
import org.apache.pinot.sql.parsers.rewriter.RlsFiltersRewriter;
import org.apache.pinot.sql.parsers.rewriter.RlsUtils;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The broker's rewriter, with a stand-in for the controller. */
public class PathQueryRewriterTest {
    private static final String PATH = "SELECT id FROM events WHERE db.ms > 100";
    private static final String NO_PATH = "SELECT id AS i FROM plain WHERE 1 + 1 < id ORDER BY i";

    private final Map<String, String> _documents = new ConcurrentHashMap<>();
    private final Map<String, Integer> _statuses = new ConcurrentHashMap<>();
    private final List<String> _authorizations = new CopyOnWriteArrayList<>();
    private volatile CountDownLatch _mayAnswer;
    private HttpServer _controller;
    private BrokerRewriting _broker;

    @BeforeMethod
    public void start() throws IOException {
        _documents.clear();
        _statuses.clear();
        _authorizations.clear();
        _mayAnswer = new CountDownLatch(0);
        _controller = listen();
        _controller.createContext("/", this::answer);
        _documents.put("/databases", "[\"default\"]");
        serve("events", table(""));
        _broker = broker(origin(_controller), TableCache.MAX_AGE, TableCache.GRACE);
    }

    @AfterMethod
    public void stop() {
        _mayAnswer.countDown();
        _controller.stop(0);
        QueryRewriterFactory.init(null);
    }

    @DataProvider
    Object[] withoutPaths() {
        return new Object[] {
            NO_PATH,
            "SELECT * FROM events",
            "SELECT 1 + 1, now() > 0",
            "SELECT $docId, $segmentName FROM plain",
            "SELECT db.ms FROM absent",
            "SELECT db.ms FROM \"a/../events?b\"",
        };
    }

    @Test(dataProvider = "withoutPaths")
    public void aQueryWithoutPathsIsPinots(String sql) {
        assertPinots(sql);
    }

    @Test
    public void aTableWithoutTheBlockIsPinots() throws IOException {
        serve("events", table("").withoutBlock());
        assertPinots(PATH);
    }

    @Test
    public void pathsAreRewrittenInPlace() {
        PinotQuery query = CalciteSqlParser.compileToPinotQueryWithoutRewrites(
                "SELECT k8s.service, SUM(a) FROM events WHERE b = 1 GROUP BY 1"
                        + " HAVING MAX(c) > 1 ORDER BY MIN(d) LIMIT 3");
        _broker.rewrite(query);
        assertTrue(query.getGroupByList().toString().contains("name:svc"));
        for (Object clause : List.of(
                query.getSelectList(),
                query.getFilterExpression(),
                query.getHavingExpression(),
                query.getOrderByList())) {
            assertTrue(clause.toString().contains("name:indexableExtras"), clause.toString());
        }
        assertEquals(query.getLimit(), 3);
    }

    @Test
    public void aTableIsReadOnceForManyQueries() {
        _broker = broker(origin(_controller), Duration.ofHours(1), TableCache.GRACE);
        assertRewritten(PATH);
        assertRewritten(PATH);
        assertEquals(_authorizations, List.of("Bearer s3cret", "Bearer s3cret", "Bearer s3cret"));
    }

    @DataProvider
    Object[] failures() {
        return new Object[] {"down", "silent", "401", "500", "malformed", "unlisted"};
    }

    @Test(dataProvider = "failures")
    public void aFailingControllerCostsOnlyPaths(String failure) {
        switch (failure) {
            case "down" -> _controller.stop(0);
            case "silent" -> _mayAnswer = new CountDownLatch(1);
            case "malformed" -> _documents.put("/schemas/events", "{");
            case "unlisted" -> _broker = broker("", TableCache.MAX_AGE, TableCache.GRACE);
            default -> _statuses.put("/tables/events", Integer.parseInt(failure));
        }
        assertPinots(NO_PATH);
        assertPinots(PATH);
    }

    @Test
    public void theLastDefinitionOutlastsAShortFailure() {
        _broker = broker(origin(_controller), Duration.ZERO, TableCache.GRACE);
        assertRewritten(PATH);
        _statuses.put("/tables/events", 401);
        assertRewritten(PATH);
        assertRewritten(PATH);
    }

    @Test
    public void aDefinitionThatIsTooOldHidesNoColumn() {
        _broker = broker(origin(_controller), TableCache.MAX_AGE, Duration.ZERO);
        assertPinots(PATH);
    }

    @Test
    public void aControllerThatFailedIsAskedLast() throws IOException {
        List<String> asked = new CopyOnWriteArrayList<>();
        HttpServer failing = listen();
        failing.createContext("/", exchange -> {
            asked.add(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(503, -1);
            exchange.close();
        });
        try {
            _broker = broker(origin(failing) + "," + origin(_controller), TableCache.MAX_AGE, TableCache.GRACE);
            assertRewritten(PATH);
            assertEquals(asked, List.of("/tables/events"));
        } finally {
            failing.stop(0);
        }
    }

    @Test
    public void aNewColumnIsSeen() throws IOException {
        _broker = broker(origin(_controller), Duration.ZERO, TableCache.GRACE);
        String search = "SELECT id FROM events WHERE TEXT_MATCH(\"db.ms\", 'x')";
        assertRewritten(PATH);
        expectThrows(SqlCompilationException.class, () -> rewrite(search));
        serve("events", table(",'db.ms':'STRING'"));
        // A read that began before the change may serve one more query.
        rewrite(PATH);
        assertTrue(rewrite(search).toString().contains("TEXT_MATCH"));
    }

    @Test
    public void theTokenFollowsNoRedirect() {
        _statuses.put("/tables/events", 302);
        assertPinots(PATH);
        assertEquals(_authorizations.size(), 1);
    }

    @DataProvider
    Object[][] hybrids() {
        return new Object[][] {{true, true}, {true, false}, {false, true}};
    }

    @Test(dataProvider = "hybrids")
    public void aHybridTableHasPathsIfEitherHalfHasTheBlock(boolean offlineBlock, boolean realtimeBlock)
            throws IOException {
        TestTable offline = offlineBlock ? table("") : table("").withoutBlock();
        TestTable realtime = realtimeBlock ? table("") : table("").withoutBlock();
        String realtimeJson =
                "\"REALTIME\":" + realtime.tableConfig().toJsonString().replace("OFFLINE", "REALTIME");
        _documents.put(
                "/tables/events", "{\"OFFLINE\":" + offline.tableConfig().toJsonString() + "," + realtimeJson + "}");
        assertRewritten(PATH);

        _documents.put("/tables/events_REALTIME", "{" + realtimeJson + "}");
        assertEquals(
                rewrite(PATH.replace("events", "events_REALTIME")).toString().contains("conformtest"), realtimeBlock);
    }

    @Test
    public void aNameInTwoDatabasesMustBeQualified() throws IOException {
        _documents.put("/databases", "[\"default\",\"other\"]");
        serve("default.events", table(""));
        serve("other.events", table(",'db.ms':'INT'"));
        serve("alone", table(""));
        assertPinots(PATH);
        assertRewritten(PATH.replace("events", "default.events"));
        assertTrue(rewrite(PATH.replace("events", "other.events")).toString().contains("conformfits"));
        assertRewritten("SELECT a FROM other.events");
        assertRewritten("SELECT a FROM alone");
    }

    @DataProvider
    Object[][] searchesForNamesakes() {
        return new Object[][] {
            {"/databases", 403, true},
            {"/databases", 401, true},
            {"/tables/other.events", 403, true},
            {"/databases", 500, false}
        };
    }

    @Test(dataProvider = "searchesForNamesakes")
    public void theRightToReadTheTableIsEnough(String document, int status, boolean isRewritten) {
        _documents.put("/databases", "[\"default\",\"other\"]");
        _statuses.put(document, status);
        assertEquals(rewrite(PATH).toString().contains("conformtest"), isRewritten);
    }

    @DataProvider
    Object[] listsOfRewriters() {
        return new Object[] {"", "," + RlsFiltersRewriter.class.getName()};
    }

    @Test(dataProvider = "listsOfRewriters")
    public void rowFiltersApplyOnce(String others) throws InterruptedException {
        QueryRewriterFactory.init(PathQueryRewriter.class.getName() + others);
        for (Thread thread : ThreadUtils.findThreadsByName("pinot-conform-row-security")) {
            thread.join();
        }
        assertEquals(CalciteSqlParser.QUERY_REWRITERS.size(), 2);
        for (PinotQuery query :
                List.of(rewrite(PATH), CalciteSqlParser.compileToPinotQuery(NO_PATH.replace("plain", "events")))) {
            String own = query.getFilterExpression().toString();
            // As the broker does, once it knows the user.
            query.setQueryOptions(new HashMap<>(Map.of(RlsUtils.buildRlsFilterKey("events"), "svc = 'mine'")));
            CalciteSqlParser.queryRewrite(query, RlsFiltersRewriter.class);
            String filter = query.getFilterExpression().toString();
            assertEquals(query.getFilterExpression().getFunctionCall().getOperator(), "AND");
            assertEquals(StringUtils.countMatches(filter, "mine"), 1);
            assertTrue(filter.contains(own));
        }

        CalciteSqlParser.QUERY_REWRITERS.remove(1);
        Exception refusal =
                expectThrows(SqlCompilationException.class, () -> CalciteSqlParser.compileToPinotQuery(PATH));
        assertTrue(refusal.getMessage().startsWith("Row-level security would be off"));
    }

    private static TestTable table(String moreColumns) throws IOException {
        return TestTable.of("{'columns':{'id':'INT','ts':'LONG','svc':'STRING','tags':'STRING[]'" + moreColumns
                + "},'config':{'columnNameToJsonKeyPathMap':{'svc':'k8s.service'}}}");
    }

    private void serve(String name, TestTable table) {
        _documents.put("/tables/" + name, "{\"OFFLINE\":" + table.tableConfig().toJsonString() + "}");
        _documents.put("/schemas/" + name, table.schema().toSingleLineJsonString());
    }

    private static HttpServer listen() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
        return server;
    }

    private static String origin(HttpServer server) {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        Uninterruptibles.awaitUninterruptibly(_mayAnswer);
        String path = exchange.getRequestURI().getRawPath();
        _authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
        exchange.getResponseHeaders().add("Location", "/elsewhere");
        exchange.getResponseHeaders().add("Connection", "close");
        exchange.sendResponseHeaders(_statuses.getOrDefault(path, _documents.containsKey(path) ? 200 : 404), 0);
        exchange.getResponseBody().write(_documents.getOrDefault(path, "{}").getBytes(UTF_8));
        exchange.close();
    }

    private static BrokerRewriting broker(String controllers, Duration maxAge, Duration grace) {
        Map<String, String> environment =
                Map.of(ControllerToken.CONTROLLERS, controllers, ControllerToken.TOKEN, "s3cret");
        return new BrokerRewriting(
                new TableCache(new ControllerTables(new ControllerToken(environment::get))::read, maxAge, grace));
    }

    private PinotQuery rewrite(String sql) {
        return _broker.rewrite(CalciteSqlParser.compileToPinotQueryWithoutRewrites(sql));
    }

    private void assertPinots(String sql) {
        PinotQuery expected = CalciteSqlParser.compileToPinotQueryWithoutRewrites(sql);
        QueryRewriterFactory.getQueryRewriters().forEach(rewriter -> rewriter.rewrite(expected));
        assertEquals(rewrite(sql), expected);
    }

    private void assertRewritten(String sql) {
        assertTrue(rewrite(sql).toString().contains("operator:conform"), sql);
    }
}
