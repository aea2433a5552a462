package io.pinotconform.cli.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Iterators;
import io.pinotconform.cli.CommandTestBase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.SequenceInputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** What {@code suggest}, and {@code load} with no schema, make of logs that are not flat. */
public class SuggestShapesTest extends CommandTestBase {
    private static final Path SHAPES = Path.of("src/test/resources/shapes");
    private static final String TIME = "'2024-03-01T09:00:%02dZ'";

    private static String each(int count, String separator, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining(separator));
    }

    /** Twelve elements, or twelve lines, each with its number in place of %02d. */
    private static String elements(String format) {
        return "[" + each(12, ",", format::formatted) + "]";
    }

    private static String lines(String format) {
        return each(12, "\n", format::formatted);
    }

    private static String quoted(String singleQuoted) {
        return TextNode.valueOf(singleQuoted.replace('\'', '"')).toString();
    }

    private Path log(String name, String singleQuoted) throws IOException {
        return file(name, singleQuoted.replace('\'', '"'));
    }

    private Outcome suggest(Object... inputs) {
        return run(Stream.concat(Stream.of("suggest", "--name", "logs", "--out", _scratch), Stream.of(inputs))
                .toArray());
    }

    private static JsonNode table(Path folder) throws IOException {
        return JSON.readTree(folder.resolve("table.json").toFile());
    }

    private static String option(Path folder, String name) throws IOException {
        return table(folder).findValue("properties").path(name).toString().replaceAll("[\"\\[\\]]", "");
    }

    private static @Nullable String timePath(Path folder) throws IOException {
        String column = table(folder).at("/segmentsConfig/timeColumnName").textValue();
        return column == null
                ? null
                : table(folder)
                        .findPath("columnNameToJsonKeyPathMap")
                        .path(column)
                        .asText(column);
    }

    private String count(String condition) {
        return run("query", _out, "SELECT COUNT(*) FROM logs WHERE " + condition, "--format", "csv")
                .succeeds()
                .lines()
                .get(1);
    }

    @DataProvider
    Object[][] shapes() {
        String attributes = "'attributes':[{'key':'a.b','value':{'stringValue':'x'}}]";
        String nanos = "'17092836%1$02d000000000'";
        String resource = "'resource':{'attributes':"
                + elements("{'key':'k8s.label%02d','value':{'stringValue':'a long value'}}") + "}";
        // The input, then recordsPath, fieldPathsToParse, keyValueArrays and the time.
        return new Object[][] {
            {"{'records':" + elements("{'time':" + TIME + ",'category':'a'}") + "}", "records", "", "", "time"},
            {
                "{'took':3,'hits':{'total':{'value':12},'hits':" + elements("{'_source':{'@timestamp':" + TIME + "}}")
                        + "}}",
                "hits.hits",
                "",
                "",
                "_source.@timestamp"
            },
            {
                "{'resourceSpans':[{" + resource + ",'scopeSpans':[{'spans':[{'startTimeUnixNano':" + nanos.formatted(1)
                        + ",'endTimeUnixNano':" + nanos.formatted(2) + "," + attributes + ",'events':"
                        + elements("{'timeUnixNano':" + nanos + "}") + "}]}]}]}",
                "resourceSpans.scopeSpans.spans",
                "",
                "attributes,resource.attributes",
                "startTimeUnixNano"
            },
            {
                "{'resourceMetrics':[{" + resource + ",'scopeMetrics':[{'metrics':[{'name':'m','sum':{'dataPoints':"
                        + elements("{'startTimeUnixNano':" + nanos + ",'timeUnixNano':" + nanos + ",'asInt':'1'}")
                        + "}}]}]}]}",
                "resourceMetrics.scopeMetrics.metrics.sum.dataPoints",
                "",
                "resource.attributes",
                "timeUnixNano"
            },
            {
                "{'type':'FeatureCollection','metadata':{'generated':1709283600000},'features':"
                        + elements("{'type':'Feature','properties':{'time':17092836%02d000}}") + "}",
                "features",
                "",
                "",
                "properties.time"
            },
            {
                "{'logGroup':'g','logEvents':"
                        + elements("{'timestamp':17092836%02d000,'message':"
                                + quoted("{'level':'info','body':" + quoted("{'a':1}") + "}") + "}")
                        + "}",
                "logEvents",
                "message,message.body",
                "",
                "timestamp"
            },
            {lines("{'LaunchTime':" + TIME + ",'Tags':[{'Key':'Name','Value':'web'}]}"), "", "", "Tags", "LaunchTime"},
            {
                elements("{'id':'a','timestamp':17092836%1$02d000000,'duration':7,'tags':{'http.method':'GET'},"
                        + "'annotations':[{'timestamp':17092836%1$02d000001,'value':'ws'}]}"),
                "",
                "",
                "",
                "timestamp"
            },
            {
                lines("{'__MONOTONIC_TIMESTAMP':'17092836%1$02d','__REALTIME_TIMESTAMP':'17092836%1$02d000001'}"),
                "",
                "",
                "",
                "__REALTIME_TIMESTAMP"
            },
            {"{'time':'2024-03-01T09:00:00Z','items':" + elements("{'sku':'s%02d','n':2}") + "}", "", "", "", "time"},
            {
                lines("{'placedAt':" + TIME + ",'items':["
                        + each(3, ",", i -> "{'sku':'s','shippedAt':'2024-03-02T09:00:00Z'}") + "]}"),
                "",
                "",
                "",
                "placedAt"
            },
            {lines("{'ts':" + TIME + ",'message':'{not JSON}','list':[{'key':'a','n':1}]}"), "", "", "", "ts"}
        };
    }

    @Test(dataProvider = "shapes")
    public void findsTheShape(String input, String records, String parsed, String keyValues, String time)
            throws IOException {
        String said = suggest(log("log.json", input)).succeeds().out();
        assertEquals(option(_scratch, "recordsPath"), records, said);
        assertEquals(option(_scratch, "fieldPathsToParse"), parsed, said);
        assertEquals(option(_scratch, "keyValueArrays"), keyValues, said);
        assertEquals(timePath(_scratch), time, said);
        assertEquals(said.contains(" recordsPath  "), !records.isEmpty(), said);
    }

    @DataProvider
    Object[][] files() {
        return new Object[][] {
            {"cloudtrail.json.gz", "eventTime", "eventName = 'PutObject'", 3, "Chose recordsPath for Records"},
            {"otlp.jsonl", "timeUnixNano", "\"attributes.http.status\" = 200", 12, "Chose keyValueArrays"},
            {"docker.log", "time", "\"log.level\" = 'error'", 3, "Chose fieldPathsToParse for log"},
            {"zeek.jsonl", "ts", "ts >= '2024-03-01 09:00:06'", 6, "id.orig_h"},
            {"powershell-utf16.json", "TimeCreated", "TimeCreated IS NOT NULL", 12, "TimeCreated"},
            {"nan.jsonl", "ts", "ts IS NOT NULL", 12, "warning: 2 records"},
            {"nginx-x22.jsonl", "ts", "msg = 'say \"hi\"'", 1, "warning: 1 record"},
            {"latin1-byte.jsonl", "ts", "ts IS NOT NULL", 12, "warning: 1 record"}
        };
    }

    @Test(dataProvider = "files")
    public void loadsWithNoSchema(String name, String time, String condition, int rows, String note)
            throws IOException {
        run("load", SHAPES.resolve(name), "--out", _out).succeeds(note, "Loaded 12 rows");
        assertEquals(timePath(_out), time);
        assertEquals(count(condition), "" + rows);
    }

    @Test
    public void anEnvelopeMayBeLargerThanARecordAndOneOfManyFiles() throws IOException {
        Path large = _scratch.resolve("large.json.gz");
        try (Writer out = new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(large)), UTF_8)) {
            out.write("{\n  \"Records\": [\n");
            String event = "    {\n      \"ts\": 1709283600000,\n      \"text\": \"" + "x".repeat(900) + "\"\n    }";
            out.write(each(20_000, ",\n", i -> event) + "\n  ]\n}\n");
        }
        suggest(log("flat.jsonl", lines("{'ts':17092836%02d000}")), large, "--sample", 100)
                .succeeds("a sample of 100 records");
        assertEquals(option(_scratch, "recordsPath"), "Records");
    }

    @Test
    public void aPipeIsReadOnlyAsFarAsTheSampleNeeds() throws IOException {
        byte[] message = ("{'Records':" + elements("{'ts':" + TIME + "}") + "}\n")
                .replace('\'', '"')
                .getBytes(UTF_8);
        InputStream before = System.in;
        System.setIn(new SequenceInputStream(
                Iterators.asEnumeration(Stream.<InputStream>generate(() -> new ByteArrayInputStream(message))
                        .iterator())));
        try {
            suggest("-", "--sample", 50).succeeds("a sample of 50 records");
        } finally {
            System.setIn(before);
        }
        assertEquals(option(_scratch, "recordsPath"), "Records");
    }

    @Test
    public void aFileInAnotherEncodingIsNotRepaired() throws IOException {
        Path latin = Files.writeString(
                _scratch.resolve("latin.jsonl"), lines("{\"n\":\"%d\"}") + "\n" + lines("{\"n\":\"é%d\"}"), ISO_8859_1);
        run("load", latin, "--out", _out).exits(1, "--encoding");
        run("load", latin, "--out", _out, "--encoding", "ISO-8859-1").succeeds("Loaded 24 rows");
        assertEquals(option(_out, "repairJson"), "");
    }

    @Test
    public void severalColumnsAreTimesAndTheRecordsComeBack() throws IOException {
        Path log = log(
                "log.jsonl",
                lines("{'ts':17092836%1$02d.25,'updated':17092836%1$02d,'seenAt':'17092836%1$02d000',"
                        + "'due':'2024-03-01T09:00:%1$02dZ','cpuTime':17092836%1$02d,'id.orig':'a'}"));
        run("load", log, "--out", _out).succeeds();
        assertEquals(
                count(Stream.of("ts", "updated", "seenAt", "due")
                                .map(column -> column + " >= '2024-03-01 09:00:06'")
                                .collect(Collectors.joining(" AND "))
                        + " AND cpuTime < 1709283610"),
                "4");
        assertEquals(JSON.readTree(restored().get(0)), (Object)
                JSON.readTree(Files.readAllLines(log).get(0)));
    }

    @Test
    public void newColumnsHaveTheirCommonestSpellingInTheReshapedRecords() throws IOException {
        String usual = "{'ts':" + TIME + ",'log':" + quoted("{'http.method':'GET','db':{'row.id':1}}") + "}";
        Path log = log(
                "log.json",
                "{'Records':" + elements(usual) + "}\n{'Records':[{'ts':'2024-03-01T10:00:00Z','log.http':"
                        + "{'method':'PUT'}}]}");
        String both = "{log.http.method:log,http.method,log.db.row.id:log,db,row.id}";
        suggest(log).succeeds();
        assertEquals(option(_scratch, "columnKeySpellings"), both);

        suggest(log, "--max-columns", 1).succeeds();
        loadWith(_scratch.resolve("schema.json"), _scratch.resolve("table.json"), log)
                .succeeds();
        List<String> records = restored();
        Path drifted = _scratch.resolve("drifted");
        run("drift", _out, log, "--out", drifted).succeeds("2 new columns");
        assertEquals(option(drifted, "columnKeySpellings"), both);
        run("promote", _out, "log.http.method", "log.db.row.id").succeeds();
        assertEquals(option(_out, "columnKeySpellings"), both);
        assertEquals(JSON.readTree(restored().toString()), (Object) JSON.readTree(records.toString()));
    }

    @Test
    public void addressesArePointedOutAndKeptOffThePage() throws IOException {
        Path log = log(
                "log.jsonl",
                lines("{'message':'mail to u%1$d@example.com failed','to':[{'cc':'b@example.org'}],"
                        + "'seen':{'c@example.net':1},'image':'web@sha256:ab','n':%1$d}"));
        assertEquals(
                suggest(log).succeeds().lines().stream()
                        .filter(line -> line.contains("redact?"))
                        .map(line -> line.split(" ", 2)[0])
                        .toList(),
                List.of("message", "seen.*", "to"));
        assertFalse(Files.readString(_scratch.resolve("profile.html")).contains("@example"));
        run("load", log, "--out", _out, "--dry-run").succeeds("e-mail addresses at [message, seen.*, to]");
    }

    @Test
    public void aTableWithNoColumnIsAWarningWithItsCause() throws IOException {
        suggest(log("a.json", "{'users':" + elements("{'name':'u%02d'}") + "}"))
                .succeeds("warning: the table has no column", "set recordsPath to 'users'");
        Outcome blob = suggest(log("b.json", "{'dump':'" + "x".repeat(2000) + "'}"));
        assertTrue(blob.succeeds("warning: the table has no column").err().contains("'dump', which gets none: a blob"));
    }
}
