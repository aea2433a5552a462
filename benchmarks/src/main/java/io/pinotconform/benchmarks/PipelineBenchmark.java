package io.pinotconform.benchmarks;

import io.pinotconform.testing.Streams;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.BytesStreamMessage;
import org.apache.pinot.spi.stream.StreamDataDecoder;
import org.apache.pinot.spi.stream.StreamDataDecoderResult;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Message bytes to rows out of Pinot's whole transform pipeline, by the calls that a consuming segment makes. One
 * operation is one pass over a set, so that each record counts equally however short an iteration is.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 7, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g"})
public class PipelineBenchmark {
    @Param(GeneratedLogs.FLAT)
    public String _set;

    @Param
    public Side _side;

    private List<BytesStreamMessage> _messages;
    private StreamDataDecoder _decoder;
    private TransformPipeline _pipeline;

    @Setup
    public void start() throws Exception {
        LogSet set = LogSet.load(_set);
        _messages = set.messages().stream().map(Streams::message).toList();
        try (TableFolder files = new TableFolder(set.table())) {
            TestTable table = _side.configure(set.table(), files);
            _decoder = Streams.start(_side.newDecoder(), Map.of(), table, table.fieldsToRead());
            _pipeline = table.newPipeline();
        }
    }

    @Benchmark
    public void bytesToRows(Blackhole blackhole) {
        for (BytesStreamMessage message : _messages) {
            blackhole.consume(rowsOf(message));
        }
    }

    /** A side that rejects a message would be timed for less work, so that ends the run. */
    List<GenericRow> rowsOf(BytesStreamMessage message) {
        StreamDataDecoderResult decoded = _decoder.decode(message);
        GenericRow row = decoded.getResult();
        if (row == null) {
            throw new IllegalStateException(_side + " rejected a message of " + _set, decoded.getException());
        }
        return _pipeline.processRow(row).getTransformedRows();
    }
}
