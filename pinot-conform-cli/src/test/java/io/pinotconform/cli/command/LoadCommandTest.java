package io.pinotconform.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class LoadCommandTest extends CommandTestBase {
    private static final String A = "{\"level\":\"a\"}";
    private static final String B = "{\"level\":\"b\"}";
    private static final String C = "{\"other\":\"c\"}";
    private static final Set<String> REPORTS = Set.of("report.json", "report.html", "rejects.jsonl");
    private static final String OPTIONS = "/ingestionConfig/enrichmentConfigs/0/properties";

    @Test
    public void laterLoadsAppendInOrder() throws IOException {
        assertEquals(
                load(file("z", C), file("y", B))
                        .succeeds("2 rows", "2 new segments")
                        .out(),
                "");
        load(file("x", A)).succeeds("1 row");
        assertEquals(restored(), List.of(C, B, A));
        assertEquals(
                run("query", _out, "SELECT COUNT(*) n FROM logs", "--format=json")
                        .out(),
                "{\"n\":3}\n");
    }

    /** One record without a time makes the builder conform the whole chunk again. */
    @Test
    public void rowsKeptOnTheHeapEqualRowsConformedAgain() throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(LOG).subList(0, 200));
        lines.removeIf(line -> !line.matches(".*\"ts\":\\d{13},.*"));
        load(file("kept", lines.toArray(String[]::new))).succeeds();
        lines.add(1, A);
        load(file("again", lines.toArray(String[]::new))).succeeds();
        List<String> rows = run("query", _out, "SELECT * FROM logs WHERE ts IS NOT NULL LIMIT 1000", "--format=json")
                .out()
                .lines()
                .sorted()
                .toList();
        assertTrue(lines.size() > 100);
        assertEquals(rows.size(), 2 * (lines.size() - 1));
        for (int i = 0; i < rows.size(); i += 2) {
            assertEquals(rows.get(i), rows.get(i + 1));
        }
    }

    @Test
    public void theSameContentIsLoadedOnce() throws IOException {
        Path plain = file("a.jsonl", A, B);
        load(plain, file("copy.jsonl", A, B)).succeeds("Skipped", "2 rows");
        load(gzip(plain)).succeeds("Skipped", "a.jsonl", "0 rows");
        assertEquals(restored(), List.of(A, B));
    }

    @Test
    public void aGrownFileIsNotDuplicatedSilently() throws IOException {
        load(file("app.log", A)).succeeds();
        load(file("app.log", A, B)).exits(1, "has grown");
        load(file("app.log.1", A, B)).exits(1, "app.log, and those records would be stored twice");
        assertEquals(restored(), List.of(A));
    }

    @DataProvider
    public Object[] continueOnError() {
        return new Object[] {false, true};
    }

    @Test(dataProvider = "continueOnError")
    public void aBrokenLineIsNamedAndOnlyReportsAreWritten(boolean continueOnError) throws IOException {
        Path table = edited(TABLE, json -> json.withObject("/ingestionConfig").put("continueOnError", continueOnError));
        loadWith(SCHEMA, table, file("good", A), file("bad.jsonl", A, B, "{\"a\":}", C))
                .exits(1, "bad.jsonl", "line 3");
        assertOnlyReports();
    }

    @Test
    public void aRejectColumnDoesNotHideABrokenLine() throws IOException {
        Path schema = edited(
                SCHEMA,
                json -> json.withArray("dimensionFieldSpecs")
                        .addObject()
                        .put("name", "bad")
                        .put("dataType", "JSON"));
        Path table = edited(TABLE, json -> json.withObject(OPTIONS).put("rejectedRecordField", "bad"));
        Path input = file("in.jsonl", A, "{oops}");
        loadWith(schema, table, input).exits(1, "in.jsonl, line 2");
        run("preview", input, "--schema", schema, "--table", table).exits(1, "would be rejected");
    }

    @Test
    public void aFailedLoadLeavesTheFolderAsItWas() throws IOException {
        load(file("a", A)).succeeds();
        Map<Path, Integer> before = snapshot();
        load(file("b", B), file("bad", "nonsense")).exits(1, "line 1");
        load(file("b", B), _scratch.resolve("absent")).exits(1, "absent: no such file");
        Path cut = gzip(LOG);
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 5_000));
        load(cut).exits(1, "cut short");
        Path other = edited(TABLE, json -> json.withObject(OPTIONS).remove("columnNameToJsonKeyPathMap"));
        loadWith(SCHEMA, other, file("b", B)).exits(1, "stored rows would restore wrongly");
        Path safe = edited(TABLE, json -> json.withObject(OPTIONS).remove("fieldPathsToDrop"));
        loadWith(SCHEMA, safe, file("b", B)).exits(1, "no longer has [auth.token, **.password]");
        Path stricter = edited(
                TABLE, json -> json.withArray(OPTIONS + "/fieldPathsToDrop").add("pin"));
        loadWith(SCHEMA, stricter, file("bad", "nonsense")).exits(1, "changes the table's definition", "line 1");
        loadWith(edited(SCHEMA, json -> json.put("schemaName", "x")), TABLE, file("b", B))
                .exits(1, "has another name");
        run("query", _out, "SELECT * FROM logs WHERE TEXT_MATCH(message, 'a')").succeeds();
        assertEquals(restored(), List.of(A));
        assertEquals(snapshot(), before);
    }

    @Test
    public void whatAKilledLoadLeftIsIgnoredAndReplaced() throws IOException {
        load(file("a", A)).succeeds();
        byte[] manifest = Files.readAllBytes(_out.resolve("manifest.json"));
        load(file("b", B)).succeeds();
        Files.write(_out.resolve("manifest.json"), manifest);
        Files.createDirectories(_out.resolve(".load-staging/half"));
        assertEquals(restored(), List.of(A));
        load(file("b", B)).succeeds();
        assertEquals(restored(), List.of(A, B));
    }

    @Test
    public void oneLoadAtATime() throws IOException {
        load(file("a", A)).succeeds();
        try (FileChannel other = FileChannel.open(_out.resolve(".load-lock"), StandardOpenOption.WRITE)) {
            other.lock();
            load(file("b", B)).exits(1, "Another load");
        }
    }

    @Test
    public void anEmptyInputMakesAnEmptyTable() throws IOException {
        load(file("empty"), file("blank", "", " "), file("array", "[]")).succeeds("holds no records", "0 rows");
        assertEquals(restored(), List.of());
        assertEquals(
                run("query", _out, "SELECT COUNT(*) n FROM logs", "--format=json")
                        .succeeds()
                        .out(),
                "{\"n\":0}\n");
        assertEquals(
                run("query", _out, "SELECT level FROM logs", "--format=csv")
                        .succeeds()
                        .out(),
                "level\n");
    }

    @Test
    public void aBadConfigListsEveryProblem() throws IOException {
        Path table = edited(TABLE, json -> {
            json.withObject(OPTIONS)
                    .put("indexableExtrasField", "absentOne")
                    .put("unindexableExtrasField", "absentTwo");
            json.withArray("/tableIndexConfig/invertedIndexColumns").add("absentThree");
        });
        loadWith(SCHEMA, table, LOG).exits(1, "absentOne", "absentTwo", "absentThree");
        loadWith(TABLE, SCHEMA, LOG).exits(1, "is not a Pinot schema");
        loadWith(SCHEMA, SCHEMA, LOG).exits(1, "is not a Pinot table config");
        loadWith(SCHEMA, file("t.json", "{", "\"a\" 1}"), LOG).exits(1, "t.json, line 2");
        assertOnlyReports();
    }

    @Test
    public void configsAreReadAsPeopleSaveThem() throws IOException {
        Path schema = file("s.json", "\uFEFF" + Files.readString(SCHEMA).replace("\n", "\r\n"));
        Path table = file("t.json", "\uFEFF{\"OFFLINE\":" + Files.readString(TABLE) + "}");
        loadWith(schema, table, file("a", A)).succeeds();
        load(file("b", B)).succeeds();
        assertEquals(JSON.readTree(_out.resolve("table.json").toFile()), JSON.readTree(TABLE.toFile()));
        assertEquals(restored(), List.of(A, B));
    }

    @Test
    public void aRealtimeConfigLoads() throws IOException {
        loadWith(SCHEMA, EXAMPLES.resolve("realtime-table.json"), file("a", A)).succeeds("REALTIME");
        assertEquals(restored(), List.of(A));
    }

    @Test
    public void theUrisInTheBlockAreNotFollowed() throws IOException {
        String absent = _scratch.resolve("absent").toUri().toString();
        Path table = edited(
                TABLE, json -> json.withObject(OPTIONS).put("schemaURI", absent).put("tableConfigURI", absent));
        loadWith(SCHEMA, table, file("a", A)).succeeds();
        assertEquals(restored(), List.of(A));
    }

    @Test
    public void withoutNullHandlingADefaultIsToldFromAMissingValue() throws IOException {
        Path table = edited(TABLE, json -> json.withObject("/tableIndexConfig").put("nullHandlingEnabled", false));
        Path schema = edited(SCHEMA, json -> json.remove("enableColumnBasedNullHandling"));
        String record = "{\"level\":\"null\",\"ts\":1709283600000}";
        loadWith(schema, table, file("a", record, "{\"ts\":1709283600001}")).succeeds("null handling is off");
        assertEquals(restored(), List.of(record, "{\"ts\":1709283600001}"));
        String sql = "SELECT \"$record\" FROM logs WHERE level = 'null'";
        assertEquals(
                JSON.readTree(run("query", _out, sql, "--format", "json")
                                .succeeds()
                                .out())
                        .path("$record")
                        .asText(),
                record);
    }

    @Test
    public void aSegmentWithoutAnyGoodTimeTakesANeighboursTime() throws IOException {
        List<String> records = List.of("{\"n\":1}", "{\"ts\":1709283600000}", "{\"ts\":\"soon\"}");
        load(file("a", records.get(0)), file("b", records.get(1)), file("c", records.get(2)))
                .succeeds();
        String sql = "SET conformPaths = false; SET enableNullHandling = false; SELECT COUNT(*) AS n FROM logs WHERE"
                + " ts = 1709283600000";
        assertEquals(run("query", _out, sql, "--format", "csv").succeeds().lines(), List.of("n", "3"));
        assertEquals(restored(), records);
    }

    @Test
    public void filteredRecordsAreCounted() throws IOException {
        Path table = edited(
                TABLE,
                json -> json.withObject("/ingestionConfig/filterConfig")
                        .put("filterFunction", "strcmp(level, 'a') = 0"));
        loadWith(SCHEMA, table, file("ab", A, B), file("aa", A, A)).succeeds("1 row", "left out 3 records");
        assertEquals(restored(), List.of(B));
    }

    @Test
    public void aFailingTransformDoesNotShowDroppedValues() throws IOException {
        Path table = edited(
                TABLE,
                json -> json.withObject("/ingestionConfig/filterConfig")
                        .put("filterFunction", "plus(password, 1) = 2"));
        Outcome outcome = loadWith(SCHEMA, table, file("a", "{\"password\":5}", "{\"password\":\"hunter2\"}"))
                .exits(1, "line 2", "transforms failed: NumberFormatException");
        assertFalse((outcome.out() + outcome.err()).contains("hunter2"), outcome.err());
        assertOnlyReports();
        String reason = JSON.readTree(_out.resolve("rejects.jsonl").toFile())
                .path("reason")
                .asText();
        assertTrue(reason.startsWith("TRANSFORM_FAILED"), reason);
        for (String report : REPORTS) {
            assertFalse(Files.readString(_out.resolve(report)).contains("hunter2"), report);
        }
    }

    @Test
    public void aFailingTransformNamesItsLine() throws IOException {
        Path table = edited(
                TABLE,
                json -> json.withObject("/ingestionConfig/filterConfig").put("filterFunction", "plus(n, 1) = 2"));
        loadWith(SCHEMA, table, file("b", "{\"n\":5}", "{\"n\":\"x\"}"))
                .exits(1, "line 2", "transforms failed: NumberFormatException");
    }

    @Test
    public void aLaterFormatIsRefused() throws IOException {
        load(file("a", A)).succeeds();
        Files.writeString(_out.resolve("manifest.json"), "{\"formatVersion\":3}");
        run("restore", _out).exits(1, "later pinot-conform");
        load(file("b", B)).exits(1, "later pinot-conform");
        assertTrue(Files.isDirectory(_out.resolve("segments")));
    }

    private void assertOnlyReports() {
        assertEquals(Set.of(_out.toFile().list()), REPORTS);
    }

    private Path gzip(Path plain) throws IOException {
        Path zipped = _scratch.resolve(plain.getFileName() + ".gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
            out.write(Files.readString(plain).getBytes(UTF_8));
        }
        return zipped;
    }

    private Map<Path, Integer> snapshot() throws IOException {
        Map<Path, Integer> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(_out)) {
            for (Path path : paths.filter(
                            each -> !REPORTS.contains(each.getFileName().toString()))
                    .toList()) {
                files.put(path, Files.isDirectory(path) ? 0 : Arrays.hashCode(Files.readAllBytes(path)));
            }
        }
        return files;
    }
}
