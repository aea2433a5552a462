package io.pinotconform.benchmarks;

import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** From a JSON Lines file to a finished segment, and from messages to the rows of a consuming segment. */
public class SegmentBenchmark extends Comparison {
    @Param({"BUILT_IN", "DECODER"})
    public Side _side;

    private SegmentJob _plain;
    private SegmentJob _indexed;

    @Setup
    public void prepare() throws Exception {
        _plain = new SegmentJob(_side, LogSet.load(_set), false);
        _indexed = new SegmentJob(_side, LogSet.load(_set), true);
    }

    @TearDown
    public void remove() throws IOException {
        _plain.close();
        _indexed.close();
    }

    @Benchmark
    public long fileToSegment() throws Exception {
        return _plain.buildSegment();
    }

    @Benchmark
    public long fileToSegmentWithJsonIndex() throws Exception {
        return _indexed.buildSegment();
    }

    @Benchmark
    public int messagesToConsumingSegment() throws Exception {
        return _indexed.consume();
    }
}
