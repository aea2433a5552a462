package io.pinotconform.benchmarks;

import java.util.List;
import org.apache.pinot.segment.spi.index.reader.JsonIndexReader;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** The index's own time for a mix of {@code JSON_MATCH} filters, on a grown set. */
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class JsonMatchBenchmark extends Comparison {
    @Param({"false", "true"})
    public boolean _ourIndex;

    private JsonIndexReader _consuming;
    private JsonIndexReader _sealed;
    private List<String> _filters;

    @Setup
    public void build() throws Exception {
        IndexUnderTest index = new IndexUnderTest(LogSet.load(_set).grown(), _ourIndex);
        _consuming = index.consume();
        _sealed = index.sealedReader();
        _filters = index.filters();
    }

    @Benchmark
    public long consuming() {
        return matches(_consuming);
    }

    @Benchmark
    public long sealed() {
        return matches(_sealed);
    }

    private long matches(JsonIndexReader index) {
        return _filters.stream()
                .mapToLong(filter -> index.getMatchingDocIds(filter).getCardinality())
                .sum();
    }
}
