package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.testng.annotations.Test;

/** What the commands make of parsed strings and key-value arrays. */
public class KeptShapesTest extends CommandTestBase {
    private static final Path SHAPES = Path.of("src/test/resources/shapes");
    private static final Path INPUT = SHAPES.resolve("reshaped.jsonl");

    private static List<JsonNode> comparable(List<String> records) throws IOException {
        List<JsonNode> trees = new ArrayList<>();
        for (String record : records) {
            ObjectNode tree = (ObjectNode) JSON.readTree(record);
            if (tree.path("body").asText().startsWith("{")) {
                String body = tree.get("body").asText();
                tree.putArray("body").add(JSON.readTree(body)).add(body.endsWith("\n"));
            }
            trees.add(tree);
        }
        return trees;
    }

    private List<String> answer(String sql) {
        List<String> lines =
                run("query", _out, sql, "--format", "csv").succeeds().lines();
        return lines.subList(1, lines.size());
    }

    @Test
    public void theOriginalsComeBackInEachWayAndAfterAPromotion() throws IOException {
        List<JsonNode> originals = comparable(Files.readAllLines(INPUT));
        Path table = edited(TABLE, config -> {
            ObjectNode options = ((ObjectNode) config.findValue("properties")).put("keepShape", true);
            options.putArray("fieldPathsToParse").add("body");
            options.putArray("keyValueArrays").add("headers");
        });
        loadWith(SCHEMA, table, INPUT).succeeds();
        assertEquals(comparable(restored()), originals);
        run("promote", _out, "n", "headers.Host", "body.a").succeeds();
        assertEquals(comparable(restored()), originals);
        assertEquals(answer("SELECT n FROM logs WHERE \"headers.Accept\" = 'a3' AND \"body.a\" = 3"), List.of("3"));
        String sql = "SELECT " + run("restore-sql", _out).succeeds().out() + " AS r FROM logs ORDER BY n LIMIT 1000";
        List<String> selected = new ArrayList<>();
        for (String line :
                run("query", _out, sql, "--format", "json").succeeds().lines()) {
            selected.add(JSON.readTree(line).get("r").asText());
        }
        assertEquals(comparable(selected), originals);
        String headers = run("query", _out, "SELECT headers FROM logs WHERE n = 1", "--format", "json")
                .out();
        assertEquals(
                JSON.readValue(JSON.readTree(headers).get("headers").asText(), Map.class),
                Map.of("Host", "h", "Accept", "a1"));
        run("query", _out, "SELECT \"$shape\" FROM logs").exits(1, "$shape");
    }

    @Test
    public void pairsAreFoundThoughEachArrayRepeatsAKey() throws IOException {
        String pairs = "[{\"key\":\"Via\",\"value\":\"a\"},{\"key\":\"Via\",\"value\":\"b%d\"}]";
        Path input = file(
                "in.jsonl",
                IntStream.range(0, 30)
                        .mapToObj(i -> ("{\"n\":%d,\"h\":" + pairs + "}").formatted(i, i))
                        .toArray(String[]::new));
        run("load", input, "--out", _out).succeeds();
        assertEquals(answer("SELECT n FROM logs WHERE \"h.Via\" = 'b7'"), List.of("7"));
        assertEquals(comparable(restored()), comparable(Files.readAllLines(input)));
    }

    @Test
    public void aLoadCountsTheStringsThatItCuts() throws IOException {
        Path table = edited(
                TABLE,
                config -> ((ObjectNode) config.findValue("properties"))
                        .putArray("fieldPathsToParse")
                        .add("log"));
        run(
                        "load",
                        SHAPES.resolve("secrets-in-strings.jsonl"),
                        "--schema",
                        SCHEMA,
                        "--table",
                        table,
                        "--out",
                        _out,
                        "--max-rejects",
                        1)
                .succeeds("5 strings could not be parsed");
        assertEquals(
                JSON.readTree(_out.resolve("report.json").toFile())
                        .get("cutStrings")
                        .asInt(),
                5);
        assertFalse((restored() + Files.readString(_out.resolve("rejects.jsonl"))).contains("SEKRET"));
    }
}
