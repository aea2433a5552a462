package io.pinotconform.cli;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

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
                        file("b", "{\"level\":\"b\",\"message\":\"\\u001b[2J\\n\",\"order\":{\"sku\":\"MUG\"}}"))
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
            {"SELECT nope(level) FROM logs", "nope"},
            {"SELECT level FROM logs WHERE TEXT_MATCH(level, 'a')", "level"},
            {"SELECT SUM(level) FROM logs", "The query failed"},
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
