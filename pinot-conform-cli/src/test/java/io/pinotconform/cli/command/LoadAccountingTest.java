package io.pinotconform.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.CommandTestBase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class LoadAccountingTest extends CommandTestBase {
    private static final String A = "{\"level\":\"a\"}";
    private static final String B = "{\"level\":\"b\"}";

    @Test
    public void everyRecordHasOneFate() throws IOException {
        Path schema = edited(
                keyedSchema(),
                json -> json.withArray("dimensionFieldSpecs")
                        .addObject()
                        .put("name", "bad")
                        .put("dataType", "JSON"));
        Path table = edited(TABLE, json -> {
            json.withObject("/ingestionConfig/enrichmentConfigs/0/properties").put("rejectedRecordField", "bad");
            json.withObject("/ingestionConfig/filterConfig").put("filterFunction", "plus(n, 1) = 2");
        });
        Path first = file(
                "first",
                "{\"level\":\"a\",\"n\":5,\"durationMs\":\"slow\"}",
                "{oops}",
                "{\"level\":\"b\",\"n\":1}",
                "{\"level\":\"c\",\"n\":\"x\",\"password\":\"hunter2\"}");
        Path second = file("second", "{\"level\":\"a\",\"n\":6}", "{\"n\":7}", "{\"level\":\"d\",\"n\":8}");
        loadTo(schema, table, first, second, "--max-rejects=3", "--dedupe=first")
                .succeeds("Rejected 3 records", "1 duplicate");
        assertEquals(counts(report()), List.of(7, 2, 3, 1, 1));
        assertEquals(counts(report().at("/files/0")), List.of(4, 1, 2, 1, 0));
        assertEquals(report().get("misfits").toString(), "{\"durationMs\":1}");
        List<String> rejects = Files.readAllLines(_out.resolve("rejects.jsonl"));
        assertEquals(rejects.size(), 3);
        assertReject(rejects.get(0), first, 2, "BROKEN_JSON", "{oops}");
        assertReject(rejects.get(1), first, 4, "TRANSFORM_FAILED", "{\"level\":\"c\",\"n\":\"x\"}");
        assertReject(rejects.get(2), second, 2, "BAD_PRIMARY_KEY", "{\"n\":7}");
        assertEquals(restored().size(), 2);
    }

    @DataProvider
    public Object[][] limits() {
        return new Object[][] {
            {"1", 1}, {"2", 0}, {"49.9%", 1}, {"50%", 0}, {"0%", 1}, {"101%", 2}, {"1.5", 2}, {"-1", 2}
        };
    }

    @Test(dataProvider = "limits")
    public void rejectsAreAllowedUpToTheLimit(String limit, int code) throws IOException {
        loadTo(SCHEMA, TABLE, file("in", "oops", "7", A, B), "--max-rejects=" + limit)
                .exits(code);
        assertEquals(Files.exists(_out.resolve("manifest.json")), code == 0);
    }

    @Test
    public void aFailedLoadIsReportedAndItsInputCanBeTriedAgain() throws IOException {
        Path inbox = Files.createDirectory(_scratch.resolve("inbox"));
        Path failed = inbox.resolve("failed");
        _out = inbox.resolve("table");
        file("inbox/bad", A, "oops");
        loadTo(SCHEMA, TABLE, inbox, "--move-failed", failed).exits(1, "line 2", "--max-rejects");
        assertEquals(report().at("/files/0/status").asText(), "failed");
        assertEquals(counts(report()), List.of(2, 0, 1, 0, 0));
        file("inbox/good", B);
        loadTo(SCHEMA, TABLE, inbox, "--move-failed", failed).succeeds();
        assertEquals(Files.size(_out.resolve("rejects.jsonl")), 0);
        loadTo(SCHEMA, TABLE, failed, "--move-failed", failed, "--max-rejects=1")
                .succeeds();
        assertEquals(restored(), List.of(B, A));
    }

    @Test
    public void segmentsAreSplitAndKeepTheOrder() throws IOException {
        String[] rows = IntStream.range(0, 7).mapToObj(i -> "{\"n\":" + i + "}").toArray(String[]::new);
        loadTo(SCHEMA, TABLE, file("rows", rows), "--rows-per-segment=2").succeeds("4 new segments");
        assertEquals(restored(), List.of(rows));
        String large = "{\"blob_noindex\":\"" + "x ".repeat(200_000) + "\"}";
        loadTo(SCHEMA, TABLE, file("large", large, large, large), "--segment-mb=1")
                .succeeds("2 new segments");
        loadTo(SCHEMA, TABLE, LOG, "--rows-per-segment=0").exits(2, "from 1");
    }

    @DataProvider
    public Object[][] winners() {
        return new Object[][] {
            {"first", List.of(keyed("a", 1), keyed("b", 2))}, {"last", List.of(keyed("b", 4), keyed("a", 5))}
        };
    }

    @Test(dataProvider = "winners")
    public void oneRecordIsKeptForEachKey(String keep, List<String> expected) throws IOException {
        Object[] args = {
            file("x", keyed("a", 1), keyed("b", 2), keyed("a", 3)),
            file("y", keyed("b", 4), keyed("a", 5)),
            "--dedupe",
            keep
        };
        loadTo(SCHEMA, TABLE, args).exits(1, "primaryKeyColumns");
        loadTo(keyedSchema(), TABLE, args).succeeds("3 duplicates");
        loadTo(keyedSchema(), TABLE, args).succeeds("0 rows");
        assertEquals(restored(), expected);
    }

    @Test
    public void standardInputIsLoadedOnce() throws IOException {
        InputStream original = System.in;
        try {
            for (String rows : List.of("2 rows", "0 rows")) {
                System.setIn(new ByteArrayInputStream((A + "\noops\n" + B).getBytes(UTF_8)));
                loadTo(SCHEMA, TABLE, "-", "--max-rejects=1").succeeds(rows);
                assertEquals(
                        Files.readAllLines(_out.resolve("rejects.jsonl")).size(),
                        report().get("rejected").asInt());
            }
        } finally {
            System.setIn(original);
        }
        assertEquals(restored(), List.of(A, B));
    }

    @Test
    public void aDryRunWritesAndMovesNothing() throws IOException {
        Path input = file("in", A, "oops");
        loadTo(SCHEMA, TABLE, input, "--dry-run", "--move-failed", _out).exits(1, "line 2");
        loadTo(SCHEMA, TABLE, input, "--dry-run", "--max-rejects=1").succeeds("2 records", "1 reject");
        assertTrue(Files.exists(input));
        assertFalse(Files.exists(_out.getParent()));
    }

    private static String keyed(String key, int n) {
        return "{\"n\":" + n + ",\"level\":\"" + key + "\"}";
    }

    private Path keyedSchema() throws IOException {
        return edited(SCHEMA, json -> json.withArray("primaryKeyColumns").add("level"));
    }

    private Outcome loadTo(Path schema, Path table, Object... more) {
        return run(
                Stream.concat(Stream.of("load", "--schema", schema, "--table", table, "--out", _out), Stream.of(more))
                        .toArray());
    }

    private JsonNode report() throws IOException {
        return JSON.readTree(_out.resolve("report.json").toFile());
    }

    private static List<Integer> counts(JsonNode json) {
        return Stream.of("recordsRead", "rowsLoaded", "rejected", "filtered", "duplicates")
                .map(name -> json.get(name).asInt())
                .toList();
    }

    private static void assertReject(String text, Path file, int line, String reason, String raw) throws IOException {
        JsonNode json = JSON.readTree(text);
        assertEquals(json.get("file").asText(), file.toString());
        assertEquals(json.get("line").asInt(), line);
        assertTrue(json.get("reason").asText().startsWith(reason), text);
        assertEquals(json.get("raw").asText(), raw);
    }
}
