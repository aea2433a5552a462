package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.plugin.ConformingMessageDecoder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.testng.annotations.Test;

public class MigrateCommandTest extends CommandTestBase {
    private static final String DECODER = "stream.kafka.decoder.class.name";
    private static final String STREAM = "/ingestionConfig/streamIngestionConfig/streamConfigMaps/0";
    private static final String OPTIONS = "/ingestionConfig/enrichmentConfigs/0/properties";

    @Test
    public void defaultsAreWrittenOutAndASampleShowsNoValue() throws IOException {
        Path sample =
                file("in", "{\"ts\":1710000000000,\"x\":[{\"pin\":\"SECRET\"}],\"y\":true}", "{\"ts\":1710000000000}");
        Outcome outcome = run("migrate", "--schema", schema("JSON"), "--table", old(TABLE, ""), "--sample", sample)
                .succeeds("recordReaderSpec", "1 of 2 records", "1  boolean", "1  dropped", "Left out 'typo'");
        assertFalse(outcome.err().contains("SECRET"));
        JsonNode table = JSON.readTree(outcome.out());
        assertEquals(table.at(OPTIONS + "/indexableExtrasField").asText(), "json_data");
        assertEquals(table.at(OPTIONS + "/unindexableFieldSuffix").asText(), "_noindex");
        assertEquals(table.at(OPTIONS + "/fieldPathsToSkipStorage").toString(), "[\"message\"]");
        assertEquals(table.get("segmentsConfig"), JSON.readTree(TABLE.toFile()).get("segmentsConfig"));
        run("migrate", "--schema", schema("JSON"), "--table", file("new", outcome.out()))
                .exits(1, "nothing to migrate");
    }

    @Test
    public void aHybridTableGetsOurDecoderWithADelegateForOtherFormats() throws IOException {
        for (String decoder : List.of("org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder", "my.Avro")) {
            ObjectNode both = JSON.createObjectNode();
            both.set("OFFLINE", JSON.readTree(old(TABLE, "").toFile()));
            both.set(
                    "REALTIME",
                    JSON.readTree(old(EXAMPLES.resolve("realtime-table.json"), decoder)
                            .toFile()));
            JsonNode result =
                    JSON.readTree(run("migrate", "--schema", schema("JSON"), "--table", file("both", both.toString()))
                            .succeeds()
                            .out());
            JsonNode stream = result.at("/REALTIME" + STREAM);
            assertTrue(result.at("/OFFLINE" + OPTIONS).isObject());
            assertEquals(stream.get(DECODER).asText(), ConformingMessageDecoder.class.getName());
            assertEquals(
                    stream.path("stream.kafka.decoder.prop.delegate").asText(),
                    decoder.equals("my.Avro") ? decoder : "");
        }
    }

    @Test
    public void aBrokenOrMissingSampleIsNamed() throws IOException {
        Path sample = file("in", "{\"ts\":1710000000000}", "{\"x\":SECRET}");
        Outcome outcome = run("migrate", "--schema", schema("JSON"), "--table", old(TABLE, ""), "--sample", sample)
                .exits(1, "line 2", "remove it from the sample");
        assertFalse(outcome.err().contains("SECRET"));
        run("migrate", "--schema", schema("JSON"), "--table", old(TABLE, ""), "--sample", "absent.jsonl")
                .exits(1, "absent.jsonl", "No such file");
    }

    @Test
    public void extrasThatPinotWouldTrimAreNamed() throws IOException {
        run("migrate", "--schema", schema("STRING"), "--table", old(TABLE, "")).exits(1, "json_data", "NO_ACTION");
    }

    private Path schema(String extrasType) throws IOException {
        return edited(
                SCHEMA,
                json -> List.of("json_data", "json_data_no_idx")
                        .forEach(name -> json.withArray("/dimensionFieldSpecs")
                                .addObject()
                                .put("name", name)
                                .put("dataType", extrasType)));
    }

    private Path old(Path example, String decoder) throws IOException {
        return edited(example, json -> {
            json.withObject("/ingestionConfig").remove("enrichmentConfigs");
            json.withObject("/ingestionConfig/schemaConformingTransformerConfig")
                    .put("typo", 1)
                    .putArray("fieldPathsToDrop")
                    .add("x.pin");
            if (!decoder.isEmpty()) {
                json.withObject(STREAM).put(DECODER, decoder);
            }
        });
    }
}
