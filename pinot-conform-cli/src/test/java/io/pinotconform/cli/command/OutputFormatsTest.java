package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;

import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

public class OutputFormatsTest extends CommandTestBase {
    @BeforeMethod
    public void loadRecords() throws IOException {
        load(file(
                        "log.jsonl",
                        "{\"level\":\"=1+1\",\"x\":{\"n\":-1.50e3,\"l\":[1,{\"a\":\"b,c\"}],\"e\":{}},\"x.n\":true}",
                        "{\"@cmd\":\"two\\nlines\",\"z\":null}"))
                .succeeds();
    }

    @Test
    public void restoreWritesCsvWithAColumnForEachPath() {
        assertEquals(run("restore", _out, "--format", "csv").succeeds().out(), """
                x.n,x.l,x.e,x.n (2),level,'@cmd,z
                -1.50e3,"[1,{""a"":""b,c""}]",{},true,'=1+1,,
                "",,,,,"two
                lines",
                """);
    }

    @Test
    public void restoreWritesAnArrayOfTheSameRecordsToAFile() throws IOException {
        Path file = _scratch.resolve("records.json");
        assertEquals(
                run("restore", _out, "--format", "json-array", "--out", file)
                        .succeeds()
                        .out(),
                "");
        assertEquals(JSON.readTree(file.toFile()), JSON.readTree(restored().toString()));
    }

    @Test
    public void queryWritesAnArrayAlsoOfNoRows() throws IOException {
        assertEquals(
                JSON.readTree(run("query", _out, "SELECT level FROM logs", "--format", "json-array")
                        .succeeds()
                        .out()),
                JSON.readTree("[{\"level\":\"=1+1\"},{\"level\":null}]"));
        String none = run("query", _out, "SELECT level FROM logs LIMIT 0", "--format", "JSON-array")
                .succeeds()
                .out();
        assertEquals(JSON.readTree(none), JSON.createArrayNode());
    }

    @Test
    public void aFailureLeavesTheEarlierFile() throws IOException {
        Path file = _scratch.resolve("rows.csv");
        run("query", _out, "SELECT level FROM logs LIMIT 1", "--format", "csv", "-o", file)
                .succeeds();
        run("query", _out, "SELECT nothing FROM logs", "--format", "csv", "-o", file)
                .exits(1);
        assertEquals(Files.readAllLines(file), List.of("level", "'=1+1"));
        run("restore", _out, "-o", _scratch.resolve("missing/records.json")).exits(1, "a folder that exists");
        run("restore", _out, "--format", "xml").exits(2, "[json, json-array, csv]");
    }
}
