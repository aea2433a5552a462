package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.testng.annotations.Test;

/** The option {@code recordsPath}, as the commands show it. */
public class SplittingTest extends CommandTestBase {
    private Path table() throws IOException {
        return edited(
                TABLE,
                json -> json.withObject("/ingestionConfig/enrichmentConfigs/0/properties")
                        .put("recordsPath", "Records")
                        .put("repairJson", true));
    }

    @Test
    public void loadCountsEachRecordAndSplitsItOnce() throws IOException {
        // A record without a time makes the load read its chunk a second time.
        Path input = file(
                "in.json",
                "{\"Records\":[",
                "{\"ts\":1790000000000,\"x\":NaN},",
                "{\"Records\":[{\"a\":1},{\"a\":2}],\"y\":NaN}",
                "],\"account\":\"a1\",\"password\":\"hunter2\"}");
        Path table = table();
        run("load", input, "--schema", SCHEMA, "--table", table, "--out", _out).succeeds("repaired 2 records");
        List<?> records = List.copyOf(restored());
        assertEquals(records.size(), 2);
        assertTrue(records.stream().allMatch(record -> record.toString().contains("a1")), records.toString());
        assertFalse(records.toString().contains("hunter2"));
        run("rewrite", _out, "--schema", SCHEMA, "--table", table).succeeds();
        assertEquals(List.copyOf(restored()), records);
    }

    @Test
    public void previewShowsEachRecordWithItsLine() throws IOException {
        Path input = file("in.json", "{\"Records\":[", "{\"Records\":[{\"a\":1}]},", "7", "]}");
        String out = run("preview", input, "--schema", SCHEMA, "--table", table(), "--records", 5)
                .exits(1, "1 record would be rejected")
                .out();
        assertTrue(out.contains("Record 1, line 2") && out.contains("Records"), out);
        assertTrue(out.contains("Record 2, line 3\nrejected: The record is not a JSON object"), out);
    }
}
