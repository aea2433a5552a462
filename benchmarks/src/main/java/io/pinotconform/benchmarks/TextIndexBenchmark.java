package io.pinotconform.benchmarks;

import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Message bytes to rows, with a multi-value merged text index column that cuts no document. */
public class TextIndexBenchmark extends Comparison {
    @Param({"BUILT_IN", "DECODER"})
    public Side _side;

    private MessageFeed _feed;

    @Setup
    public void start() throws Exception {
        LogSet set = LogSet.load(_set);
        set.table()
                .schema()
                .addField(new DimensionFieldSpec("__mergedTextIndex", DataType.STRING, false, Integer.MAX_VALUE, null));
        _feed = new MessageFeed(_side, set);
    }

    @Benchmark
    public void bytesToRowsWithTextIndex(Blackhole blackhole) {
        _feed.consumeAll(blackhole);
    }
}
