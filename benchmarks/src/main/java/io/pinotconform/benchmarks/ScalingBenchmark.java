package io.pinotconform.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.engine.Conformer;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pinot.spi.data.readers.GenericRow;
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

/**
 * The engine's time for one record that is large in one way, and for one ten times as large. Each has a suffixed and a
 * dropped key at its far end, so that it takes the slowest way through the engine.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(2)
public class ScalingBenchmark {
    private static final String FAR_END = "{\"a_noIndex\":1,\"password\":2,\"b\":3}";

    public enum Dimension {
        BYTES,
        KEYS,
        DEPTH
    }

    @Param
    public Dimension _dimension;

    @Param({"false", "true"})
    public boolean _wildcards;

    @Param({"1", "10"})
    public int _times;

    private final GenericRow _row = new GenericRow();
    private byte[] _record;
    private Conformer _conformer;

    @Setup
    public void start() throws IOException {
        String drops = _wildcards ? "'**.password','**.k.**.token','*.*.secret'" : "";
        _conformer = TestTable.of("{'columns':{'s':'STRING'},'config':{'fieldPathsToDrop':[" + drops + "]}}")
                .plan()
                .newConformer();
        String record = switch (_dimension) {
            case BYTES -> "{\"k\":{\"text\":\"" + "some words ".repeat(1000 * _times) + "\",\"k\":" + FAR_END + "}}";
            case KEYS ->
                IntStream.range(0, 500 * _times)
                        .mapToObj(i -> "\"k" + (10_000 + i) + "\":1,")
                        .collect(Collectors.joining("", "{\"k\":{", "\"k\":" + FAR_END + "}}"));
            case DEPTH -> "{\"n\":1,\"k\":".repeat(40 * _times) + FAR_END + "}".repeat(40 * _times);
        };
        _record = record.getBytes(UTF_8);
    }

    @Benchmark
    public GenericRow conform() {
        return _conformer.conform(_record, 0, _record.length, _row);
    }
}
