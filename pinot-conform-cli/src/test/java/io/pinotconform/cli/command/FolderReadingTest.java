package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.segment.TimeWindow;
import io.pinotconform.cli.store.TableRecords;
import io.pinotconform.cli.store.folder.LocalTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Restoring a part of a folder, and checking one. */
public class FolderReadingTest extends CommandTestBase {
    /** 2024-03-01T00:00:00Z. */
    private static final long MARCH = 1_709_251_200_000L;

    private static final String SMALL_SCHEMA = """
            {"schemaName":"t","dimensionFieldSpecs":[{"name":"n","dataType":"INT"},
              {"name":"indexableExtras","dataType":"JSON"}],
             "dateTimeFieldSpecs":[{"name":"ts","dataType":"LONG","format":"EPOCH|MILLISECONDS",
              "granularity":"1:MILLISECONDS"}]}""";
    private static final String SMALL_TABLE = """
            {"tableName":"t","tableType":"OFFLINE","segmentsConfig":{"timeColumnName":"ts","replication":"1"},
             "tenants":{},"metadata":{},"tableIndexConfig":{"nullHandlingEnabled":true},
             "ingestionConfig":{"enrichmentConfigs":[{"enricherType":"schemaConforming","properties":{}}]}}""";

    private void loadTwoSegments() throws IOException {
        Path schema = file("schema.json", SMALL_SCHEMA);
        Path table = file("table.json", SMALL_TABLE);
        loadWith(schema, table, file("a.jsonl", record(1, -1), record(2, 0), record(3, 1)))
                .succeeds();
        loadWith(schema, table, file("b.jsonl", record(4, 3_600_000), record(5, 86_400_000)))
                .succeeds();
    }

    private static String record(int number, long offset) {
        return "{\"n\":" + number + ",\"ts\":" + (MARCH + offset) + "}";
    }

    private String numbers(String... options) throws IOException {
        StringBuilder numbers = new StringBuilder();
        for (String line : run(Stream.concat(Stream.of("restore", _out), Stream.of(options))
                        .toArray())
                .succeeds()
                .lines()) {
            numbers.append(JSON.readTree(line).get("n"));
        }
        return numbers.toString();
    }

    @Test
    public void aRangeTakesInItsStartAndLeavesOutItsEnd() throws IOException {
        loadTwoSegments();
        assertEquals(numbers("--from", "2024-03-01", "--to", "2024-03-02"), "234");
        assertEquals(numbers("--to", Long.toString(MARCH)), "1");
        assertEquals(numbers("--from", "2024-03-01T00:00:00.001Z", "--to", "2024-03-01T01:00"), "3");
        assertEquals(numbers("--from", "2024-03-01T02:00+01:00"), "45");
        assertEquals(numbers("--from", "2025-01-01"), "");
    }

    @Test
    public void aSegmentIsNotOpenedOutsideTheRangeOrAfterAStop() throws IOException {
        loadTwoSegments();
        String last = JSON.readTree(_out.resolve("manifest.json").toFile())
                .at("/inputs/1/segments/0/name")
                .asText();
        Files.delete(_out.resolve("segments").resolve(last).resolve("v3/columns.psf"));
        run("restore", _out).exits(1, "Cannot open");
        assertEquals(numbers("--to", "2024-03-01T01:00"), "123");

        List<String> seen = new ArrayList<>();
        new LocalTable(_out)
                .records(
                        TableRecords.Selection.COMMITTED,
                        new Console(Writer.nullWriter(), new PrintWriter(Writer.nullWriter())))
                .read(TimeWindow.ALL, record -> seen.add(record) && seen.size() < 2);
        assertEquals(seen.size(), 2);
    }

    @DataProvider
    Object[][] wrongCalls() {
        return new Object[][] {
            {"restore t --from 2024-02-30", "which is no time"},
            {"restore t --to yesterday", "which is no time"},
            {"restore t --to 99999999999999999999", "which is no time"},
            {"restore t --to 2024-03-01T00:00:00.0001", "finer than a millisecond"},
            {"restore t --from 5 --to 5", "must be later"},
            {"restore t --all-versions", "for a live table"},
            {"check", "Give TABLE"},
            {"check --schema s.json", "--table"},
            {"check t --previous-schema s.json", "TABLE is the previous"},
            {"check --controller http://127.0.0.1:1", "needs the name"},
        };
    }

    @Test(dataProvider = "wrongCalls")
    public void aWrongCallIsExplained(String call, String message) {
        run((Object[]) call.split(" ")).exits(2, message);
    }

    @Test
    public void aFolderIsThePreviousDefinition() throws IOException {
        loadTwoSegments();
        run("check", _out).succeeds();
        Path retyped = edited(
                _out.resolve("schema.json"),
                schema -> ((ObjectNode) schema.at("/dimensionFieldSpecs/0")).put("dataType", "STRING"));
        String findings = run("check", _out, "--schema", retyped).exits(1).out();
        assertTrue(findings.startsWith("problem: Column 'n'"), findings);
    }
}
