package io.pinotconform.testing;

import static org.testng.Assert.assertTrue;

import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.plugin.ConformingMessageDecoder;
import io.pinotconform.plugin.ConformingRecordReader;
import io.pinotconform.plugin.SchemaConformingTransformer;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.segment.local.recordtransformer.RecordTransformerUtils;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.recordtransformer.RecordTransformer;
import org.apache.pinot.spi.stream.BytesStreamMessage;
import org.apache.pinot.spi.stream.StreamDataDecoder;
import org.apache.pinot.spi.stream.StreamDataDecoderResult;

/** One route, set up for one table as Pinot sets it up. It takes any number of messages. */
public final class Ingestion implements Closeable {
    private static final Map<String, String> DECODER_DELEGATE = Map.of("delegate", StandInJsonDecoder.class.getName());
    private static final Map<String, String> READER_DELEGATE = Map.of("delegate", StandInJsonReader.class.getName());

    private final Route _route;
    private final TestTable _table;
    private final TableFolder _files;
    private final TransformPipeline _pipeline;
    private final Set<String> _fields;
    private final StreamDataDecoder _decoder;

    public Ingestion(Route route, TestTable table) throws Exception {
        _route = route;
        _table = table;
        _files = new TableFolder(table);
        try {
            TestTable wired = route == Route.ENRICHER ? _files.tableWithUris() : table;
            boolean constructed = route == Route.CONSTRUCTED_ENRICHER;
            _pipeline = constructed ? embeddedPipeline(table) : wired.newPipeline();
            _fields = constructed ? _pipeline.getInputColumns() : wired.fieldsToRead();
            _decoder = switch (route) {
                case DECODER -> Streams.start(new ConformingMessageDecoder(), Map.of(), wired, _fields);
                case WRAPPING_DECODER ->
                    Streams.start(new ConformingMessageDecoder(), DECODER_DELEGATE, wired, _fields);
                case ENRICHER, CONSTRUCTED_ENRICHER ->
                    Streams.start(new StandInJsonDecoder(), Map.of(), wired, _fields);
                case READER, WRAPPING_READER -> null;
            };
        } catch (Exception e) {
            _files.close();
            throw e;
        }
    }

    private static TransformPipeline embeddedPipeline(TestTable table) throws IOException {
        List<RecordTransformer> transformers = new ArrayList<>();
        transformers.add(new SchemaConformingTransformer(table.tableConfig(), table.schema()));
        transformers.addAll(RecordTransformerUtils.getDefaultTransformers(
                table.withoutBlock().tableConfig(), table.schema()));
        return new TransformPipeline(table.tableConfig().getTableName(), transformers);
    }

    public Outcome ingest(byte[] message) throws IOException {
        if (!_route.readsFiles()) {
            return consume(Streams.message(message));
        }
        try (RecordReader reader = open("input", message)) {
            return read(reader);
        }
    }

    /** For a route that reads a stream. */
    public Outcome consume(BytesStreamMessage message) {
        Outcome outcome = new Outcome(_table);
        StreamDataDecoderResult decoded = _decoder.decode(message);
        if (decoded.getException() == null) {
            try {
                outcome.process(_pipeline, decoded.getResult());
            } catch (RejectedRecordException e) {
                outcome.rejects().add(e);
            }
        } else {
            outcome.rejects().add(decoded.getException());
        }
        return outcome;
    }

    /** For a route that reads files: a reader of a file with this name and content. */
    public RecordReader open(String name, byte[] content) throws IOException {
        RecordReader reader = new ConformingRecordReader();
        reader.init(
                _files.write(name, content),
                _fields,
                _files.readerConfig(_route.readsBytes() ? Map.of() : READER_DELEGATE));
        return reader;
    }

    /** Reads one record, which must be there. A reject is thrown. */
    public Outcome readNext(RecordReader reader) throws IOException {
        assertTrue(reader.hasNext(), "The file has a further record");
        Outcome outcome = new Outcome(_table);
        outcome.process(_pipeline, reader.next(new GenericRow()));
        return outcome;
    }

    /** Reads to the end, going on after each rejected record. A file that cannot be read further is a last reject. */
    public Outcome read(RecordReader reader) throws IOException {
        Outcome outcome = new Outcome(_table);
        GenericRow row = new GenericRow();
        try {
            while (reader.hasNext()) {
                row.clear();
                try {
                    outcome.process(_pipeline, reader.next(row));
                } catch (RejectedRecordException e) {
                    outcome.rejects().add(e);
                }
            }
        } catch (UncheckedIOException e) {
            outcome.rejects().add(e);
        }
        return outcome;
    }

    @Override
    public void close() throws IOException {
        _files.close();
    }
}
