package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.testng.annotations.Test;

public class NotesAndPagesTest extends CommandTestBase {
    private Outcome load(Stream<String> singleQuoted, String options) throws IOException {
        Path log = file(
                "log.jsonl", singleQuoted.map(line -> line.replace('\'', '"')).toArray(String[]::new));
        return run(Stream.concat(Stream.of("load", log, "--out", _out), Stream.of(options.split(" ")))
                        .toArray())
                .succeeds();
    }

    private String page(String name) throws IOException {
        return StringEscapeUtils.unescapeHtml4(Files.readString(_out.resolve(name)));
    }

    @Test
    public void aStringColumnThatIsUsedAsNumbersGetsAWarning() throws IOException {
        Path log = file("log.csv", "a b,code,name,n", "9.1,007,x,1", "12.5,010,y,2");
        run("load", log, "--out", _out, "--column", "a b:STRING").succeeds();
        Map<String, String> warnings = Map.of(
                "SELECT MAX(a_b) FROM logs WHERE \"a b\" > 10 AND code IN (7, 8)", "",
                "SELECT a_b AS x FROM logs ORDER BY x DESC", "a_b holds numbers",
                "SELECT a_b FROM logs GROUP BY 1 ORDER BY 1", "a_b holds numbers",
                "SELECT n FROM logs WHERE a_b > '10' AND n > 0 ORDER BY name, code", "",
                "SELECT n FROM logs WHERE CAST(a_b AS DOUBLE) > 10", "",
                "SELECT n AS a_b FROM logs ORDER BY a_b", "");
        warnings.forEach((sql, warning) -> {
            Outcome outcome = run("query", _out, sql).succeeds(warning);
            assertEquals(outcome.err().contains("warning"), !warning.isEmpty(), sql);
        });
    }

    @Test
    public void aQuerySaysHowManyValuesAColumnCannotShow() throws IOException {
        run("load", file("first", "{\"n\":1}"), "--out", _out).succeeds();
        run("load", file("later", "{\"n\":\"slow\"}", "{\"n\":2.5}", "{}"), "--out", _out)
                .succeeds();
        run("query", _out, "SELECT n FROM logs").succeeds("the column n is NULL for 2 values");
        assertEquals(run("query", _out, "SELECT SUM(n) FROM logs").succeeds().err(), "");
    }

    @Test
    public void theReportShowsMisfitsUntilAScrub() throws IOException {
        load(
                Stream.of(
                        "{'n':1,'m':1,'token':1}",
                        "{'n':'<b>slow','m':{'pin':'hush'},'token':'hush'}",
                        "{'n':['x',{'password':'hush'}],'m':'hush@example.com'}",
                        "{'n':'password=hush','m':NaN}",
                        "{'n':'fourth'}"),
                "--column n:LONG --column m:LONG --column token:LONG --drop m.pin");
        String page = page("report.html");
        for (String fact :
                List.of("\"<b>slow\"", "log.jsonl, line 2", "[\"x\", {…}]", "(hidden)", "repaired 1 record")) {
            assertTrue(page.contains(fact), fact);
        }
        assertFalse(page.contains("hush") || page.contains("fourth"), page);
        assertFalse(Files.readString(_out.resolve("report.html")).contains("<b>slow"));
        assertFalse(page("report.json").contains("slow"));

        run("rewrite", _out).succeeds("Deleted " + _out.resolve("report.html"));
        assertTrue(Files.exists(_out.resolve("report.json")));
    }

    @Test
    public void aRedactedValueIsNotShownAsAMisfit() throws IOException {
        load(Stream.of("{'n':1}"), "--name logs");
        Path table = edited(
                _out.resolve("table.json"),
                json -> json.withObject("/ingestionConfig/enrichmentConfigs/0/properties")
                        .putArray("patternsToRedact")
                        .add("hu.h"));
        run("rewrite", _out, "--table", table).succeeds();
        load(Stream.of("{'n':'a hush'}"), "--max-rejects 0");
        assertTrue(page("report.html").contains("\"a [redacted]\""));
    }

    @Test
    public void theProfileShowsTopValuesAndRanges() throws IOException {
        load(
                IntStream.range(0, 200)
                        .mapToObj(i -> "{'ts':'2024-03-%02dT10:00:00Z','level':'%s','n':%d,'id':%d,'otp':%d}"
                                .formatted(
                                        1 + i % 28,
                                        i % 4 == 0 ? "WARN" : "INFO",
                                        i - 5,
                                        9_007_199_254_740_992_000L + i,
                                        424_242 + i % 2)),
                "--name logs");
        String page = page("profile.html");
        for (String fact : List.of(
                "[\"INFO (75%)\",\"WARN (25%)\"]",
                "-5 to 194",
                "9007199254740992000 to 9007199254740992199",
                "2024-03-01T10:00:00Z to 2024-03-28T10:00:00Z")) {
            assertTrue(page.contains(fact), fact + " in " + page);
        }
        assertFalse(page.contains("42424"));

        run("restore", _out, "--out", _scratch.resolve("a.CSV")).succeeds("is written as json", "--format csv");
        run("query", _out, "SELECT COUNT(*) FROM logs", "-o", _scratch.resolve("a.parquet"))
                .succeeds("is written as table");
        assertEquals(
                run("restore", _out, "--out", _scratch.resolve("a.jsonl"))
                        .succeeds()
                        .err(),
                "");
    }
}
