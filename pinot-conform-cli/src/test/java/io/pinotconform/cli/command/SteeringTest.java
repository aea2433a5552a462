package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class SteeringTest extends CommandTestBase {
    private Path log() throws IOException {
        return file(
                "log.jsonl",
                IntStream.range(0, 40)
                        .mapToObj(i -> ("{'ts':'2024-03-01T10:00:00Z', 'seen':" + (1_700_000_000 + i) + ",'zip':" + i
                                        + ",'a:b':1,'user':{'pin':'hush" + i + "','id':" + i + "},'only':{'pin':'hush'}"
                                        + ",'items':[{'sku':1,'pin':'hush'}],'log':'{\\'pin\\':\\'hush\\',\\'n\\':1}'"
                                        + (i % 10 == 0 ? ",'errorCode':'E" + i + "'" : "") + "}")
                                .replace('\'', '"'))
                        .toArray(String[]::new));
    }

    private Outcome suggest(String options) throws IOException {
        return run(Stream.concat(
                        Stream.of("suggest", log(), "--name", "logs", "--out", _scratch), Stream.of(options.split(" ")))
                .toArray());
    }

    @DataProvider
    public Object[][] followed() {
        return new Object[][] {
            {"--min-fill 20%", "errorCode", "", "ts"},
            {"--min-fill 10%", "errorCode", "STRING", "ts"},
            {"--min-fill 0.05", "errorCode", "STRING", "ts"},
            {"--column errorCode --max-columns 1", "errorCode", "STRING", "ts"},
            {"--column zip:string", "zip", "STRING", "ts"},
            {"--column a:b:DOUBLE", "a_b", "DOUBLE", "ts"},
            {"--column user:JSON", "user", "JSON", "ts"},
            {"--column later:INT[]", "later", "INT", "ts"},
            {"--column ts:STRING", "ts", "STRING", ""},
            {"--time-column seen", "seen", "LONG", "seen"},
            {"--time-column seen --column seen:TIMESTAMP", "seen", "TIMESTAMP", "seen"},
        };
    }

    @Test(dataProvider = "followed")
    public void theTableFollowsTheOptions(String options, String column, String type, String time) throws IOException {
        suggest(options).succeeds();
        List<String> types = JSON.readTree(_scratch.resolve("schema.json").toFile()).findParents("dataType").stream()
                .filter(field -> field.get("name").asText().equals(column))
                .map(field -> field.get("dataType").asText())
                .toList();
        assertEquals(String.join(",", types), type);
        JsonNode table = JSON.readTree(_scratch.resolve("table.json").toFile());
        assertEquals(table.at("/segmentsConfig/timeColumnName").asText(), time);
    }

    @DataProvider
    public Object[][] refused() {
        return new Object[][] {
            {"--column errorcode", 1, "no sampled record has a value there"},
            {"--column zip:TEXT", 1, "The types are STRING,"},
            {"--column user", 1, "it holds objects"},
            {"--column items.sku:LONG", 1, "inside the array 'items'"},
            {"--column user.*", 1, "no wildcard"},
            {"--column user.id --drop user", 1, "--drop user drops that path"},
            {"--column zip --column zip:INT", 2, "twice"},
            {"--time-column zip", 1, "are not times"},
            {"--time-column ts --column ts:STRING", 1, "another type"},
            {"--drop pass*", 2, "not a path pattern"},
            {"--min-fill 1", 2, "such as 5%"},
            {"--min-fill 101%", 2, "such as 5%"},
        };
    }

    @Test(dataProvider = "refused")
    public void whatCannotBeFollowedIsRefused(String options, int code, String why) throws IOException {
        suggest(options).exits(code, why);
        assertFalse(Files.exists(_scratch.resolve("schema.json")));
    }

    @Test
    public void aJobDropsValuesEverywhereAndCanRunAgain() throws IOException {
        Path log = log();
        Files.writeString(log, Files.readString(log) + "{\"user\":{\"pin\":\"hush\"} broken\n");
        Path job = file(
                "job.yaml",
                "inputs: log.jsonl",
                "out: tables/logs",
                "max-rejects: 1",
                "drop: ['**.pin', pasword]",
                "column: [errorCode, 'seen:TIMESTAMP']");
        Outcome first = run("load", "--job", job).succeeds("--drop pasword matches nothing");
        assertFalse(first.err().contains("hush") || first.err().contains("pin matches nothing"), first.err());
        for (String name : List.of("profile.html", "report.html", "report.json", "rejects.jsonl")) {
            assertFalse(Files.readString(_out.resolve(name)).contains("hush"), name);
        }
        assertFalse(restored().toString().contains("hush"));
        String seen = run("query", _out, "SELECT seen FROM logs WHERE errorCode = 'E0'")
                .succeeds()
                .out();
        assertTrue(seen.contains("2023-11-1"), seen);

        run("load", "--job", job).succeeds();
        run("load", log, "--out", _out, "--drop", "zip").exits(2, "does not follow --drop zip");
        run("load", log, "--out", _out, "--schema", SCHEMA, "--table", TABLE, "--drop", "zip")
                .exits(2, "are for a suggested table");
    }

    @Test
    public void aPatternThatOnlyCutsTextIsNotCalledUnmatched() throws IOException {
        Path log = file("app.log", "{\"level\":\"info\"}", "login failed with password=hush for ann");
        Outcome load = run("load", log, "--out", _out, "--drop", "**.password", "--drop", "**.pin")
                .succeeds("--drop **.pin matches nothing");
        assertFalse(load.err().contains("password matches nothing"), load.err());
        assertFalse(Files.readString(_out.resolve("profile.html")).contains("hush"));
    }
}
