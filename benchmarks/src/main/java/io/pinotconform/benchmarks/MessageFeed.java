package io.pinotconform.benchmarks;

import io.pinotconform.testing.Streams;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.BytesStreamMessage;
import org.apache.pinot.spi.stream.StreamDataDecoder;
import org.apache.pinot.spi.stream.StreamDataDecoderResult;
import org.apache.pinot.spi.stream.StreamMessageDecoder;
import org.openjdk.jmh.infra.Blackhole;

/** Takes messages to rows out of Pinot's whole transform pipeline, by the calls that a consuming segment makes. */
final class MessageFeed {
    private final List<BytesStreamMessage> _messages;
    private final StreamDataDecoder _decoder;
    private final TransformPipeline _pipeline;

    MessageFeed(Side side, LogSet set) throws Exception {
        _messages = set.messages().stream().map(Streams::message).toList();
        try (TableFolder files = new TableFolder(set.table())) {
            TestTable table = side.configure(set.table(), files);
            _decoder = Streams.start(side.newDecoder(), Map.of(), table, table.fieldsToRead());
            _pipeline = table.newPipeline();
        }
    }

    /** For a table that is used as it is. */
    MessageFeed(StreamMessageDecoder<byte[]> decoder, LogSet set) throws Exception {
        _messages = set.messages().stream().map(Streams::message).toList();
        _decoder = Streams.start(decoder, Map.of(), set.table(), set.table().fieldsToRead());
        _pipeline = set.table().newPipeline();
    }

    void consumeAll(Blackhole blackhole) {
        for (BytesStreamMessage message : _messages) {
            blackhole.consume(rowsOf(message));
        }
    }

    void forEachRow(IOConsumer<GenericRow> sink) throws IOException {
        for (BytesStreamMessage message : _messages) {
            for (GenericRow row : rowsOf(message)) {
                sink.accept(row);
            }
        }
    }

    /** A side that rejects a message would be timed for less work, so that ends the run. */
    List<GenericRow> rowsOf(BytesStreamMessage message) {
        StreamDataDecoderResult decoded = _decoder.decode(message);
        GenericRow row = decoded.getResult();
        if (row == null) {
            throw new IllegalStateException("A message was rejected", decoded.getException());
        }
        return _pipeline.processRow(row).getTransformedRows();
    }
}
