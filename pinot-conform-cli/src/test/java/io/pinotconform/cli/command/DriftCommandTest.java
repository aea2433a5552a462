package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.RecordFormat;
import io.pinotconform.cli.store.SegmentRecords;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.testng.annotations.Test;

public class DriftCommandTest extends CommandTestBase {
    /** For the example table: a new path, a status that has become text, no tags, and a path that it drops. */
    private Path drifted() throws IOException {
        String record = "{'ts':%d,'level':'INFO','service':'s','message':'m','durationMs':1,'user':{'id':1},"
                + "'http':{'method':'GET','status':%s},'cloud region':'r%d','auth':{'token':'hunter2'},'big':['%s',1]}";
        return file(
                "new.jsonl",
                IntStream.range(0, 100)
                        .mapToObj(i -> record.formatted(
                                        1790000000000L + i, i < 40 ? "'OK'" : "200", i % 3, "x".repeat(400))
                                .replace('\'', '"'))
                        .toArray(String[]::new));
    }

    private static List<String> findings(Outcome outcome) {
        return outcome.lines().stream()
                .skip(2)
                .limit(4)
                .map(line -> line.replaceAll(" {2,}", " | "))
                .toList();
    }

    @Test
    public void inputAndSegmentsGiveTheSameFindings() throws IOException {
        Outcome fromInput =
                run("drift", drifted(), "--schema", SCHEMA, "--table", TABLE).succeeds();
        assertEquals(
                findings(fromInput).subList(0, 3),
                List.of(
                        "new | cloud region | deserves the STRING column cloud_region: filled in 100%,"
                                + " about 3 distinct values, so an inverted index",
                        "misfit | http.status | 40 values (40%) did not fit INT; the path holds integer 60%, text 40%",
                        "empty | tags | no record has 'tags'"));
        assertTrue(
                findings(fromInput).get(3).matches("space \\| big \\| \\d\\d% of the bytes, in indexableExtras"),
                fromInput.out());
        assertFalse(fromInput.toString().contains("auth"), fromInput.out());

        load(drifted()).succeeds();
        assertEquals(run("drift", _out).succeeds().out(), fromInput.out());
        assertEquals(run("drift", _out, drifted()).succeeds().out(), fromInput.out());
        assertEquals(
                run("drift", "--segments", _out.resolve("segments"), "--schema", SCHEMA, "--table", TABLE)
                        .succeeds()
                        .out(),
                fromInput.out());
    }

    @Test
    public void failOnSetsTheExitCode() throws IOException {
        load(drifted()).succeeds();
        for (String kind : List.of("new", "misfit", "empty,new", "any")) {
            run("drift", _out, "--fail-on", kind).exits(1);
        }
        run("drift", _out, "--fail-on", "new", "--max-columns", 1).succeeds();
        run("drift", _out, "--fail-on", "space").exits(2);
        run("drift", drifted()).exits(2, "--schema");
    }

    @Test
    public void theUpdatedSchemaDeclaresNullsOnlyIfNoColumnLosesThem() throws IOException {
        Path old = edited(SCHEMA, json -> json.remove("enableColumnBasedNullHandling"));
        Path strict =
                edited(old, json -> json.withObject("/dimensionFieldSpecs/0").put("notNull", true));
        for (Path schema : List.of(old, strict)) {
            run("drift", drifted(), "--schema", schema, "--table", TABLE, "--out", _out)
                    .succeeds();
            assertEquals(
                    JSON.readTree(_out.resolve("schema.json").toFile()).has("enableColumnBasedNullHandling"),
                    schema.equals(old));
        }
    }

    @Test
    public void theUpdatedTableOnlyAddsAndStillRestoresStoredRows() throws IOException {
        load(drifted()).succeeds();
        Path next = _scratch.resolve("next");
        run("drift", _out, "--out", next).succeeds("1 new column");
        Path schema = next.resolve("schema.json");
        Path table = next.resolve("table.json");
        run("check", "--schema", schema, "--table", table, "--previous-schema", SCHEMA, "--previous-table", TABLE)
                .succeeds();
        run("drift", drifted(), "--schema", schema, "--table", table, "--fail-on", "new")
                .succeeds();

        List<String> records = new ArrayList<>();
        RecordFormat.Sink sink = records::add;
        SegmentRecords.restoreUnpacked(TableDefinition.read(schema, table), _out.resolve("segments"), sink);
        assertEquals(records, restored());
        run("drift", _out, "--out", _out).exits(1, "holds a loaded table");
    }
}
