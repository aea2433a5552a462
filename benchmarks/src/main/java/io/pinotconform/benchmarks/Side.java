package io.pinotconform.benchmarks;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.plugin.ConformingMessageDecoder;
import io.pinotconform.testing.StandInJsonDecoder;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.pinot.spi.config.table.ingestion.SchemaConformingTransformerConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.StreamMessageDecoder;
import org.apache.pinot.spi.utils.JsonUtils;

/** What is compared: a decoder and a table config. All else is the same for every side. */
public enum Side {
    /** Pinot's JSON decoding, by its stand-in, and Pinot's built-in transformer. Every ratio is to this side. */
    BUILT_IN,
    /** Our decoder, with the JSON index of our second jar. */
    JSON_INDEX,

    /** Our decoder, with the path index. */
    DECODER,
    /** Pinot's JSON decoding, by its stand-in, and our enricher. */
    ENRICHER,
    /** A decoder that does nothing, and no conforming: what the rest of Pinot's pipeline costs for an empty row. */
    FLOOR;

    StreamMessageDecoder<byte[]> newDecoder() {
        return switch (this) {
            case BUILT_IN, ENRICHER -> new StandInJsonDecoder();
            case JSON_INDEX, DECODER -> new ConformingMessageDecoder();
            case FLOOR -> new IdleDecoder();
        };
    }

    TestTable configure(TestTable table, TableFolder files) throws IOException {
        return switch (this) {
            case BUILT_IN -> withBuiltIn(table);
            case JSON_INDEX, DECODER -> table;
            case ENRICHER -> files.tableWithUris();
            case FLOOR -> table.withoutBlock();
        };
    }

    /** The same extras, suffix, renames and dropped paths. By default the built-in would not store {@code message}. */
    private static TestTable withBuiltIn(TestTable table) throws IOException {
        ObjectNode options = JsonUtils.newObjectNode()
                .put("indexableExtrasField", "indexableExtras")
                .put("unindexableExtrasField", "unindexableExtras")
                .put("enableUnindexableExtras", table.plan().roles().unindexableExtras() != null)
                .put("unindexableFieldSuffix", "_noIndex");
        options.putArray("fieldPathsToSkipStorage");
        options.setAll(table.options());
        TestTable builtIn = table.withoutBlock();
        Objects.requireNonNull(builtIn.tableConfig().getIngestionConfig())
                .setSchemaConformingTransformerConfig(
                        JsonUtils.jsonNodeToObject(options, SchemaConformingTransformerConfig.class));
        return builtIn;
    }

    private static final class IdleDecoder implements StreamMessageDecoder<byte[]> {
        @Override
        public void init(Map<String, String> properties, Set<String> fieldsToRead, String topic) {}

        @Override
        public GenericRow decode(byte[] message, GenericRow row) {
            return row;
        }

        @Override
        public GenericRow decode(byte[] message, int offset, int length, GenericRow row) {
            return row;
        }
    }
}
