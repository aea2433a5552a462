package io.pinotconform.it.load;

import static org.testng.Assert.assertEquals;

import io.pinotconform.cli.InProcess;
import io.pinotconform.cli.InProcess.Result;
import io.pinotconform.it.controller.EmptyStream;
import io.pinotconform.it.controller.ExampleTables;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.spi.config.table.RoutingConfig;
import org.apache.pinot.spi.config.table.UpsertConfig;
import org.testng.annotations.Test;

/** Restoring and checking a table behind a real controller. */
public class LiveReadingTest {
    @Test
    public void anOfflineTableIsRestoredAndChecked() throws Exception {
        Target target = loaded();
        assertEquals(days(run(target, "restore", target._name)), List.of(1, 2, 3, 4));
        assertEquals(
                days(run(target, "restore", target._name, "--from", "2024-03-02", "--to", "2024-03-04")),
                List.of(2, 3));
        run(target, "restore", target._name + "_REALTIME").assertEnded(1, "no REALTIME half");
        run(target, "restore-sql", target._name).assertEnded(0, "indexableExtras");
        run(target, "check", target._name).assertEnded(0, "0 problems");

        TestTable less = ExampleTables.offline(target._name);
        less.schema().removeField("level");
        Path schema = Files.writeString(
                target._home.resolve("less.json"), less.schema().toSingleLineJsonString());
        run(target, "check", target._name, "--schema", schema.toString()).assertEnded(1, "problem: Column 'level'");
    }

    @Test
    public void aHybridTableIsSplitAtTheTimeBoundary() throws Exception {
        Target target = loaded();
        target._api
                .post("/tables", realtime(target._name).tableConfig().toJsonString())
                .json();
        Result both = run(target, "restore", target._name);
        both.assertEnded(0, "up to and including 2024-03-03T00:00:00Z", "1 consuming segment");
        assertEquals(days(both), List.of(1, 2, 3));
        assertEquals(days(run(target, "restore", target._name + "_OFFLINE")), List.of(1, 2, 3, 4));
    }

    @Test
    public void anUpsertTableIsRestoredOnlyWithItsSupersededRows() throws Exception {
        Target target = new Target(true);
        String name = target._name + "u";
        TestTable table = realtime(name);
        table.schema().setPrimaryKeyColumns(List.of("level"));
        table.tableConfig().setUpsertConfig(new UpsertConfig(UpsertConfig.Mode.FULL));
        table.tableConfig().setRoutingConfig(new RoutingConfig(null, null, "strictReplicaGroup", false));
        target._api.add(table);
        run(target, "restore", name).assertEnded(1, "--all-versions");
        run(target, "restore", name, "--all-versions").assertEnded(0, "superseded");
    }

    private static TestTable realtime(String name) throws Exception {
        return EmptyStream.feed(ExampleTables.realtime(name));
    }

    /** Two segments, with a record at the start of each of the first four days of March. */
    private static Target loaded() throws Exception {
        Target target = new Target(true);
        String time =
                ExampleTables.offline("any").tableConfig().getValidationConfig().getTimeColumnName();
        for (int first : List.of(1, 3)) {
            List<String> lines = new ArrayList<>();
            for (int day = first; day < first + 2; day++) {
                long millis = Instant.parse("2024-03-0" + day + "T00:00:00Z").toEpochMilli();
                lines.add(Json.text("{'day':" + day + ",'" + time + "':" + millis + "}"));
            }
            target.load(Files.write(target._home.resolve(first + ".jsonl"), lines)
                            .toString())
                    .assertEnded(0);
        }
        return target;
    }

    private static Result run(Target target, String... args) {
        List<String> all = new ArrayList<>(List.of(args));
        all.addAll(List.of("--controller", target._url));
        return InProcess.run(all);
    }

    private static List<Integer> days(Result result) {
        result.assertEnded(0);
        return result.text()
                .lines()
                .filter(line -> line.startsWith("{"))
                .map(line -> Json.parse(line).get("day").asInt())
                .toList();
    }
}
