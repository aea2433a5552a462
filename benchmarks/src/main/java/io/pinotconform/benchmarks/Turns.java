package io.pinotconform.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** The CPU time of each of several tasks that a benchmark runs in turns, so that a machine's moods hit all alike. */
public final class Turns implements InternalProfiler {
    static final String PREFIX = "turn ";
    /** Ten ticks of the process's clock. */
    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final OperatingSystemMXBean SYSTEM =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    /** By label, the nanoseconds and the number of runs. */
    private static final Map<String, long[]> TOTALS = new ConcurrentHashMap<>();

    static void take(String label, Runnable task) {
        long[] total = TOTALS.computeIfAbsent(label, unused -> new long[2]);
        long start = SYSTEM.getProcessCpuTime();
        long end = System.nanoTime() + SLICE_NANOS;
        do {
            task.run();
            total[1]++;
        } while (System.nanoTime() < end);
        total[0] += SYSTEM.getProcessCpuTime() - start;
    }

    @Override
    public String getDescription() {
        return "CPU time of each task";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        TOTALS.clear();
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return TOTALS.entrySet().stream()
                .map(task -> new ScalarResult(
                        PREFIX + task.getKey(),
                        (double) task.getValue()[0] / task.getValue()[1],
                        "ns/op",
                        AggregationPolicy.AVG))
                .toList();
    }
}
