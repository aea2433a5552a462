package io.pinotconform.cli.migrate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.config.internal.BlockJson;
import io.pinotconform.plugin.ConformingMessageDecoder;
import io.pinotconform.plugin.ConformingRecordReader;
import io.pinotconform.plugin.ConformingRecordReaderConfig;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.pinot.spi.data.Schema;

/** Rewrites the JSON of one table config. All that has nothing to do with the built-in stays as it was typed. */
final class TableRewrite {
    static final String BUILT_IN = "schemaConformingTransformerConfig";

    private static final String DECODER = ConformingMessageDecoder.class.getName();
    private static final Set<String> JSON_DECODERS = Set.of(
            "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder",
            "org.apache.pinot.plugin.stream.kafka.KafkaJSONMessageDecoder",
            "org.apache.pinot.core.realtime.impl.kafka.KafkaJSONMessageDecoder");

    private TableRewrite() {}

    static boolean usesBuiltIn(JsonNode table) {
        return table.path("ingestionConfig").hasNonNull(BUILT_IN);
    }

    static ObjectNode rewrite(ObjectNode old, Schema schema, Consumer<String> notes) {
        ObjectNode table = old.deepCopy();
        ObjectNode ingestion = table.withObjectProperty("ingestionConfig");
        BlockJson.addTo(table).setAll(BuiltInOptions.translate(ingestion.remove(BUILT_IN), schema, notes));
        ingestion.at("/streamIngestionConfig/streamConfigMaps").forEach(stream -> switchDecoder(stream, notes));
        switchDecoder(table.at("/tableIndexConfig/streamConfigs"), notes);
        if (table.path("tableType").asText().equalsIgnoreCase("OFFLINE")) {
            notes.accept("""
                    Change each batch job's spec when you switch. Pinot's own readers would leave the extras out:
                      recordReaderSpec:
                        dataFormat: other
                        className: %s
                        configClassName: %s
                        configs:
                          schemaURI: http://CONTROLLER:9000/schemas/NAME
                          tableConfigURI: http://CONTROLLER:9000/tables/NAME?type=offline
                    For another format than JSON, add the old className to configs as 'delegate'.""".formatted(
                            ConformingRecordReader.class.getName(), ConformingRecordReaderConfig.class.getName()));
        }
        return table;
    }

    private static void switchDecoder(JsonNode config, Consumer<String> notes) {
        String prefix = "stream." + config.path("streamType").asText() + ".decoder.";
        String old = config.path(prefix + "class.name").asText();
        if (!(config instanceof ObjectNode stream) || old.isEmpty() || old.equals(DECODER)) {
            return;
        }
        stream.put(prefix + "class.name", DECODER);
        // A custom extractor changes the records, so it has to keep running.
        if (JSON_DECODERS.contains(old) && !stream.has(prefix + "prop.recordExtractorClass")) {
            notes.accept("The decoder is now " + DECODER + ".");
        } else {
            stream.put(prefix + "prop.delegate", old);
            notes.accept("The decoder is now " + DECODER + ", with " + old + " as its delegate.");
        }
    }
}
