package io.pinotconform.benchmarks;

import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A query from its SQL to its result, on the table that {@code suggest} gives and on a single JSON column. Most of a
 * query's code runs once, so the JIT compiler needs thousands of queries.
 */
@Warmup(iterations = 8, time = 5)
@Measurement(iterations = 3, time = 2)
@Fork(1)
public class SuggestedTableBenchmark extends Comparison {
    @Param({"true", "false"})
    public boolean _suggested;

    private SuggestedSegment _table;

    @Setup
    public void build() throws Exception {
        _table = new SuggestedSegment(LogSet.load(_set), _suggested);
    }

    @TearDown
    public void remove() throws IOException {
        _table.close();
    }

    @Benchmark
    public List<Object[]> filter() {
        return _table.filter();
    }

    @Benchmark
    public List<Object[]> groupBy() {
        return _table.groupBy();
    }
}
