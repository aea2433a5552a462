package io.pinotconform.cli.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.testng.annotations.Test;

/** {@code load --drop} with no schema, on the logs of containers. Each secret holds "KRET". */
public class ContainerSecretsTest extends CommandTestBase {
    private static final Path SPLIT = Path.of("src/test/resources/files/docker-split.log");

    @Test
    public void aSplitLineIsOneRecord() throws IOException {
        loadsWithoutSecret(SPLIT, 21);
        assertEquals(
                run("query", _out, "SELECT COUNT(*) n FROM logs WHERE \"log.level\" = 'error'", "--format=json")
                        .out(),
                "{\"n\":1}\n");
    }

    @Test
    public void aRotationMayCutTheSecretItself() throws IOException {
        List<String> lines = Files.readAllLines(SPLIT);
        Path folder = Files.createDirectory(_scratch.resolve("logs"));
        Files.write(folder.resolve("c-json.log.1"), lines.subList(0, 21));
        Files.writeString(folder.resolve("c-json.log"), lines.get(21).replaceFirst("xxx.*SE", ""));
        loadsWithoutSecret(folder, 22);
    }

    @Test
    public void oneLineOfJsonPastTheSampleIsParsed() throws IOException {
        String prefix = "2024-03-01T09:00:00Z stdout F ";
        loadsWithoutSecret(
                file("0.log", (prefix + "text\n").repeat(2500) + prefix + "{\"password\":\"SEKRET\"}"), 2501);
    }

    @Test
    public void rareJsonIsParsedAtAnyPath() throws IOException {
        loadsWithoutSecret(
                file("a.jsonl", "{\"m\":\"text\"}\n".repeat(99) + "{\"m\":\"{\\\"password\\\":\\\"SEKRET\\\"}\"}"),
                100);
    }

    private void loadsWithoutSecret(Path input, int rows) throws IOException {
        Outcome load =
                run("load", input, "--out", _out, "--drop", "**.password").succeeds();
        List<String> restored = restored();
        assertEquals(restored.size(), rows);
        assertFalse((load + "" + restored).contains("KRET"));
        assertTrue(Files.exists(_out.resolve("profile.html")));
        try (Stream<Path> files = Files.walk(_out)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertFalse(Files.readString(file, ISO_8859_1).contains("KRET"), file.toString());
            }
        }
    }
}
