package io.pinotconform.cli.command;

import static io.pinotconform.cli.CommandTestBase.JSON;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Logs as programs write them, loaded with no schema. */
public class LogFilesTest extends CommandTestBase {
    private static final Path INPUTS = Path.of("src/test/resources/logs");

    private static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    private String answer(String sql) {
        return String.join(
                " ",
                run("query", _out, sql, "--format", "csv").succeeds().lines().stream()
                        .skip(1)
                        .toList());
    }

    @DataProvider
    Object[][] logs() {
        return new Object[][] {
            {"pino-and-text.log", "3 lines", "SELECT COUNT(*) FROM logs WHERE level = 30 OR message LIKE '%cart%'", "9"
            },
            {
                "syslog-json.log",
                "8 lines",
                "SELECT SUM(ms) FROM logs WHERE _prefix LIKE '%web1%' AND level = 'info'",
                "240.0"
            },
            {"logfmt.log", "8 lines", "SELECT SUM(ms) FROM logs WHERE ts >= '2024-03-01T09:06:00Z'", "130.0"},
        };
    }

    @Test(dataProvider = "logs")
    public void eachLineIsARecordAndComesBack(String name, String note, String sql, String rows) throws IOException {
        run("load", INPUTS.resolve(name), "--out", _out).succeeds("Chose textLines", "a record of " + note);
        assertEquals(answer(sql), rows);
        List<String> lines = Files.readAllLines(INPUTS.resolve(name)).stream()
                .map(LogFilesTest::comparable)
                .toList();
        assertEquals(restored().stream().map(LogFilesTest::comparable).toList(), lines);
        List<String> records = new ArrayList<>();
        for (String row : run("query", _out, "SELECT \"$record\" AS r FROM logs LIMIT 99", "--format", "json")
                .lines()) {
            records.add(comparable(JSON.readTree(row).get("r").asText()));
        }
        assertEquals(records, lines);
    }

    private static String comparable(String line) {
        int object = line.indexOf('{');
        return object < 0
                ? line
                : line.substring(0, object) + Uncheck.get(() -> JSON.readValue(line.substring(object), TreeMap.class));
    }

    @Test
    public void aLineKeepsTheFieldsOfItsFolder() throws IOException {
        Files.createDirectories(_scratch.resolve("in/region=us"));
        file("in/region=us/a.log", "started", "region=eu n=1");
        run("load", _scratch.resolve("in"), "--out", _out).succeeds();
        assertEquals(answer("SELECT region FROM logs"), "us eu");
        run(
                        "rewrite",
                        _out,
                        "--table",
                        edited(
                                _out.resolve("table.json"),
                                table -> table.withObject("/ingestionConfig/enrichmentConfigs/0/properties")
                                        .putArray("patternsToRedact")
                                        .add("start")))
                .succeeds();
        assertEquals(restored(), List.of("{\"\\" + "u0024line\":\"[redacted]ed\",\"region\":\"us\"}", "region=eu n=1"));
    }

    @Test
    public void aTableWithoutTheOptionNamesIt() throws IOException {
        load(file("a.log", "{\"ts\":1709283600000}", "TypeError: oops")).exits(1, "\"textLines\": true");
    }

    @Test
    public void aLineAfterTheSampleIsTakenToo() throws IOException {
        Path log = file("a.log", "{\"n\":1}", "{\"n\":2}", "TypeError: oops");
        assertTrue(run("suggest", log, "--sample", 1, "--name", "logs", "--out", _out)
                .succeeds()
                .out()
                .contains("textLines"));
    }

    @DataProvider
    Object[][] tables() {
        return new Object[][] {
            {"a.log", "name size state|a 1 up|b - down|c 20 up"},
            {"a.csv", "name size state|a 1 up|b - down|c 20 up"},
            {"a.txt", "NAME    SIZE   STATE|  a        1   up  |\"b  c\"     -   down||c   20\tup"},
            {
                "a.log",
                "#Software: IIS|#Fields: name size state|a 1 up|b - down|#Date: 2024-03-01|#Fields: name size"
                        + " state|c 20 up"
            },
            {"a.txt", "  size name state|     1 a up|     - b down|    20 c up"},
            {"a.txt", "name;size;state|a b;1;up|b;;down|c;20;up"},
        };
    }

    @Test(dataProvider = "tables")
    public void aTableIsKnownByItsHeader(String name, String lines) throws IOException {
        run("load", file(name, lines.split("\\|")), "--out", _out).succeeds();
        assertEquals(answer("SELECT COUNT(*), SUM(\"size\") FILTER (WHERE state = 'up') FROM logs"), "3,21.0");
    }

    @Test
    public void aRowIsNeverTakenForAHeaderInSilence() throws IOException {
        run("load", file("a.log", "#Fields: a b", "1 2", "#Fields: b a", "3 4"), "--out", _out)
                .exits(1, "other fields");
        run("load", file("a.csv", "2024-03-01 09:00:00 CET,a", "2024-03-01 09:00:01 CET,b"), "--out", _out)
                .exits(1, "no header", "--header");
        run("load", file("b.csv", "name,2023,2024", "a,1,2"), "--out", _out)
                .succeeds("Line 1 was taken for the header");
    }

    @Test
    public void aDateInAnotherFormIsNamedAndALineThatBeginsWithOneIsNot() throws IOException {
        List<String> rows = new ArrayList<>(List.of("shipped,note", "03/04/2024,x"));
        IntStream.range(1, 10).forEach(day -> rows.add("2024-03-0" + day + ",2024-03-01 09:00:00 INFO app started"));
        Outcome load = run("load", file("a.csv", rows.toArray(String[]::new)), "--out", _out)
                .succeeds("'shipped' are written in several forms", "dateFormats");
        assertFalse(load.err().contains("'note'"), load.err());
    }

    @Test
    public void sentencesOfOneLengthAreNoTable() throws IOException {
        List<String> lines = List.of("starting the server", "listening on 8080", "ready for work", "shutting down now");
        run("load", file("a.log", lines.toArray(String[]::new)), "--out", _out).succeeds();
        assertEquals(restored(), lines);
    }

    @Test
    public void otlpFallsBackOnTheObservedTime() throws IOException {
        Path log = file(
                "a.jsonl",
                json("{'observedTimeUnixNano':'1709283601000000000'}"),
                json("{'timeUnixNano':'0','observedTimeUnixNano':'1709283602000000000'}"),
                json("{'timeUnixNano':'1709283603000000000','observedTimeUnixNano':'1709283609000000000'}"));
        run("load", log, "--out", _out).succeeds();
        assertEquals(
                JSON.readTree(_out.resolve("table.json").toFile())
                        .at("/segmentsConfig/timeColumnName")
                        .asText(),
                "eventTime");
        assertEquals(answer("SELECT second(eventTime) FROM logs"), "1 2 3");
        assertEquals(
                restored().stream().map(LogFilesTest::comparable).toList(),
                Files.readAllLines(log).stream().map(LogFilesTest::comparable).toList());
    }

    @Test
    public void aZoneOfSeveralMeaningsIsReadOnceTheOptionSaysWhich() throws IOException {
        Path log = file("a.jsonl", json("{'ts':'2024-11-03 01:30:00 CDT'}"), json("{'ts':'2024-11-03 01:30:00 CST'}"));
        run("suggest", log, "--name", "logs", "--out", _scratch).succeeds("the zone CST", "\"zone\"");
        loadWith(
                        edited(
                                _scratch.resolve("schema.json"),
                                schema -> ((ObjectNode) schema.at("/dimensionFieldSpecs/2"))
                                        .put("dataType", "TIMESTAMP")),
                        edited(
                                _scratch.resolve("table.json"),
                                table -> table.withObject(
                                                "/ingestionConfig/enrichmentConfigs/0/properties/dateFormats/ts")
                                        .put("zone", "America/Chicago")),
                        log)
                .succeeds();
        assertEquals(answer("SELECT hour(ts) FROM logs"), "6 7");
    }

    @Test
    public void serialDatesAreNamed() throws IOException {
        Outcome load = run(
                        "load",
                        file("a.csv", "Order Date,amount,shipped", "45352,45352,45354", "45353.5,45360,45355"),
                        "--out",
                        _out)
                .succeeds("'Order Date' look like Excel's serial dates", "'shipped' look like");
        assertFalse(load.err().contains("'amount'"));
    }

    @Test
    public void aVendorsFieldsLeaveRoomForWhatPeopleAskFor() throws IOException {
        String[] entries = IntStream.range(0, 30)
                .mapToObj(n -> IntStream.range(0, 60)
                        .mapToObj(field -> "'_"
                                + (field < 3 ? List.of("host", "url", "status").get(field) : "metric" + field) + "':"
                                + (n + field))
                        .collect(Collectors.joining(
                                ",",
                                "{",
                                ",'time':" + n + ".5,'response':{'status':" + (200 + n % 3) + ",'z':{'_paid':'1.234,5"
                                        + n + "'}}}")))
                .map(LogFilesTest::json)
                .toArray(String[]::new);
        run("load", file("a.jsonl", entries), "--out", _out).succeeds();
        List<String> columns =
                JSON.readTree(_out.resolve("schema.json").toFile()).findValuesAsText("name");
        // Twenty, one that needs its number format, and the extras.
        assertEquals(columns.size(), 23);
        assertTrue(columns.containsAll(List.of("time", "response.status", "response.z._paid")), columns.toString());
        run("drift", _out, "--fail-on", "new").succeeds();
    }
}
