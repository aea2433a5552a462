package io.pinotconform.benchmarks;

import java.io.IOException;
import java.util.Objects;
import org.openjdk.jmh.results.RunResult;

/** What one record of a set costs a side, in nanoseconds and in bytes allocated. */
record Cost(String set, Side side, double nanos, double bytes) {
    static Cost of(RunResult result) throws IOException {
        String set = result.getParams().getParam("_set");
        int records = LogSet.load(set).messages().size();
        return new Cost(
                set,
                Side.valueOf(result.getParams().getParam("_side")),
                result.getPrimaryResult().getScore() / records,
                Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"))
                                .getScore()
                        / records);
    }
}
