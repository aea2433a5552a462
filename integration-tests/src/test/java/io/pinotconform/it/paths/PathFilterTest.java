package io.pinotconform.it.paths;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.it.controller.LocalController;
import io.pinotconform.it.controller.RestApi;
import io.pinotconform.plugin.PathQueryRewriter;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.ThreadUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.pinot.broker.broker.AccessControlFactory;
import org.apache.pinot.broker.requesthandler.BrokerRequestHandler;
import org.apache.pinot.common.config.provider.TableCache;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriterFactory;
import org.apache.pinot.sql.parsers.rewriter.RlsFiltersRewriter;
import org.apache.pinot.sql.parsers.rewriter.RlsUtils;
import org.glassfish.grizzly.http.server.HttpServer;
import org.glassfish.hk2.utilities.binding.AbstractBinder;
import org.glassfish.jersey.grizzly2.httpserver.GrizzlyHttpServerFactory;
import org.glassfish.jersey.server.ResourceConfig;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The request filter in a real Jersey server, on the cluster state of a real controller, and in that controller. */
public class PathFilterTest {
    private static final String PATH = "SELECT id FROM paths WHERE db.ms > 100";
    private static final String REWRITTEN = "conformTest(";

    private final HttpClient _client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<HttpServer> _servers = new ArrayList<>();
    private LocalController _controller;
    private String _broker;

    @BeforeClass
    void start() throws Exception {
        _controller = LocalController.shared();
        add("paths", null, "'id':'INT'", true);
        add("unconformed", null, "'id':'INT'", false);
        add("twin", null, "'id':'INT'", true);
        add("twin", "prod", "'id':'INT','db.ms':'LONG'", true);
        add("wider", null, "'id':'INT','db.ms':'LONG'", true);
        _broker = broker(Map.of(), _controller.tableCache());
    }

    @AfterClass
    void stop() {
        _servers.forEach(HttpServer::shutdownNow);
        QueryRewriterFactory.init(null);
    }

    private static TestTable table(String name, String columns) throws IOException {
        TestTable table = TestTable.of("{'columns':{" + columns + "}}");
        table.schema().setSchemaName(name);
        table.tableConfig().setTableName(name + "_OFFLINE");
        return table;
    }

    private void add(String name, String database, String columns, boolean hasBlock) throws Exception {
        TestTable table = hasBlock ? table(name, columns) : table(name, columns).withoutBlock();
        create("/schemas", table.schema().toSingleLineJsonString(), database);
        create("/tables", table.tableConfig().toJsonString(), database);
        await(() ->
                _controller.tableCache().getTableConfig((database == null ? "" : database + ".") + name + "_OFFLINE")
                        != null);
    }

    private void create(String path, String json, String database) throws Exception {
        JsonNode answer = send(_controller.api().url(path), json, "database", database == null ? "default" : database);
        assertFalse(answer.has("error"), answer.toString());
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        for (int look = 0; !condition.call(); look++) {
            assertTrue(look < 3000, "The cluster state did not change");
            Thread.sleep(10);
        }
    }

    private String broker(Map<String, Object> config, TableCache tables) throws IOException {
        ResourceConfig application = new ResourceConfig()
                .packages("org.apache.pinot.broker.api.resources")
                .property("pinotConfiguration", new PinotConfiguration(config))
                .register(new AbstractBinder() {
                    @Override
                    protected void configure() {
                        bind(new BrokerRequestHandler(tables)).to(BrokerRequestHandler.class);
                        bind(new AccessControlFactory()).to(AccessControlFactory.class);
                    }
                });
        String url = "http://" + RestApi.HOST + ":" + RestApi.freePort();
        _servers.add(GrizzlyHttpServerFactory.createHttpServer(URI.create(url), application));
        return url;
    }

    private JsonNode send(String url, String body, String... headers) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url))
                .headers(ArrayUtils.addAll(headers, "Content-Type", "application/json"));
        return Json.parse(_client.send(
                        (body == null ? request : request.POST(HttpRequest.BodyPublishers.ofString(body))).build(),
                        HttpResponse.BodyHandlers.ofString())
                .body());
    }

    private JsonNode ask(String sql, String... headers) throws Exception {
        return send(_broker + "/query/sql", Json.write(Map.of("sql", sql)), headers);
    }

    /** The SQL that reaches Pinot. */
    private String passed(String sql, String... headers) throws Exception {
        JsonNode answer = ask(sql, headers);
        assertTrue(answer.has("got"), answer.toString());
        return Json.parse(answer.get("got").asText()).get("sql").asText();
    }

    private String refusal(String sql, String... headers) throws Exception {
        return ask(sql, headers).at("/exceptions/0/message").asText();
    }

    @DataProvider
    Object[] otherBodies() {
        return new Object[] {
            "{ \"sql\" : \"select  a from unconformed -- \\u00e9 é\", \"n\": 1.50 }",
            "{\"sql\":\"SELECT paths FROM unconformed\"}",
            "{\"sql\":\"SELECT a FROM absent_paths\"}",
            "{\"sql\":\"SELECT FROM paths WHERE\"}",
            "{\"sql\":\"SELECT " + "(".repeat(20_000) + "a FROM paths\"}",
            "{\"sql\":\"INSERT INTO paths FROM FILE 'a'\"}",
            "{\"sql\":\"" + PATH + "\",\"queryOptions\":\"conformPaths=false\"}",
            "{\"sql\":\"" + PATH + " ".repeat(4 << 20) + "\"}",
            "{\"sql\":[\"paths\"]}",
            "{\"sql\":\"paths",
            "[]",
            "",
        };
    }

    @Test(dataProvider = "otherBodies")
    public void whatIsNotOursPassesByteForByte(String body) throws Exception {
        assertTrue(send(_broker + "/query/sql", body).get("got").asText().equals(body));
    }

    @Test
    public void eachEndpointGetsTheFormOfItsEngine() throws Exception {
        String body = Json.write(Map.of("sql", "SELECT p.\"é+{x}&\" FROM paths p", "trace", true));
        assertFalse(passed(Json.parse(body).get("sql").asText()).contains("AS \"p\""));
        JsonNode staged = Json.parse(send(_broker + "/query", body).get("got").asText());
        assertTrue(
                staged.get("sql").asText().contains("\"p\".\"indexableExtras\"")
                        && staged.get("trace").asBoolean(),
                staged.toString());
        JsonNode both =
                Json.parse(send(_broker + "/query/compare", body).get("got").asText());
        assertEquals(
                both.get("sqlV1").asText(), passed(Json.parse(body).get("sql").asText()));
        assertEquals(both.get("sqlV2").asText(), staged.get("sql").asText());
        assertEquals(
                send(
                                _broker + "/query?sql="
                                        + URLEncoder.encode(
                                                Json.parse(body).get("sql").asText(), UTF_8),
                                null)
                        .get("got")
                        .asText(),
                staged.get("sql").asText());
        assertEquals(send(_broker + "/other", body).get("got").asText(), body);
    }

    @Test
    public void aQueryIsRewrittenOnceAndKeepsItsOptions() throws Exception {
        String once = passed(PATH);
        assertTrue(once.contains(REWRITTEN) && once.contains("\"enableNullHandling\" = 'true'"), once);
        assertEquals(passed(once), once);
        String got = send(
                        _broker + "/query/sql",
                        Json.write(Map.of("sql", PATH, "queryOptions", "enableNullHandling=false")))
                .get("got")
                .asText();
        assertTrue(got.contains("enableNullHandling=false") && !got.contains("'true'"), got);
    }

    @Test
    public void aTableIsFoundInItsDatabaseInAnyCase() throws Exception {
        String sql = PATH.replace("paths", "TWIN");
        assertFalse(passed(sql).contains("conformFits"));
        assertTrue(passed(sql).contains(REWRITTEN));
        for (String passed : List.of(
                passed(sql, "database", "prod"),
                passed(PATH.replace("paths", "prod.twin_OFFLINE")),
                passed("SET useMultistageEngine = true; SET database = 'prod'; " + sql))) {
            assertTrue(passed.contains("conformFits"), passed);
        }
        assertEquals(passed(PATH, "database", "prod"), PATH);
    }

    @Test
    public void aNewColumnIsSeen() throws Exception {
        add("growing", null, "'id':'INT'", true);
        String sql = PATH.replace("paths", "growing");
        assertFalse(passed(sql).contains("conformFits"));
        create(
                "/schemas",
                table("growing", "'id':'INT','db.ms':'LONG'").schema().toSingleLineJsonString(),
                null);
        await(() -> passed(sql).contains("conformFits"));
    }

    @Test
    public void aLogicalTableHasThePathsThatAllItsTablesShow() throws Exception {
        create("/schemas", table("both", "'id':'INT'").schema().toSingleLineJsonString(), null);
        create(
                "/logicalTables",
                Json.text("{'tableName':'both','brokerTenant':'DefaultTenant',"
                        + "'refOfflineTableName':'paths_OFFLINE',"
                        + "'physicalTableConfigMap':{'paths_OFFLINE':{},'wider_OFFLINE':{}}}"),
                null);
        await(() -> passed("SELECT id FROM \"both\" WHERE other = 1").contains(REWRITTEN));
        assertTrue(
                refusal("SELECT db.ms FROM \"both\"").startsWith("The table wider_OFFLINE stores 'db.ms' otherwise"));
    }

    @Test
    public void aCallerWhoMayNotReadLearnsNothing() throws Exception {
        String wrong = "SELECT a FROM paths x JOIN twin y ON x.id = y.id";
        assertEquals(
                refusal(wrong),
                "'a' could belong to x or y. Put the table's name or alias before it, as in \"x\".\"a\".");
        for (String caller : List.of("paths", "nobody")) {
            assertEquals(passed(wrong, "Authorization", caller, "Code", "180"), wrong);
            assertEquals(passed(PATH, "Authorization", caller, "Code", "180"), PATH);
        }
        String quoted =
                "SELECT id FROM unconformed WHERE IN_SUBQUERY(id, 'SELECT ID_SET(id) FROM paths WHERE a = 1') = 1";
        assertTrue(passed(quoted).contains(REWRITTEN));
        assertEquals(passed(quoted, "Authorization", "paths", "Code", "180"), quoted);
        // Pinot's answer to the query as it was written could be wrong.
        assertTrue(refusal(PATH, "Authorization", "paths").startsWith("pinot-conform left this query as it was"));
    }

    @Test
    public void anAnswerGetsTheTypeOfItsValues() throws Exception {
        assertEquals(
                (Object) ask("SELECT MAX(a) FROM paths").get("resultTable"),
                Json.of("{'dataSchema':{'columnDataTypes':['LONG']},'rows':[[9007199254740993]]}"));
        assertTrue(ask("SET conformNotes = true; " + PATH)
                .at("/conformNotes/absent/db.ms")
                .asText()
                .contains("IS NOT NULL"));
    }

    @Test
    public void itStandsAsideIfItIsOffOrCannotStart() throws Exception {
        String body = Json.write(Map.of("sql", PATH));
        for (String broker : List.of(
                broker(Map.of("pinot.conform.paths.enabled", "false"), _controller.tableCache()),
                broker(Map.of(), null))) {
            assertEquals(send(broker + "/query/sql", body).get("got").asText(), body);
        }
    }

    @Test
    public void theConsoleHasTheFilterToo() throws Exception {
        Function<String, String> error =
                Failable.asFunction(sql -> send(_controller.api().url("/sql"), Json.write(Map.of("sql", sql)))
                        .at("/exceptions/0/message")
                        .asText());
        assertEquals(error.apply("SELECT a, COUNT(*) FROM paths"), "'a' must be in GROUP BY, or inside an aggregate.");
        assertTrue(error.apply("SELECT p.a FROM paths p").contains("No online broker"));
    }

    @Test
    public void theRewriterServesParsedQueriesAndKeepsRowFilters() throws Exception {
        QueryRewriterFactory.init(PathQueryRewriter.class.getName());
        try {
            for (Thread thread : ThreadUtils.findThreadsByName("pinot-conform-row-security")) {
                thread.join();
            }
            PinotQuery query = CalciteSqlParser.compileToPinotQuery(PATH);
            assertTrue(query.toString().contains("operator:conformtest"));
            assertEquals(
                    CalciteSqlParser.compileToPinotQuery(passed(PATH)).getFilterExpression(),
                    query.getFilterExpression());
            for (String table : List.of("unconformed", "twin")) {
                assertFalse(CalciteSqlParser.compileToPinotQuery(PATH.replace("paths", table))
                        .toString()
                        .contains("operator:conform"));
            }
            String own = query.getFilterExpression().toString();
            // As the broker does, once it knows the user.
            query.setQueryOptions(new HashMap<>(Map.of(RlsUtils.buildRlsFilterKey("paths"), "id = 4711")));
            CalciteSqlParser.queryRewrite(query, RlsFiltersRewriter.class);
            assertEquals(StringUtils.countMatches(query.getFilterExpression().toString(), "4711"), 1);
            assertTrue(query.getFilterExpression().toString().contains(own));
        } finally {
            QueryRewriterFactory.init(null);
        }
    }
}
