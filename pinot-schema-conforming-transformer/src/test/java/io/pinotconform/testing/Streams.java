package io.pinotconform.testing;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.segment.local.segment.virtualcolumn.VirtualColumnProviderFactory;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.stream.BytesStreamMessage;
import org.apache.pinot.spi.stream.LongMsgOffset;
import org.apache.pinot.spi.stream.StreamConfig;
import org.apache.pinot.spi.stream.StreamDataDecoder;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.apache.pinot.spi.stream.StreamMessageDecoder;
import org.apache.pinot.spi.stream.StreamMessageMetadata;

/** Starts a decoder, and wraps a message for it, as a consuming segment does. */
public final class Streams {
    private Streams() {}

    public static StreamDataDecoder start(
            StreamMessageDecoder<byte[]> decoder, Map<String, String> properties, TestTable table, Set<String> fields)
            throws Exception {
        Map<String, String> stream = new HashMap<>();
        stream.put("streamType", "kafka");
        stream.put("stream.kafka.topic.name", "events");
        stream.put("stream.kafka.decoder.class.name", decoder.getClass().getName());
        properties.forEach((key, value) -> stream.put("stream.kafka.decoder.prop." + key, value));
        Schema schema = new Schema();
        schema.setSchemaName(table.schema().getSchemaName());
        schema.setPrimaryKeyColumns(table.schema().getPrimaryKeyColumns());
        // A consuming segment gives its decoder and its pipeline the same field specs.
        table.schema().getAllFieldSpecs().forEach(schema::addField);
        VirtualColumnProviderFactory.addBuiltInVirtualColumnsToSegmentSchema(schema, "segment");
        decoder.init(fields, new StreamConfig(table.tableConfig().getTableName(), stream), table.tableConfig(), schema);
        return new StreamDataDecoderImpl(decoder);
    }

    /** A message without key or headers. */
    public static BytesStreamMessage message(byte[] value) {
        return new BytesStreamMessage(value, metadata().build());
    }

    public static StreamMessageMetadata.Builder metadata() {
        return new StreamMessageMetadata.Builder().setOffset(new LongMsgOffset(0), new LongMsgOffset(1));
    }
}
