package io.pinotconform.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the benchmarks with any of JMH's options, and prints a table of ratios for each. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) throws Exception {
        CommandLineOptions given = new CommandLineOptions(arguments);
        if (given.shouldHelp()) {
            given.showHelp();
            return;
        }
        if (given.shouldList()) {
            new Runner(given).list();
            return;
        }
        ChainedOptionsBuilder options = new OptionsBuilder()
                .parent(given)
                .addProfiler(GCProfiler.class)
                .addProfiler(CpuProfiler.class)
                .addProfiler(Turns.class)
                .shouldFailOnError(true)
                .timeUnit(TimeUnit.NANOSECONDS)
                .mode(Mode.AverageTime);
        if (given.getIncludes().isEmpty()) {
            options.exclude(ScalingBenchmark.class.getSimpleName());
        }
        if (!given.getParameter("_set").hasValue()) {
            options.param("_set", LogSet.names().toArray(String[]::new));
        }
        print(new Runner(options.build()).run());
        // Pinot leaves threads running.
        System.exit(0);
    }

    /** Other results compare nothing, so JMH's own table says all about them. */
    private static void print(Collection<RunResult> results) throws Exception {
        Map<String, List<Cost>> measures = new TreeMap<>();
        for (RunResult result : withParameter(results, "_side")) {
            measures.computeIfAbsent(result.getPrimaryResult().getLabel(), label -> new ArrayList<>())
                    .add(Cost.of(result));
        }
        if (!measures.isEmpty()) {
            measures.forEach((label, costs) -> System.out.printf("%n%s%n%n%s", label, RatioTable.format(costs)));
            System.out.printf(
                    "%nSpeed and allocation are ratios to BUILT_IN. A stand-in does Pinot's JSON decoding.%n");
            Path chart = Path.of(System.getProperty("conform.chart", "benchmarks.svg"));
            Chart.draw(measures, chart);
            System.out.printf("The chart is in %s%n", chart);
        }
        if (measures.containsKey("fileToSegment")) {
            System.out.printf("%nwhat is stored%n%n%s", StoredTables.format(LogSet.names()));
        }
        List<RunResult> paths = withParameter(results, "_megabytes");
        if (!paths.isEmpty()) {
            System.out.printf(
                    "%nqueries, as multiples of a column's CPU time in Pinot%n%n%s", PathQueryBenchmark.format(paths));
        }
        List<RunResult> searches = results.stream()
                .filter(result -> result.getParams().getBenchmark().startsWith(SearchBenchmark.class.getName()))
                .toList();
        if (!searches.isEmpty()) {
            System.out.printf("%nsearches, in CPU time%n%n%s", SearchBenchmark.format(searches));
        }
        List<RunResult> matches = withParameter(results, "_ourIndex");
        if (!matches.isEmpty()) {
            System.out.printf("%nour JSON index against Pinot's%n%n%s", IndexTables.format(matches));
        }
    }

    private static List<RunResult> withParameter(Collection<RunResult> results, String name) {
        return results.stream()
                .filter(result -> result.getParams().getParam(name) != null)
                .toList();
    }
}
