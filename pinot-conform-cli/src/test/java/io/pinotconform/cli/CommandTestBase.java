package io.pinotconform.cli;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.output.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;

/** Runs commands in process, with a fresh folder for each test. */
public abstract class CommandTestBase {
    public static final ObjectMapper JSON = new ObjectMapper();
    public static final Path EXAMPLES = Path.of("..", "examples");
    public static final Path LOG = EXAMPLES.resolve("app-log.jsonl");
    public static final Path SCHEMA = EXAMPLES.resolve("schema.json");
    public static final Path TABLE = EXAMPLES.resolve("table.json");

    public Path _scratch;
    public Path _out;

    public record Outcome(int code, String out, String err) {
        public Outcome succeeds(String... notes) {
            return exits(0, notes);
        }

        public Outcome exits(int expected, String... notes) {
            assertEquals(code, expected, err);
            for (String note : notes) {
                assertTrue(err.contains(note), "'" + note + "' is not in: " + err);
            }
            return this;
        }

        public List<String> lines() {
            return out.lines().toList();
        }
    }

    @BeforeMethod
    public void createScratch() throws IOException {
        _scratch = Files.createTempDirectory("cli test ");
        _out = _scratch.resolve("tables/logs");
    }

    @AfterMethod(alwaysRun = true)
    public void removeScratch() throws IOException {
        FileUtils.deleteDirectory(_scratch.toFile());
    }

    public static Outcome run(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int code = Main.run(
                new Console(out, new PrintWriter(err)),
                Arrays.stream(args).map(Object::toString).toArray(String[]::new));
        return new Outcome(code, out.toString(), err.toString());
    }

    public Outcome load(Path... inputs) {
        return loadWith(SCHEMA, TABLE, inputs);
    }

    public Outcome loadWith(Path schema, Path table, Path... inputs) {
        return run(
                Stream.concat(Stream.of("load", "--schema", schema, "--table", table, "--out", _out), Stream.of(inputs))
                        .toArray());
    }

    public List<String> restored() {
        return run("restore", _out).succeeds().lines();
    }

    public Path file(String name, String... lines) throws IOException {
        return Files.write(_scratch.resolve(name), List.of(lines));
    }

    /** A changed copy of a JSON file. */
    public Path edited(Path original, Consumer<ObjectNode> change) throws IOException {
        ObjectNode json = (ObjectNode) JSON.readTree(original.toFile());
        change.accept(json);
        return Files.writeString(Files.createTempFile(_scratch, "edited", ".json"), json.toString());
    }
}
