package io.pinotconform.it.controller;

import static org.testng.Assert.assertEquals;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;

/** The tables of {@code examples/}, under any name. */
public final class ExampleTables {
    public static final Path FOLDER = Path.of("..", "examples");

    private ExampleTables() {}

    public static TestTable offline(String name) throws IOException {
        return read("table.json", name);
    }

    public static TestTable realtime(String name) throws IOException {
        return read("realtime-table.json", name);
    }

    /** The stream config of a realtime table, to be changed in place. */
    public static Map<String, String> stream(TestTable table) {
        return table.tableConfig()
                .getIngestionConfig()
                .getStreamIngestionConfig()
                .getStreamConfigMaps()
                .get(0);
    }

    public static List<String> records() throws IOException {
        return Files.readAllLines(FOLDER.resolve("app-log.jsonl"));
    }

    /** Asserts that the rows restore to the example's records, in order, as the route gets to see them. */
    public static void assertRestored(TestTable table, List<GenericRow> rows, Route route) throws IOException {
        List<String> records = records();
        assertEquals(rows.size(), records.size());
        ConformPlan plan = table.plan();
        for (int i = 0; i < rows.size(); i++) {
            Records.assertRestored(table, plan.restore(rows.get(i)), Json.parse(route.asSeen(records.get(i))));
        }
    }

    private static TestTable read(String file, String name) throws IOException {
        return new TestTable(
                JsonUtils.jsonNodeToObject(json("schema.json").put("schemaName", name), Schema.class),
                JsonUtils.jsonNodeToObject(json(file).put("tableName", name), TableConfig.class));
    }

    private static ObjectNode json(String file) throws IOException {
        return (ObjectNode) Json.parse(Files.readString(FOLDER.resolve(file)));
    }
}
