package io.pinotconform.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.pinotconform.cli.CommandTestBase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** What {@code query} sends to a broker, and what it makes of the answers. */
public class QueryBrokerTest extends CommandTestBase {
    private static final String ROWS =
            "'resultTable':{'dataSchema':{'columnNames':['n','t']},'rows':[[9007199254740993,['a']],[null,null]]}";
    private static final String PATHS =
            "{'resultTable':{'dataSchema':{'columnNames':['p','c']},'rows':[['a',9],['rare',1],[null,1]]}}";
    private static final String PATH_QUERY = "SELECT db.ms FROM logs";

    private HttpServer _server;
    private String _url;
    private volatile String _answer;
    private volatile JsonNode _request;
    private final List<String> _sent = new CopyOnWriteArrayList<>();
    private volatile String _database;

    @BeforeClass
    public void start() throws IOException {
        _server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        _server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            if (path.equals("/query/sql")) {
                _request = JSON.readTree(exchange.getRequestBody());
                _sent.add(_request.get("sql").asText());
                _database = exchange.getRequestHeaders().getFirst("database");
            }
            byte[] body = (switch (path) {
                        case "/query/sql" ->
                            (_request.toString().contains("$paths") ? PATHS : _answer).replace('\'', '"');
                        case "/tables/logs" ->
                            "{\"REALTIME\":" + Files.readString(EXAMPLES.resolve("realtime-table.json")) + "}";
                        case "/tables/logs/schema" -> Files.readString(SCHEMA);
                        default -> "{}";
                    })
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        _server.start();
        _url = "http://127.0.0.1:" + _server.getAddress().getPort();
    }

    @AfterClass
    public void stop() {
        _server.stop(0);
    }

    @Test
    public void withoutADefinitionStandardInputGoesAsItIs() {
        _answer = "{" + ROWS + ",'exceptions':[]}";
        InputStream original = System.in;
        System.setIn(new ByteArrayInputStream((PATH_QUERY + ";\n").getBytes(UTF_8)));
        try {
            assertEquals(
                    run("query", "--broker", _url, "--format=json"),
                    new Outcome(0, "{\"n\":9007199254740993,\"t\":[\"a\"]}\n{\"n\":null,\"t\":null}\n", ""));
        } finally {
            System.setIn(original);
        }
        assertEquals(_request.get("sql").asText(), PATH_QUERY);
        assertEquals(
                _request.get("queryOptions").asText(),
                "enableNullHandling=true;serverReturnFinalResult=false;conformNotes=true");
    }

    @Test
    public void withAControllerTheExplainedSqlIsSent() {
        _answer = "{" + ROWS + "}";
        _sent.clear();
        run("query", "--broker", _url, "--controller", _url, PATH_QUERY).succeeds();
        String sent = _sent.get(0);
        assertTrue(sent.contains("indexableExtras"), sent);
        assertEquals(run("query", "--controller", _url, "--explain", PATH_QUERY).out(), sent + ";\n");
        run("query", "--broker", _url, "--controller", _url, "SELECT a FROM other")
                .exits(1, "has no table other");
    }

    @DataProvider
    public Object[][] databases() {
        return new Object[][] {
            {"SELECT user.name FROM logs", null},
            {"not SQL", null},
            {"SELECT a FROM prod.logs", "prod"},
            {"SELECT a FROM \"prod.logs\"", "prod"},
            {"SET database = 'prod'; SELECT a FROM logs", "prod"},
            {"WITH w AS (SELECT a FROM prod.logs) SELECT w.a FROM w", "prod"},
            {"SELECT l.a FROM prod.logs l JOIN prod.users u ON l.a = u.a", "prod"},
        };
    }

    @Test(dataProvider = "databases")
    public void theBrokerIsToldTheDatabase(String sql, String database) {
        _answer = "{" + ROWS + "}";
        run("query", "--broker", _url, sql).succeeds();
        assertEquals(_database, database);
    }

    @Test
    public void pathsFollowTheTableOfTheDatabaseThatIsSet() {
        run("query", "--controller", _url, "--explain", "SET database = 'prod'", PATH_QUERY)
                .exits(1, "has no table prod.logs");
    }

    @Test
    public void aJoinGoesToTheMultiStageEngine() {
        _answer = "{" + ROWS + "}";
        String join = "SELECT a.ts FROM logs a JOIN logs b ON a.ts = b.ts";
        run("query", "--broker", _url, "--controller", _url, join).succeeds();
        assertTrue(_request.get("sql").asText().contains("SET \"useMultistageEngine\" = 'true'"));
    }

    @Test
    public void withADefinitionAStringColumnUsedAsNumbersGetsAWarning() {
        _answer = "{'resultTable':{'dataSchema':{'columnNames':['level']},'rows':[['9'],['10']]}}";

        run("query", "--broker", _url, "--controller", _url, "SELECT level FROM logs ORDER BY level")
                .succeeds("level holds numbers");
    }

    @Test
    public void aPathThatNoRowHasGetsAWarning() {
        _answer = "{'resultTable':{'dataSchema':{'columnNames':['db.ms']},'rows':[]}}";
        run("query", "--broker", _url, "--controller", _url, PATH_QUERY).succeeds("no row has a value at 'db.ms'");
    }

    @Test
    public void describeListsThePathsOfAllRows() {
        _answer = "{'resultTable':{'dataSchema':{'columnNames':['i','u']},'rows':[['{\\'a\\':true}',null]]}}";
        assertTrue(run("query", "--broker", _url, "--schema", SCHEMA, "--table", TABLE, "DESCRIBE", "--format=csv")
                .succeeds()
                .lines()
                .containsAll(List.of("a,path,boolean,indexableExtras", "rare,path,,")));
        assertEquals(
                run("query", "--broker", _url, "DESCRIBE logs", "--format=csv")
                        .succeeds("--controller")
                        .lines(),
                List.of("name,kind,type,storedIn", "a,path,,", "rare,path,,"));
    }

    @DataProvider
    public Object[][] incomplete() {
        return new Object[][] {
            {ROWS + ",'exceptions':[{'errorCode':305,'message':'1 segment unavailable'}]", 1, "1 segment unavailable"},
            {"'exceptions':[{'errorCode':710,'message':'Unknown columnName'}]", 1, "add --controller"},
            {ROWS + ",'numServersQueried':3,'numServersResponded':2", 1, "only 2 of 3 servers"},
            {ROWS + ",'numGroupsLimitReached':true", 0, "numGroupsLimit"},
            {ROWS + ",'partialResult':true", 0, "partial"},
            {"'exceptions':[]", 0, "no result"},
            {"", 1, "did not answer as a Pinot broker"},
        };
    }

    @Test(dataProvider = "incomplete")
    public void anIncompleteAnswerIsNeverSilent(String members, int code, String message) {
        _answer = "{" + members + "}";
        run("query", "--broker", _url, PATH_QUERY).exits(code, message);
    }

    @Test
    public void optionsThatDoNotFitAreAWrongCall() {
        run("query").exits(2, "DIR");
        run("query", "--controller", _url, PATH_QUERY).exits(2, "go with --broker");
        run("query", "--broker", _url, "--explain", PATH_QUERY).exits(2, "To rewrite paths");
        run("query", "--broker", _url, "--schema", SCHEMA, PATH_QUERY).exits(2, "To rewrite paths");
        run("query", "--broker", _url + "?token=1", PATH_QUERY).exits(2, "--broker takes a URL");
    }
}
