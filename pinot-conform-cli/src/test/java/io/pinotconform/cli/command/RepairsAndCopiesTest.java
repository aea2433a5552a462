package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.testng.annotations.Test;

/** The options {@code repairJson} and {@code columnsFromArrays}, as the commands show them. */
public class RepairsAndCopiesTest extends CommandTestBase {
    private static final String RECORD =
            "{\"ts\":1790000000000,\"arns\":\"own\",\"r\":[{\"id\":\"a\"},{\"id\":\"b\"}]}";

    private Path tableWith(Consumer<ObjectNode> options) throws IOException {
        return edited(
                TABLE, json -> options.accept(json.withObject("/ingestionConfig/enrichmentConfigs/0/properties")));
    }

    private Path schemaWith(String multiValueColumn) throws IOException {
        return edited(
                SCHEMA,
                json -> json.withArray("dimensionFieldSpecs")
                        .addObject()
                        .put("name", multiValueColumn)
                        .put("dataType", "STRING")
                        .put("singleValueField", false));
    }

    @Test
    public void loadCountsRepairs() throws IOException {
        Path table = tableWith(options -> options.put("repairJson", true));
        Path input = file("in.jsonl", RECORD, "{\"loss\":NaN}", "{\"n\":1,}");
        assertTrue(run("preview", input, "--schema", SCHEMA, "--table", table)
                .succeeds()
                .out()
                .contains("NaN"));
        run("load", input, "--schema", SCHEMA, "--table", table, "--out", _out).succeeds("repaired 2 records");
        assertEquals(
                JSON.readTree(_out.resolve("report.json").toFile())
                        .get("repaired")
                        .asInt(),
                2);
        assertEquals(restored().size(), 3);
    }

    @Test
    public void rewriteBackfillsACopyAndRestoresTheSame() throws IOException {
        load(file("in.jsonl", RECORD)).succeeds();
        List<?> before = List.copyOf(restored());
        Path table = tableWith(options -> options.putObject("columnsFromArrays").put("arns", "r.id"));
        run("rewrite", _out, "--schema", schemaWith("arns"), "--table", table).succeeds();
        for (String filter : List.of("arns = 'b'", "\"r.id\" = 'b'")) {
            String out = run("query", _out, "SELECT COUNT(*) + 41 FROM logs WHERE " + filter)
                    .succeeds()
                    .out();
            assertTrue(out.contains("42"), out);
        }
        assertEquals(List.copyOf(restored()), before);
    }

    @Test
    public void checkAndDriftExplainAColumnInsideAnArray() throws IOException {
        Path schema = schemaWith("r.id");
        run("check", "--schema", schema, "--table", TABLE).succeeds("[r.id]", "columnsFromArrays");
        String drift = run("drift", file("in.jsonl", RECORD), "--schema", schema, "--table", TABLE)
                .succeeds()
                .out();
        assertTrue(drift.contains("'r.id' lies inside the array 'r'"), drift);
        Path renamed = tableWith(options ->
                options.withObjectProperty("columnNameToJsonKeyPathMap").put("ids", "r[*].id"));
        String check = run("check", "--schema", schemaWith("ids"), "--table", renamed)
                .succeeds()
                .out();
        assertTrue(check.contains("warning: Column 'ids' stays empty"), check);
    }
}
