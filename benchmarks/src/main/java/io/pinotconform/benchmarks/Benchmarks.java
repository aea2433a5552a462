package io.pinotconform.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the benchmarks with any of JMH's options, and prints a table of ratios for each. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) throws CommandLineOptionException, IOException, RunnerException {
        CommandLineOptions given = new CommandLineOptions(arguments);
        if (given.shouldHelp()) {
            given.showHelp();
            return;
        }
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(given)
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .timeUnit(TimeUnit.NANOSECONDS)
                .mode(Mode.AverageTime);
        if (given.getIncludes().isEmpty()) {
            options.exclude(ScalingBenchmark.class.getSimpleName());
        }
        if (!given.getParameter("_set").hasValue()) {
            options.param("_set", LogSet.names().toArray(String[]::new));
        }
        Map<String, List<Cost>> measures = new TreeMap<>();
        for (RunResult result : new Runner(options.build()).run()) {
            if (result.getParams().getParam("_side") == null) {
                // It compares nothing, so JMH's own table says all.
                continue;
            }
            measures.computeIfAbsent(result.getPrimaryResult().getLabel(), label -> new ArrayList<>())
                    .add(Cost.of(result));
        }
        measures.forEach((label, costs) -> System.out.printf("%n%s%n%n%s", label, RatioTable.format(costs)));
        System.out.printf("%nSpeed and allocation are ratios to BUILT_IN. A stand-in does Pinot's JSON decoding.%n");
    }
}
