package io.pinotconform.benchmarks;

import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A grown set into a finished segment with an index on its extras, by a server's way and by a batch job's. Pinot's
 * segment builder is much code, and the JIT compiler needs long for it.
 */
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 2, time = 2)
public class SegmentBenchmark extends Comparison {
    @Param({"BUILT_IN", "JSON_INDEX", "DECODER"})
    public Side _side;

    private SegmentJob _job;

    @Setup
    public void prepare() throws Exception {
        _job = new SegmentJob(_side, LogSet.load(_set).grown());
    }

    @TearDown
    public void remove() throws IOException {
        _job.close();
    }

    @Benchmark
    public long messagesToCommittedSegment() throws Exception {
        return SegmentJob.sizeAndRemove(_job.consumeAndCommit());
    }

    @Benchmark
    public long fileToSegment() throws Exception {
        return SegmentJob.sizeAndRemove(_job.build());
    }
}
