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

/** A query by path against the same query written by hand, from its SQL to its result, on a grown set. */
@Warmup(iterations = 4, time = 2)
@Measurement(iterations = 2, time = 1)
@Fork(1)
public class PathQueryBenchmark extends Comparison {
    @Param({"true", "false"})
    public boolean _byPath;

    private PathQueryTable _table;

    @Setup
    public void build() throws Exception {
        _table = new PathQueryTable(LogSet.load(_set).grown());
    }

    @TearDown
    public void remove() throws IOException {
        _table.close();
    }

    @Benchmark
    public List<Object[]> filter() {
        return _table.filter(_byPath);
    }

    @Benchmark
    public List<Object[]> groupBy() {
        return _table.groupBy(_byPath);
    }
}
