package io.pinotconform.benchmarks;

import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import com.google.common.io.Closer;
import com.google.common.math.Stats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.results.RunResult;

/** The same questions on paths that are stored in each way, from the SQL to the result. All must answer alike. */
@Warmup(iterations = 4, time = 5)
@Measurement(iterations = 2, time = 5)
@Fork(
        value = 3,
        jvmArgsAppend = {"-Xms3g", "-Xmx3g"})
public class PathQueryBenchmark extends Comparison {
    @Param("60")
    public int _megabytes;

    /** Reading the rows and DuckDB take long on a large set. */
    @Param("true")
    public boolean _withPeers;

    private final Map<String, Supplier<List<Object[]>>> _tasks = new LinkedHashMap<>();
    private final Closer _tables = Closer.create();

    @Setup
    public void build() throws Exception {
        LogSet set = LogSet.load(_set);
        Questions questions = Questions.of(set.messages());
        System.out.println(questions);
        List<byte[]> messages = set.grown(_megabytes).messages();
        Map<AskedTable.Way, AskedTable> tables = new EnumMap<>(AskedTable.Way.class);
        for (AskedTable.Way way :
                EnumSet.range(AskedTable.Way.COLUMN, _withPeers ? AskedTable.Way.ROWS : AskedTable.Way.INDEX)) {
            tables.put(way, _tables.register(new AskedTable(messages, questions, way)));
        }
        tables.put(AskedTable.Way.PINOT, tables.get(AskedTable.Way.COLUMN));
        DuckDbTable duckDb = _withPeers
                ? _tables.register(new DuckDbTable(
                        Objects.requireNonNull(tables.get(AskedTable.Way.COLUMN))
                                .input(),
                        questions))
                : null;
        questions.sql(path -> '"' + path + '"').forEach((question, sql) -> {
            Set<String> answers = new HashSet<>();
            tables.forEach((way, table) -> {
                _tasks.put(question + "/" + way, () -> table.ask(sql, way));
                answers.add(text(table.ask(sql, way)));
            });
            if (duckDb != null) {
                String own = Objects.requireNonNull(duckDb.sql().get(question));
                _tasks.put(question + "/DUCKDB", () -> duckDb.ask(own));
                answers.add(text(duckDb.ask(own)));
            }
            if (answers.size() > 1) {
                throw new IllegalStateException(sql + " has the answers " + answers);
            }
        });
    }

    /** A sum's last digits depend on the order of its terms. */
    private static String text(List<Object[]> rows) {
        return rows.stream()
                .flatMap(Stream::of)
                .map(cell ->
                        cell instanceof Double sum ? String.format(Locale.ROOT, "%.8e", sum) : String.valueOf(cell))
                .toList()
                .toString();
    }

    @TearDown
    public void remove() throws IOException {
        _tables.close();
    }

    @Benchmark
    public void inTurns(Blackhole answers) {
        _tasks.forEach((label, task) -> Turns.take(label, () -> answers.consume(task.get())));
    }

    /** For each question and set, the column's time in Pinot, and the other ways' as multiples of that. */
    static String format(List<RunResult> results) {
        Table<String, String, Double> nanos = TreeBasedTable.create();
        for (RunResult result : results) {
            result.getSecondaryResults().forEach((label, time) -> {
                if (label.startsWith(Turns.PREFIX)) {
                    nanos.put(
                            StringUtils.substringBetween(label, Turns.PREFIX, "/") + " | "
                                    + result.getParams().getParam("_set"),
                            StringUtils.substringAfter(label, "/"),
                            time.getScore());
                }
            });
        }
        String pinot = AskedTable.Way.PINOT.name();
        List<String> ways =
                nanos.columnKeySet().stream().filter(way -> !way.equals(pinot)).toList();
        StringBuilder table = new StringBuilder("| Query | Set | Pinot, ms | " + String.join(" | ", ways)
                + " |\n|---|---|" + "--:|".repeat(ways.size() + 1) + "\n");
        Table<String, String, List<Double>> ratios = TreeBasedTable.create();
        nanos.rowMap().forEach((row, times) -> {
            double base = Objects.requireNonNull(times.get(pinot));
            table.append(String.format(Locale.ROOT, "| %s | %.2f |", row, base / 1e6));
            for (String way : ways) {
                double ratio = times.getOrDefault(way, Double.NaN) / base;
                table.append(String.format(Locale.ROOT, " %.2fx |", ratio));
                ratios.row(StringUtils.substringBefore(row, " |"))
                        .computeIfAbsent(way, unused -> new ArrayList<>())
                        .add(Math.log(ratio));
            }
            table.append('\n');
        });
        ratios.rowMap().forEach((question, logarithms) -> {
            table.append("| " + question + " | geometric mean | |");
            logarithms
                    .values()
                    .forEach(all -> table.append(String.format(Locale.ROOT, " %.2fx |", Math.exp(Stats.meanOf(all)))));
            table.append('\n');
        });
        return table.toString();
    }
}
