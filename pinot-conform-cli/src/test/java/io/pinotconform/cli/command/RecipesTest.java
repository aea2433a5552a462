package io.pinotconform.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.Manual;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Runs each recipe of the manual as it stands on the page, on generated logs. */
public class RecipesTest extends CommandTestBase {
    private static final Path PAGE = Path.of("../docs/recipes.md");

    private interface Generator {
        void write(Path input) throws IOException;
    }

    private static String join(int count, String separator, IntFunction<String> singleQuoted) {
        return IntStream.range(0, count)
                .mapToObj(singleQuoted)
                .collect(Collectors.joining(separator))
                .replace('\'', '"');
    }

    private static void cloudTrail(Path folder) throws IOException {
        Files.createDirectory(folder);
        for (int file = 0; file < 3; file++) {
            int hour = file;
            String events = join(
                    8,
                    ",",
                    i -> "{'eventTime':'2024-03-01T0%d:00:0%dZ','eventName':'%s','userIdentity':{'userName':'u%d'}%s}"
                            .formatted(
                                    hour,
                                    i,
                                    i < 4 ? "GetObject" : "PutObject",
                                    i % 2,
                                    i == 5 ? ",'errorCode':'AccessDenied'" : ""));
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(file + ".json.gz")))) {
                out.write(("{\"Records\":[" + events + "]}").getBytes(UTF_8));
            }
        }
    }

    private static void otlp(Path file) throws IOException {
        IntFunction<String> record = i -> ("{'timeUnixNano':'170928360%d000000007','body':{'stringValue':'m'},"
                        + "'attributes':[{'key':'http.response.status_code','value':{'intValue':'%d'}}]}")
                .formatted(i, i < 2 ? 200 : 503);
        Files.writeString(
                file,
                join(
                        2,
                        "\n",
                        i -> ("{'resourceLogs':[{'resource':{'attributes':[{'key':'service.name','value':"
                                        + "{'stringValue':'%s'}}]},'scopeLogs':[{'scope':{'name':'s'},"
                                        + "'logRecords':[%s]}]}]}")
                                .formatted(i == 0 ? "cart" : "pay", join(3 + i, ",", record))));
    }

    private static void containers(Path file) throws IOException {
        Files.writeString(file, join(12, "\n", i -> {
            String line = i == 11 ? "starting" : "{\"level\":\"%s\"}".formatted(i % 4 == 0 ? "error" : "info");
            return "{'log':%s,'stream':'stdout','time':'2024-03-01T09:00:%02d.1Z','kubernetes':{'pod_name':'web-%d'}}"
                    .formatted(TextNode.valueOf(line + "\n"), i, i / 6);
        }));
    }

    private static void debezium(Path file) throws IOException {
        String columns = join(12, ",", i -> "{'type':'string','optional':true,'field':'column%d'}".formatted(i));
        String fields = join(
                2,
                ",",
                i -> "{'type':'struct','fields':[%s],'field':'%s'}".formatted(columns, i == 0 ? "before" : "after"));
        Files.writeString(
                file,
                join(
                        6,
                        "\n",
                        i -> ("{'schema':{'type':'struct','fields':[%s]},'payload':{'before':%s,"
                                        + "'after':{'id':%d,'status':'%s'},'op':'%s','ts_ms':170928360000%d}}")
                                .formatted(
                                        fields,
                                        i < 3 ? "null" : "{'id':%d,'status':'new'}".formatted(i % 3),
                                        i % 3,
                                        i == 4 ? "paid" : "new",
                                        i < 3 ? "c" : "u",
                                        i)));
    }

    @DataProvider
    Object[][] recipes() throws IOException {
        Object[][] recipes = {
            {0, (Generator) RecipesTest::cloudTrail, List.of("u1,PutObject,3")},
            {1, (Generator) RecipesTest::otlp, List.of("pay,2", "cart,1")},
            {2, (Generator) RecipesTest::containers, List.of("web-0,2", "web-1,1")},
            {3, (Generator) RecipesTest::debezium, List.of("1,new,paid")}
        };
        assertEquals(Manual.blocks(PAGE, "sh").size(), recipes.length);
        return recipes;
    }

    @Test(dataProvider = "recipes")
    public void loadFindsTheBlockAndTheQueryIsAnswered(int recipe, Generator generator, List<String> answer)
            throws IOException {
        String[] words = Manual.blocks(PAGE, "sh").get(recipe).strip().split(" ");
        assertEquals(words.length, 5);
        Path input = _scratch.resolve(words[2]);
        generator.write(input);
        run(words[1], input, words[3], _out).succeeds();

        ObjectNode chosen =
                (ObjectNode) JSON.readTree(_out.resolve("table.json").toFile()).findValue("properties");
        JsonNode shown = JSON.readTree(Manual.blocks(PAGE, "json").get(recipe));
        chosen.remove("columnKeySpellings");
        assertEquals(JSON.convertValue(chosen, Map.class), JSON.convertValue(shown, Map.class));

        List<String> lines = run("query", _out, Manual.blocks(PAGE, "sql").get(recipe), "--format", "csv")
                .succeeds()
                .lines();
        assertEquals(lines.subList(1, lines.size()), answer);
    }
}
