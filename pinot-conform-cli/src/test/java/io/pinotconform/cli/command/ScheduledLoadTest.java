package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

/** Job files, moving inputs, and notifying. */
public class ScheduledLoadTest extends CommandTestBase {
    @BeforeMethod
    public void createInbox() throws IOException {
        Files.createDirectories(_scratch.resolve("in"));
        Files.copy(SCHEMA, _scratch.resolve("schema.json"));
        Files.copy(TABLE, _scratch.resolve("table.json"));
    }

    private Path job(String... more) throws IOException {
        Stream<String> usual =
                Stream.of("\uFEFFinputs: [in]", "schema: schema.json", "table: table.json", "out: tables/logs");
        return file("job.yaml", Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
    }

    @Test
    public void anEmptyInboxCanBeAllowed() throws IOException {
        run("load", "--job", job()).exits(1, "holds no files");
        Path job = job("allow-empty: true", "mode: replace-all", "move-done: in/done");
        run("load", "--job", job).succeeds("There is no input");
        file("in/a.jsonl", "{\"a\":1}");
        run("load", "--job", job).succeeds("Loaded 1 row");
        String report = Files.readString(_out.resolve("report.json"));
        run("load", "--job", job).succeeds("There is no input");
        run("load", "--job", job, _scratch + "/in/2*/*.gz").succeeds("There is no input");
        assertEquals(Files.readString(_out.resolve("report.json")), report);
        for (String missing : List.of("/absent", "/absent/*.gz", "/in/b.jsonl")) {
            run("load", "--job", job, _scratch + missing).exits(1, "no such file");
        }
        assertEquals(restored(), List.of("{\"a\":1}"));
    }

    @Test
    public void aJobHoldsTheSettingsWithPathsFromItsOwnFolder() throws IOException {
        file("in/a.jsonl", "{\"a\":1}", "oops", "{\"a\":2}");
        run("load", "--job", job("maxRejects: 1", "rows-per-segment: 1", "dry_run: no", "notify:"))
                .succeeds();
        assertEquals(restored(), List.of("{\"a\":1}", "{\"a\":2}"));
        assertEquals(
                JSON.readTree(_out.resolve("report.json").toFile())
                        .get("segments")
                        .asInt(),
                2);
    }

    @Test
    public void flagsAndInputsOverrideTheJob() throws IOException {
        file("in/a.jsonl", "{\"a\":1}", "oops");
        Path job = job("max-rejects: 1");
        run("load", "--job", job, "--max-rejects", "0").exits(1, "a.jsonl", "line 2");
        run("load", file("b.jsonl", "{\"b\":1}"), "--job=" + job).succeeds();
        assertEquals(restored(), List.of("{\"b\":1}"));
    }

    @Test
    public void aWrongJobNamesItsLine() throws IOException {
        run("load", "--job", job("max-reject: 1")).exits(2, "job.yaml, line 5", "'max-reject'", "max-rejects");
        run("load", "--job", job("Out: other")).exits(2, "line 5", "twice");
        run("load", "--job", job("mode: {a: b}")).exits(2, "line 5", "not nested");
        run("load", "--job", file("empty.yaml")).exits(2, "no settings");
        run("load", "--job", _scratch.resolve("missing.yaml")).exits(1, "no such file");
    }

    @Test
    public void inputsMoveByTheOutcomeAndOverwriteNothing() throws IOException {
        Path job = job("move-done: in/done", "move-failed: in/failed");
        file("in/a.jsonl", "{\"a\":1}");
        run("load", "--job", job, "--dry-run").succeeds();
        assertEquals(inbox(), List.of("a.jsonl"));
        run("load", "--job", job).succeeds();
        file("in/a.jsonl", "oops");
        run("load", "--job", job).exits(1);
        file("in/a.jsonl", "{\"a\":2}");
        run("load", "--job", job).succeeds();

        assertEquals(inbox(), List.of("done/2-a.jsonl", "done/a.jsonl", "failed/a.jsonl"));
        assertEquals(restored(), List.of("{\"a\":1}", "{\"a\":2}"));
    }

    @Test
    public void aMoveThatCannotWorkStopsTheLoadFirst() throws IOException {
        file("in/a.jsonl", "{\"a\":1}");
        run("load", "--job", job("move-done: schema.json/done")).exits(1, "no writable folder");
        assertFalse(Files.exists(_out.resolve("manifest.json")));
    }

    @Test
    public void theReportIsPostedAfterSuccessAndFailure() throws IOException {
        List<JsonNode> posted = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            posted.add(JSON.readTree(exchange.getRequestBody()));
            exchange.sendResponseHeaders(posted.size() < 3 ? 204 : 500, -1);
            exchange.close();
        });
        server.start();
        try {
            Path job = job("notify: http://127.0.0.1:" + server.getAddress().getPort() + "/hunter2");
            file("in/a.jsonl", "{\"a\":1}");
            run("load", "--job", job).succeeds();
            assertEquals(
                    posted.toString(),
                    List.of(JSON.readTree(_out.resolve("report.json").toFile())).toString());
            file("in/a.jsonl", "oops");
            run("load", "--job", job).exits(1);
            assertEquals(posted.get(1).get("status").asText(), "failed");
            file("in/a.jsonl", "{\"b\":2}");
            assertFalse(run("load", "--job", job).succeeds("answered 500").err().contains("hunter2"));
        } finally {
            server.stop(0);
        }
        assertTrue(
                run("load", "--job", job("notify: mail@example")).exits(2).err().contains("http://"));
    }

    private List<String> inbox() throws IOException {
        Path in = _scratch.resolve("in");
        try (Stream<Path> files = Files.walk(in)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> in.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }
}
