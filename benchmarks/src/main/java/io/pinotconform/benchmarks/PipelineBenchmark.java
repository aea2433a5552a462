package io.pinotconform.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Message bytes to rows out of Pinot's whole transform pipeline. */
public class PipelineBenchmark extends Comparison {
    @Param({"BUILT_IN", "DECODER", "ENRICHER", "FLOOR"})
    public Side _side;

    private MessageFeed _feed;

    @Setup
    public void start() throws Exception {
        _feed = new MessageFeed(_side, LogSet.load(_set));
    }

    @Benchmark
    public void bytesToRows(Blackhole blackhole) {
        _feed.consumeAll(blackhole);
    }
}
