package io.pinotconform.benchmarks;

import com.google.common.collect.Maps;
import com.google.common.io.Closer;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;
import org.openjdk.jmh.results.RunResult;

/** Questions about all of each record, with and without the path index. Those on one line must answer alike. */
@Warmup(iterations = 2, time = 4)
@Measurement(iterations = 2, time = 4)
@Fork(
        value = 3,
        jvmArgsAppend = {"-Xms3g", "-Xmx3g"})
public class SearchBenchmark extends Comparison {
    private static final int MEGABYTES = 60;
    private static final String LIKE = "Search by LIKE";
    private static final String SEARCH = "Search";
    private static final String PATHS = "$paths";
    private static final String IN_ROWS = " without the index";

    private final Map<String, Supplier<List<Object[]>>> _tasks = new LinkedHashMap<>();
    private final Closer _tables = Closer.create();

    @Setup
    public void build() throws Exception {
        LogSet set = LogSet.load(_set);
        Questions questions = Questions.of(set.messages());
        String word = Questions.rareWord(set.messages());
        List<byte[]> messages = set.grown(MEGABYTES).messages();
        AskedTable indexed = _tables.register(new AskedTable(messages, questions, AskedTable.Way.INDEX));
        AskedTable plain = _tables.register(new AskedTable(messages, questions, AskedTable.Way.ROWS));
        String like = "SELECT COUNT(*) FROM events WHERE indexableExtras LIKE '%" + word + "%'";
        _tasks.put(LIKE, () -> indexed.ask(like, AskedTable.Way.PINOT));
        Map.of(
                        SEARCH,
                        "SELECT COUNT(*) FROM events WHERE conformSearch('" + word + "')",
                        PATHS,
                        "SELECT \"$paths\", COUNT(*) FROM events GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 100")
                .forEach((label, sql) -> {
                    _tasks.put(label, () -> indexed.ask(sql, AskedTable.Way.INDEX));
                    _tasks.put(label + IN_ROWS, () -> plain.ask(sql, AskedTable.Way.ROWS));
                });
        Map<String, String> answers = new HashMap<>(Maps.transformValues(
                _tasks, task -> Arrays.deepToString(task.get().toArray())));
        System.out.println(word + " is in " + answers.get(SEARCH) + " of " + messages.size() + " rows");
        answers.forEach((label, answer) -> {
            if (!answer.equals(answers.get(label.startsWith(SEARCH) ? SEARCH : PATHS))) {
                throw new IllegalStateException("The answers differ: " + answers);
            }
        });
    }

    @TearDown
    public void remove() throws IOException {
        _tables.close();
    }

    @Benchmark
    public void searchInTurns(Blackhole answers) {
        _tasks.forEach((label, task) -> Turns.take(label, () -> answers.consume(task.get())));
    }

    /** Each task's time, and then how many times as fast the index is. */
    static String format(List<RunResult> results) {
        List<String> labels = List.of(LIKE, SEARCH + IN_ROWS, SEARCH, PATHS + IN_ROWS, PATHS);
        StringBuilder table = new StringBuilder("| Set | " + String.join(", ms | ", labels)
                + ", ms | Search against LIKE |\n|---|" + "--:|".repeat(labels.size() + 1) + "\n");
        double logarithms = 0;
        for (RunResult result : results) {
            ToDoubleFunction<String> millis =
                    label -> Objects.requireNonNull(result.getSecondaryResults().get(Turns.PREFIX + label))
                                    .getScore()
                            / 1e6;
            double speed = millis.applyAsDouble(LIKE) / millis.applyAsDouble(SEARCH);
            table.append("| " + result.getParams().getParam("_set"));
            labels.forEach(label -> table.append(String.format(Locale.ROOT, " | %.0f", millis.applyAsDouble(label))));
            table.append(String.format(Locale.ROOT, " | %.1fx |\n", speed));
            logarithms += Math.log(speed);
        }
        return table
                + String.format(Locale.ROOT, "\nThe geometric mean is %.1fx.\n", Math.exp(logarithms / results.size()));
    }
}
