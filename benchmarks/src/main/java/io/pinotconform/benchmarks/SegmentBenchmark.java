package io.pinotconform.benchmarks;

import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * From a JSON Lines file to a finished segment, and from messages to the rows of a consuming segment. Pinot's segment
 * builder is much code, and the JIT compiler needs long for it.
 */
@Warmup(iterations = 7, time = 2)
@Measurement(iterations = 3, time = 2)
@Fork(2)
public class SegmentBenchmark extends Comparison {
    private static final int COPIES = 10;

    @Param({"BUILT_IN", "DECODER"})
    public Side _side;

    private SegmentJob _plain;
    private SegmentJob _large;
    private SegmentJob _indexed;

    @Setup
    public void prepare() throws Exception {
        _plain = new SegmentJob(_side, LogSet.load(_set), false);
        _large = new SegmentJob(_side, LogSet.load(_set).repeated(COPIES), false);
        _indexed = new SegmentJob(_side, LogSet.load(_set), true);
    }

    @TearDown
    public void remove() throws IOException {
        _plain.close();
        _large.close();
        _indexed.close();
    }

    @Benchmark
    public long fileToSegment() throws Exception {
        return _plain.buildSegment();
    }

    /** Each segment has a fixed cost in files to make and to sync, which weighs on a small set. */
    @Benchmark
    @OperationsPerInvocation(COPIES)
    public long fileToSegmentOfTenCopies() throws Exception {
        return _large.buildSegment();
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
