package io.pinotconform.it.load;

import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.InProcess;
import io.pinotconform.cli.InProcess.Result;
import io.pinotconform.it.controller.ExampleTables;
import io.pinotconform.it.controller.LocalController;
import io.pinotconform.it.controller.RestApi;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A new table with the example's definition, in a folder or behind the shared controller, and loads into it. */
final class Target {
    final Path _home = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "load");
    final String _name;
    final Path _out = _home.resolve("out");
    final Path _schema = _home.resolve("schema.json");
    final Path _table = _home.resolve("table.json");
    final RestApi _api;
    /** Where loads are sent, which may be a {@link Relay}. */
    String _url;

    Target(boolean live) throws Exception {
        this(live, "");
    }

    /** The prefix of the table's name can be a database and its dot. */
    Target(boolean live, String prefix) throws Exception {
        _name = prefix + _home.getFileName();
        TestTable table = ExampleTables.offline(_name);
        Files.writeString(_schema, table.schema().toSingleLineJsonString());
        Files.writeString(_table, table.tableConfig().toJsonString());
        _api = live ? LocalController.shared().api() : null;
        if (live) {
            _api.add(table);
            _url = _api.url("");
        }
    }

    /** Inputs of different sizes share no record, so a table's row count tells which it holds. */
    String input(int rows) throws IOException {
        return Files.write(
                        _home.resolve(rows + ".jsonl"), ExampleTables.records().subList(rows, 2 * rows))
                .toString();
    }

    Result load(String... args) {
        return InProcess.run(arguments(args));
    }

    /** Starts a real process, with a temporary folder of its own. */
    Process start(String token, String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + Files.createDirectories(_home.resolve("tmp"))));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("--add-"))
                .forEach(command::add);
        command.add("io.pinotconform.cli.Main");
        command.addAll(arguments(args));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(_home.resolve("printed").toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("PINOT_CONFORM_TOKEN", token);
        return builder.start();
    }

    Result finish(Process process) throws Exception {
        try {
            assertTrue(process.waitFor(3, TimeUnit.MINUTES));
            return new Result(process.exitValue(), Files.readString(_home.resolve("printed")));
        } finally {
            process.destroyForcibly();
        }
    }

    /** Kills the process once it has got so far. */
    void killWhen(Process process, Callable<Boolean> midway) throws Exception {
        try {
            Instant deadline = Instant.now().plusSeconds(180);
            while (!midway.call()) {
                assertTrue(
                        process.isAlive() && Instant.now().isBefore(deadline),
                        Files.readString(_home.resolve("printed")));
                Thread.sleep(20);
            }
            assertTrue(process.isAlive());
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    /** The rows that a query sees. For a controller, those of the segments that the lineage leaves to brokers. */
    int rows() throws Exception {
        if (_api == null) {
            Result result = InProcess.run(List.of("restore", _out.toString()));
            result.assertEnded(0);
            return (int)
                    result.text().lines().filter(line -> line.startsWith("{")).count();
        }
        JsonNode metadata = segments("/zkmetadata?type=OFFLINE");
        return segments("?type=OFFLINE&excludeReplacedSegments=true")
                .at("/0/OFFLINE")
                .valueStream()
                .mapToInt(name ->
                        metadata.path(name.asText()).path("segment.total.docs").asInt())
                .sum();
    }

    JsonNode segments(String call) throws Exception {
        return _api.get("/segments/" + _name + call).json();
    }

    List<String> lineageStates() throws Exception {
        return segments("/lineage?type=OFFLINE").findValuesAsText("state");
    }

    private List<String> arguments(String... args) {
        List<String> all = new ArrayList<>(List.of("load"));
        all.addAll(List.of(args));
        if (_api == null) {
            all.addAll(List.of("--schema", _schema.toString(), "--table", _table.toString(), "--out", _out.toString()));
        } else {
            all.addAll(List.of("--controller", _url));
            if (!all.contains("--table")) {
                all.addAll(List.of("--table", _name));
            }
        }
        return all;
    }
}
