package io.pinotconform.cli.store.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.output.Console;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;

/** Minion tasks and pushes, which may be about to add segments that they built from older rows. */
public record OtherWriters(LiveTable table, Console console) {
    /** Waits for those that are under way in this half. Later ones are not waited for. */
    public void await(TableDefinition half) {
        TableConfig config = half.tableConfig();
        TableType type = config.getTableType();
        if (config.getTaskConfig() != null) {
            Set<String> tasks = config.getTaskConfig().getTaskTypeConfigsMap().keySet();
            for (JsonNode task : table.controller().get("/tasks/tasktypes")) {
                if (tasks.contains(task.asText())) {
                    String path = "/tasks/" + PinotApi.encode(task.asText()) + "/" + table.encodedName(type) + "/state";
                    await(
                            () -> table.controller().get(path),
                            "the task",
                            "Check that a minion runs, or delete the task.");
                }
            }
        }
        await(
                () -> lineage(type),
                "the push with the lineage entry",
                "If it was killed, take it back with POST /segments/" + table.name() + "/revertReplaceSegments.");
    }

    /** How many segments are kept, though queries no longer see them or never did. */
    public long hiddenSegments(TableType type) {
        String path = "/segments/" + PinotApi.encode(table.name()) + "?type=" + type;
        return (long) table.controller().get(path).path(0).path(type.name()).size()
                - table.controller()
                        .get(path + "&excludeReplacedSegments=true")
                        .path(0)
                        .path(type.name())
                        .size();
    }

    private JsonNode lineage(TableType type) {
        return table.controller()
                .get("/segments/" + PinotApi.encode(table.name()) + "/lineage?type=" + type)
                .path("lineageEntries");
    }

    private void await(Supplier<JsonNode> states, String kind, String advice) {
        for (String name : running(states.get())) {
            Waiting.until(() -> !running(states.get()).contains(name), kind + " " + name, advice, console);
        }
    }

    /** A task is listed with its state, and a lineage entry with an object that has one. */
    private static Set<String> running(JsonNode states) {
        Set<String> running = new HashSet<>();
        states.forEachEntry((name, value) -> {
            if ((value.isObject() ? value.path("state") : value).asText().equals("IN_PROGRESS")) {
                running.add(name);
            }
        });
        return running;
    }
}
