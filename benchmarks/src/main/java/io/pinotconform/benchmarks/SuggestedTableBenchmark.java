package io.pinotconform.benchmarks;

import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** A query from its SQL to its result, on the table that {@code suggest} gives and on a single JSON column. */
@Fork(1)
public class SuggestedTableBenchmark extends Comparison {
    @Param({"true", "false"})
    public boolean _suggested;

    private QueryTable _table;

    @Setup
    public void build() throws Exception {
        _table = new QueryTable(LogSet.load(_set), _suggested);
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
