package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class QueryCommandTest extends CommandTestBase {
    private Path _table;

    @BeforeClass
    public void loadTwoSegments() throws IOException {
        createScratch();
        _table = Files.createTempDirectory("cli-query");
        _out = _table;
        load(
                        file(
                                "a",
                                "{\"level\":\"a\",\"message\":\"disk full\","
                                        + "\"http\":{\"status\":500},\"tags\":[\"x\",\"y\"]}"),
                        file(
                                "b",
                                "{\"level\":\"b\",\"message\":\"\\u001b[2J\\n\",\"order\":{\"sku\":\"MUG\"},"
                                        + "\"Service\":\"own\",\"cart\":[{\"qty\":2,\"note\":null}],\"caf\\u00e9\":1}"))
                .succeeds();
        removeScratch();
    }

    @AfterClass
    public void removeTable() throws IOException {
        FileUtils.deleteDirectory(_table.toFile());
    }

    @DataProvider
    public Object[][] answers() {
        return new Object[][] {
            {"SELECT COUNT(*) AS n FROM logs;", "{\"n\":2}"},
            {"SELECT level FROM logs WHERE TEXT_MATCH(message, 'disk')", "{\"level\":\"a\"}"},
            {"SELECT level FROM logs WHERE JSON_MATCH(indexableExtras, '\"$.order.sku\"=''MUG''')", "{\"level\":\"b\"}"
            },
            {"SELECT http.status FROM logs ORDER BY level", "{\"http.status\":500}\n{\"http.status\":null}"},
            {"SELECT level FROM logs WHERE \"http.status\" IS NULL", "{\"level\":\"b\"}"},
            {"SELECT tags FROM logs WHERE tags = 'y'", "{\"tags\":[\"x\",\"y\"]}"},
            {"SELECT logs.LEVEL FROM LOGS_OFFLINE WHERE Level = 'a'", "{\"level\":\"a\"}"},
            {
                "SELECT LEVEL l, COUNT(*) n FROM logs GROUP BY l HAVING n > 0 ORDER BY l DESC LIMIT 1",
                "{\"l\":\"b\",\"n\":1}"
            },
            {"SELECT \"order.sku\" FROM logs WHERE cart.qty > 1", "{\"order.sku\":\"MUG\"}"},
            {"SELECT Service FROM logs WHERE level = 'b'", "{\"Service\":\"own\"}"},
            {"SELECT COUNT(cart.note) n, SUM(\"caf\u00e9\") s FROM logs", "{\"n\":0,\"s\":1.0}"},
            {"SELECT http FROM logs WHERE level = 'b'", "{\"http\":null}"},
            {"SELECT tags t, COUNT(*) n FROM logs WHERE level = 'b' GROUP BY t", "{\"t\":null,\"n\":1}"},
            {"SELECT DISTINCT tags FROM logs WHERE level = 'b'", "{\"tags\":null}"},
            {"SELECT service FROM logs LIMIT 1; SET enableNullHandling=false", "{\"service\":\"null\"}"},
            {
                "SELECT ';' a FROM logs LIMIT 1; -- it's; two\nSELECT /* ; */ 1 \"b;\" FROM logs LIMIT 1",
                "{\"a\":\";\"}\n{\"b;\":1}"
            },
            {"SELECT COUNT(DISTINCT $segmentName) n FROM logs", "{\"n\":2}"},
            {"SET enableNullHandling=false; SELECT service FROM logs LIMIT 1", "{\"service\":\"null\"}"},
        };
    }

    @Test(dataProvider = "answers")
    public void answersOverAllSegments(String sql, String expected) {
        assertEquals(run("query", _table, sql, "--format", "json"), new Outcome(0, expected + "\n", ""));
    }

    @DataProvider
    public Object[][] errors() {
        return new Object[][] {
            {"SELEC 1", "not valid"},
            {"", "not valid"},
            {"SELECT 1", "FROM logs"},
            {"SELECT nope FROM logs", "Unknown column 'nope'"},
            {"SELECT level FROM logs ORDER BY nope", "Unknown column 'nope'"},
            {"SELECT level FROM other", "Unknown table 'other'. The table here is logs"},
            {"SELECT a.level FROM logs a JOIN logs b ON a.level = b.level", "no join"},
            {"SELECT cart.qyt FROM logs", "no row has that path. The nearest name is \"cart.qty\""},
            {"SELECT sku FROM logs", "The nearest name is \"order.sku\""},
            {"SELECT levle FROM logs", "The nearest name is \"level\""},
            {"SELECT cart.qty, COUNT(*) FROM logs", "must be in GROUP BY"},
            {"SELECT level FROM (SELECT level FROM logs) l", "no subquery"},
            {"SELECT level FROM logs WHERE level IN (SELECT level FROM logs)", "no subquery"},
            {"SELECT level FROM logs UNION ALL SELECT level FROM logs", "no UNION"},
            {"SELECT RANK() OVER (ORDER BY ts) FROM logs", "no window function"},
            {"WITH l AS (SELECT level FROM logs) SELECT level FROM l ORDER BY level", "no WITH clause"},
            {"SELECT level FROM logs QUALIFY level = 'a'", "no QUALIFY clause"},
            {"SELECT level, COUNT(*) FROM logs GROUP BY ROLLUP(level)", "no ROLLUP"},
            {"DELETE FROM logs", "no statement other than SELECT"},
            {"DESCRIBE other", "Unknown table 'other'"},
            {"SELECT nope(level) FROM logs", "nope"},
            {"SELECT level FROM logs WHERE TEXT_MATCH(level, 'a')", "level"},
            {"SELECT PERCENTILE(level, 900) FROM logs", "The query failed"},
        };
    }

    @Test(dataProvider = "errors")
    public void aWrongQueryFails(String sql, String message) {
        Outcome outcome = run("query", _table, sql).exits(1, message);
        assertEquals(outcome.out(), "");
        assertTrue(outcome.err().lines().count() <= 3, outcome.err());
    }

    @Test
    public void starIsThePhysicalColumnsInNameOrder() {
        assertEquals(
                run("query", _table, "SELECT * FROM logs", "--format=CSV")
                        .lines()
                        .get(0),
                "durationMs,http.method,http.status,indexableExtras,level,message,"
                        + "service,tags,ts,unindexableExtras,userId");
    }

    @Test
    public void theDefaultFormatIsASafeTable() {
        assertEquals(
                run("query", _table, "SELECT message, service FROM logs ORDER BY level")
                        .lines(),
                List.of("message      service", "-----------  -------", "disk full    NULL", "\\u001b[2J\\n  NULL"));
    }

    @Test
    public void aSetCountsForOneStatementAndTheFirstFailureEndsTheRun() {
        String sql = "SELECT service FROM logs LIMIT 1";
        assertEquals(
                run("query", _table, "SET enableNullHandling=false", sql, sql, "SELEC", sql, "--format=json")
                        .exits(1, "Statement 3: The SQL is not valid")
                        .lines(),
                List.of("{\"service\":\"null\"}", "{\"service\":null}"));
    }

    @Test
    public void describeListsColumnsAndPaths() {
        List<String> lines = run("query", _table, "describe logs;", "--format=csv")
                .succeeds()
                .lines();
        for (String line : List.of(
                "name,kind,type,storedIn",
                "tags,column,STRING[],tags",
                "user.id,path,LONG,userId",
                "cart,path,array,indexableExtras",
                "cart.qty,path,number,indexableExtras")) {
            assertTrue(lines.contains(line), line + " is not in " + lines);
        }
    }

    @Test
    public void theExplainedSqlGivesTheSameAnswer() {
        String sql = "SELECT SUM(cart.qty), MAX(\"caf\u00e9\") FROM logs WHERE \"order.sku\" = 'MUG'";
        String plain = run("query", _table, sql, "--explain").succeeds().out();
        assertTrue(plain.contains("enableNullHandling") && plain.contains("indexableExtras"), plain);
        assertEquals(run("query", _table, plain).succeeds(), run("query", _table, sql));
        assertEquals(
                run("query", "--schema", SCHEMA, "--table", TABLE, "--explain", sql)
                        .succeeds()
                        .out(),
                plain);
    }

    @Test
    public void theTextNullIsNoMissingMultiValueCell() throws IOException {
        load(file("a", "{\"tags\":[\"null\"]}", "{}", "{}")).succeeds();
        assertEquals(
                run("query", _out, "SELECT tags, COUNT(*) n FROM logs GROUP BY tags ORDER BY n", "--format=json")
                        .lines(),
                List.of("{\"tags\":\"null\",\"n\":1}", "{\"tags\":null,\"n\":2}"));
    }

    @Test
    public void gapfillKeepsItsSubquery() throws IOException {
        load(file("a", "{\"user\":{\"id\":60000},\"level\":\"a\",\"durationMs\":5}"))
                .succeeds();
        String sql = "SELECT t, SUM(n) s FROM (SELECT GAPFILL(userId, '1:MILLISECONDS:EPOCH', '60000', '180000',"
                + " '1:MINUTES', FILL(n, 'FILL_PREVIOUS_VALUE'), TIMESERIESON(level)) t,"
                + " level, durationMs n FROM logs LIMIT 100) GROUP BY t LIMIT 100";
        assertEquals(
                run("query", _out, sql, "--format=csv").succeeds().lines(), List.of("t,s", "60000,5.0", "120000,5.0"));
    }

    @Test
    public void explainShowsTheIndex() {
        assertTrue(run("query", _table, "EXPLAIN PLAN FOR SELECT level FROM logs WHERE TEXT_MATCH(message, 'disk')")
                .succeeds()
                .out()
                .contains("FILTER_TEXT_INDEX"));
    }

    @Test
    public void saysWhenADefaultCutTheResult() {
        load(LOG).succeeds();
        assertEquals(
                run("query", _out, "SELECT ts FROM logs", "--format=json")
                        .succeeds("LIMIT 10")
                        .lines()
                        .size(),
                10);
        assertEquals(
                run("query", _out, "SELECT ts FROM logs LIMIT 10").succeeds().err(), "");
        assertEquals(
                run("query", _out, "SELECT ts FROM logs WHERE $docId < 10")
                        .succeeds()
                        .err(),
                "");
        run("query", _out, "SET numGroupsLimit=2; SELECT ts, COUNT(*) FROM logs GROUP BY ts")
                .succeeds("numGroupsLimit");
    }

    @Test
    public void aFolderWithoutATableFails() {
        run("query", _scratch, "SELECT 1").exits(1, "has no manifest.json");
        run("restore", _out).exits(1, "does not exist");
    }
}
