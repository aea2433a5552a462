package io.pinotconform.benchmarks;

import java.io.IOException;
import java.util.Objects;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/** What one record of a set costs a side, in nanoseconds and in bytes allocated. */
record Cost(String set, Side side, double nanos, double bytes) {
    static Cost of(RunResult result) throws IOException {
        String set = result.getParams().getParam("_set");
        // A segment's building waits for the disk, and keeps the collector busy on another core.
        boolean buildsSegments = result.getParams().getBenchmark().startsWith(SegmentBenchmark.class.getName());
        int records = (buildsSegments ? LogSet.load(set).grown() : LogSet.load(set))
                .messages()
                .size();
        Result<?> time = buildsSegments
                ? Objects.requireNonNull(result.getSecondaryResults().get(CpuProfiler.LABEL))
                : result.getPrimaryResult();
        return new Cost(
                set,
                Side.valueOf(result.getParams().getParam("_side")),
                time.getScore() / records,
                Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                                .getScore()
                        / records);
    }
}
