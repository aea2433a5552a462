package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.folder.TableFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.testng.SkipException;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class SuggestCommandTest extends CommandTestBase {
    private Path log(int records, IntFunction<String> singleQuoted) throws IOException {
        return file(
                "log.jsonl",
                IntStream.range(0, records)
                        .mapToObj(i -> singleQuoted.apply(i).replace('\'', '"'))
                        .toArray(String[]::new));
    }

    /** Whatever is suggested must pass {@code check} without a finding, unless it derives a column. */
    private Outcome suggest(Path input, Object... more) {
        Outcome outcome = run(Stream.concat(
                                Stream.of("suggest", input, "--name", "logs", "--out", _scratch), Stream.of(more))
                        .toArray())
                .succeeds();
        Outcome check = run(
                        "check", "--schema", _scratch.resolve("schema.json"), "--table", _scratch.resolve("table.json"))
                .succeeds();
        assertFalse(check.out().contains("warning:") && !outcome.out().contains("ingestionTime"), check.out());
        return outcome;
    }

    private JsonNode written(String name) throws IOException {
        return JSON.readTree(_scratch.resolve(name).toFile());
    }

    private List<String> columns() throws IOException {
        return written("schema.json")
                .get("dimensionFieldSpecs")
                .valueStream()
                .skip(2)
                .map(field -> field.get("name").asText() + " "
                        + field.get("dataType").asText() + (field.has("singleValueField") ? "[]" : ""))
                .toList();
    }

    private void assertLoadsWhole(Path input) throws IOException {
        loadWith(_scratch.resolve("schema.json"), _scratch.resolve("table.json"), input)
                .succeeds();
        assertRestored(input);
    }

    private void assertRestored(Path input) throws IOException {
        new QuickstartCommand(new Console(Writer.nullWriter(), new PrintWriter(Writer.nullWriter())))
                .verify(Files.readAllLines(input), TableFolder.open(_out));
    }

    @Test
    public void realLogsLoadWholeIntoTheirSuggestedTables() throws IOException {
        String data = System.getProperty("conform.data");
        if (data == null) {
            throw new SkipException("Set -Dconform.data to the folder of real logs");
        }
        try (Stream<Path> files = Files.list(Path.of(data))) {
            List<Path> logs =
                    files.filter(file -> file.toString().endsWith(".jsonl")).toList();
            assertFalse(logs.isEmpty());
            for (Path log : logs) {
                _out = _scratch.resolve(log.getFileName());
                suggest(log);
                assertLoadsWhole(log);
            }
        }
    }

    @Test
    public void columnsAreTheWellFilledPathsOfStableType() throws IOException {
        Path log = log(
                200,
                i -> ("{'big':%s,'exact':0.1234567890123456789,'flag':true,'list':[1,%d],'mixed':%s,'ms':%s,'rare':%s,"
                                + "'status':%s,'text':'%s'}")
                        .formatted(
                                i == 7 ? "9".repeat(20) : i,
                                i,
                                i % 2 == 0 ? "1" : "{'a':'x'}",
                                i == 9 ? "0.5" : i,
                                i < 9 ? "1" : "null",
                                i % 3 == 0 ? "'200'" : i == 1 ? "'lost'" : "404",
                                "x".repeat(i == 5 ? 700 : 1)));
        suggest(log);
        assertEquals(
                columns(),
                List.of(
                        "ms DOUBLE",
                        "status LONG",
                        "big BIG_DECIMAL",
                        "list LONG[]",
                        "text STRING",
                        "exact BIG_DECIMAL",
                        "flag BOOLEAN",
                        "mixed.a STRING"));
        assertEquals(written("schema.json").findValue("maxLength").asInt(), 16 << 20);
        assertLoadsWhole(log);
        suggest(log, "--max-columns", 2);
        assertEquals(columns(), List.of("ms DOUBLE", "status LONG"));
    }

    @Test
    public void awkwardPathsGetValidNames() throws IOException {
        Path log = log(
                1,
                i -> "{'Stage ID':1,'stage_id':1,'@v':1,'9':1,'é':1,'日本':1,'logs':{'x':1},'a..b':1,"
                        + "'__key':1,'m__KEYS':1,'indexableExtras':1,'':1,'a*':1,'$docId':1}");
        suggest(log);
        assertEquals(
                columns().stream()
                        .map(column -> column.replace(" LONG", ""))
                        .sorted()
                        .toList(),
                List.of(
                        "Stage_ID",
                        "_9",
                        "_docId",
                        "_key",
                        "_v",
                        "a._b",
                        "a_",
                        "e",
                        "field",
                        "indexableExtras_2",
                        "logs_x",
                        "m_KEYS",
                        "stage_id_2"));
        assertLoadsWhole(log);
    }

    @DataProvider
    Object[][] times() {
        return new Object[][] {
            {"'ts':1790000000%03d", "TIMESTAMP", "epoch milliseconds"},
            {"'created_at':1790000%03d", "EPOCH|SECONDS", "epoch seconds"},
            {"'time':1790000000000000%03d", "EPOCH|NANOSECONDS", "epoch nanoseconds"},
            {"'when':'2026-03-%02dT10:00:00+02:00'", "TIMESTAMP", "ISO-8601"},
            {"'at':'%02d/Mar/2026:10:00:00 +0200'", "TIMESTAMP", "dd/MMM/yyyy:HH:mm:ss Z"},
            {"'day':'03/%02d/2026'", "TIMESTAMP", "M/d/yyyy"},
            {"'day':'01/02/20%02d'", null, "day-first or month-first"},
            {"'orderId':1790000%03d", null, "no path holds a time"}
        };
    }

    @Test(dataProvider = "times")
    public void findsTheTimeColumnOrSaysThatThereIsNone(String member, String format, String reason)
            throws IOException {
        Path log = log(28, i -> "{" + member.formatted(i + 1) + ",'n':1}");
        String choices = suggest(log).out();
        assertTrue(choices.contains(reason), choices);
        assertEquals(written("schema.json").at("/dateTimeFieldSpecs/0/format").textValue(), format);
        assertEquals(choices.contains("no time column"), format == null);
        assertLoadsWhole(log);
        String time = written("table.json").at("/segmentsConfig/timeColumnName").asText("n");
        assertEquals(
                run(
                                "query",
                                _out,
                                "SELECT COUNT(*) AS c FROM logs WHERE \"" + time + "\" IS NOT NULL",
                                "--format",
                                "csv")
                        .lines(),
                List.of("c", "28"));
    }

    @Test
    public void indexesFollowTheDataAndNothingIsDropped() throws IOException {
        Path log = log(
                200,
                i -> ("{'level':'l%d','id':'id%d','message':'request number %d was slow'"
                                + ",'dump':'%s','password':'hunter2'}")
                        .formatted(i % 3, i, i, "z".repeat(2000)));
        Outcome outcome = suggest(log);
        assertEquals(
                written("table.json")
                        .get("fieldConfigList")
                        .valueStream()
                        .map(field -> field.get("name").asText() + " "
                                + field.get("encodingType").asText() + " "
                                + field.get("indexes")
                                        .propertyStream()
                                        .map(index -> index.getKey())
                                        .toList())
                        .toList(),
                List.of(
                        "indexableExtras RAW [forward, paths]",
                        "unindexableExtras RAW [forward, paths]",
                        "id RAW [forward]",
                        "level DICTIONARY [inverted]",
                        "message RAW [forward, text]"));
        assertEquals(
                written("table.json").findValue("properties").toString(),
                "{\"keepKeySpelling\":true,\"keepShape\":true,\"fieldPathsToUnindex\":[\"dump\"]}");
        assertTrue(outcome.lines().stream().anyMatch(line -> line.matches("password +drop\\?.*")), outcome.out());
        assertFalse((outcome + Files.readString(_scratch.resolve("profile.html"))).contains("hunter2"));
        assertLoadsWhole(log);
    }

    @Test
    public void theFlushThresholdFollowsTheSizeOfTheRecords() throws IOException {
        String key = "realtime.segment.flush.threshold.rows";
        suggest(LOG, "--realtime", "--topic", "app");
        assertEquals(
                written("table.json").findValue(key),
                JSON.readTree(EXAMPLES.resolve("realtime-table.json").toFile()).findValue(key));
        for (int[] bytesAndRows : new int[][] {{1, 5_000_000}, {4000, 24_000}, {2_000_000, 100}}) {
            suggest(log(2, i -> "{'m':'" + "x".repeat(bytesAndRows[0]) + "'}"), "--realtime", "--topic", "app");
            assertEquals(written("table.json").findValue(key).asInt(), bytesAndRows[1]);
        }
    }

    @Test
    public void aRealtimeTableConsumesItsTopicThroughOurDecoder() throws IOException {
        suggest(LOG, "--realtime", "--topic", "app");
        assertEquals(written("table.json").findValue("stream.kafka.topic.name").asText(), "app");
        assertEquals(written("table.json").findValue("timeColumnName").asText(), "ts");
        assertTrue(
                columns().containsAll(List.of("rejectedRecord JSON", "misfitColumns STRING[]")),
                columns().toString());
        suggest(log(3, i -> "{'n':1}"), "--realtime", "--topic", "app");
        assertEquals(written("table.json").findValue("timeColumnName").asText(), "ingestionTime");
        run("suggest", LOG, "--name", "logs", "--out", _scratch, "--realtime").exits(2, "--topic");
        run("suggest", LOG, "--name", "my logs", "--out", _scratch).exits(2, "my_logs");
    }

    @Test
    public void theCellsOfATextTableGetTypesButCodesStayText() throws IOException {
        suggest(file("t.csv", "n;price;zip;ok", "1;2.5;10115;true", "2;3;01067;false"));
        assertEquals(columns(), List.of("n LONG", "ok BOOLEAN", "price DOUBLE", "zip STRING"));
    }

    @Test
    public void aSampleIsSharedByTheInputsAndBrokenLinesArePassedOver() throws IOException {
        suggest(file("a.jsonl", "{oops}", "{\"a\":1}", "{\"late\":1}"), file("b.jsonl", "{\"b\":1}"), "--sample", 2)
                .succeeds("a sample of 2 records", "1 broken record", "a.jsonl, line 1");
        assertEquals(columns(), List.of("a LONG", "b LONG"));
        run("suggest", file("empty.jsonl"), "--name", "t", "--out", _scratch).exits(1, "no records");
    }

    @Test
    public void thePageKeepsKeysAndValuesAsText() throws IOException {
        String markup = "\"'></script><img src=x onerror=alert(1)>&amp;";
        suggest(file("log.jsonl", JSON.createObjectNode().put(markup, markup).toString()));
        String page = Files.readString(_scratch.resolve("profile.html"));
        assertFalse(page.contains("<img") || page.contains("://") || page.contains("innerHTML"), page);
        assertEquals(StringUtils.countMatches(page, "</script>"), 1);
        JsonNode paths = JSON.readTree(
                StringEscapeUtils.unescapeHtml4(StringUtils.substringBetween(page, "data-paths=\"", "\"")));
        assertEquals(paths.at("/0/path").asText(), markup);
        assertEquals(paths.at("/0/examples/0").asText(), markup);
    }

    @Test
    public void loadWithoutASchemaUsesTheSuggestionAndThenTheFoldersTable() throws IOException {
        run("load", LOG, "--out", _out, "--dry-run").succeeds();
        assertFalse(Files.exists(_out));
        run("load", LOG, "--out", _out).succeeds("logs");
        assertRestored(LOG);
        assertTrue(Files.exists(_out.resolve("profile.html")));
        run("load", file("more.jsonl", "{\"level\":\"NEW\",\"other\":1}"), "--out", _out)
                .succeeds();
        assertEquals(
                run("query", _out, "SELECT COUNT(*) AS c FROM logs WHERE level = 'NEW'", "--format", "csv")
                        .lines(),
                List.of("c", "1"));
        run("suggest", LOG, "--name", "logs", "--out", _out).exits(1, "holds a loaded table");
    }
}
