package io.pinotconform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.input.SampleFiles;
import io.pinotconform.cli.output.Console;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** The archive as a user meets it: unpacked outside the checkout, in a folder with spaces, and run through a link. */
public class ArchiveIT {
    private record Run(int exit, String out, String err) {}

    private final Set<String> _commands = new HashSet<>();
    private Path _folder;
    private Path _home;
    private String _link;

    @BeforeClass
    public void unpack() throws Exception {
        Path archive = Path.of(System.getProperty("conform.archive"));
        _folder = Files.createTempDirectory("my tools ");
        assertEquals(run(Map.of(), "tar", "-xzf", archive.toString()), new Run(0, "", ""));
        _home = _folder.resolve(archive.getFileName().toString().replace(".tar.gz", ""));
        Path target = _folder.relativize(_home.resolve("bin/pinot-conform"));
        _link = Files.createSymbolicLink(_folder.resolve("a link"), target).toString();
    }

    @AfterClass(alwaysRun = true)
    public void remove() throws Exception {
        FileUtils.deleteDirectory(_folder.toFile());
    }

    @Test
    public void quickstartRunsWithoutNoise() throws Exception {
        Run run = run(Map.of(), _link, "quickstart");
        assertEquals(run.err(), "");
        assertEquals(run.exit(), 0);
        assertTrue(run.out().contains("all match their originals"), run.out());
    }

    /** Tests in process see libraries that the archive may lack. */
    @Test
    public void everyFormatCodecAndCommandRuns() throws Exception {
        List<String> names = SampleFiles.ofEveryKind(Files.createDirectory(_folder.resolve("kinds")));
        Files.writeString(_folder.resolve("job.yaml"), "inputs: [kinds]\nout: table\ndedupe: last\n");
        succeed("suggest", "kinds", "--name", "logs", "--out", "suggested");
        Path schema = _folder.resolve("suggested/schema.json");
        ObjectNode keyed = (ObjectNode) CommandTestBase.JSON.readTree(schema.toFile());
        keyed.putArray("primaryKeyColumns").add("text");
        Files.writeString(schema, keyed.toString());
        String[] table = {"--schema", "suggested/schema.json", "--table", "suggested/table.json"};

        succeed(table, "load", "--job", "job.yaml");
        assertEquals(
                succeed("restore", "table").lines().toList(),
                names.stream().map(name -> "{\"text\":\"" + name + "\"}").toList());
        assertEquals(
                succeed("query", "table", "SELECT COUNT(*) n FROM logs", "--format", "csv")
                        .lines()
                        .toList(),
                List.of("n", "" + names.size()));
        succeed(table, "check");
        assertTrue(succeed(table, "preview", "kinds/SNAPPY.parquet").contains("SNAPPY.parquet"));
        assertTrue(succeed("restore-sql", "table").contains("indexableExtras"));
        succeed("drift", "table");
        Files.writeString(_folder.resolve("more.jsonl"), "{\"text\":\"more\",\"db\":{\"ms\":5}}\n");
        succeed("load", "more.jsonl", "--out", "table");
        succeed("promote", "table", "db.ms");
        succeed("rewrite", "table");
        assertTrue(succeed("query", "table", "SELECT * FROM logs WHERE db.ms = 5", "--format", "json")
                .contains("\"db.ms\":5"));

        Files.writeString(_folder.resolve("old.json"), """
                {"tableName": "logs", "tableType": "OFFLINE", "tenants": {}, "tableIndexConfig": {}, "metadata": {},
                 "segmentsConfig": {"replication": "1"}, "ingestionConfig": {"schemaConformingTransformerConfig":
                  {"indexableExtrasField": "indexableExtras", "enableUnindexableExtras": false}}}""");
        assertTrue(succeed("migrate", table[0], table[1], "--table", "old.json", "--sample", "kinds/a.json")
                .contains("enrichmentConfigs"));

        Set<String> untried =
                new HashSet<>(Main.commands(new Console(Writer.nullWriter(), new PrintWriter(Writer.nullWriter())))
                        .getSubcommands()
                        .keySet());
        untried.removeAll(_commands);
        assertEquals(untried, Set.of("quickstart"));
    }

    /** Hadoop's jars hold copies of Jackson, Guava and more, which must stay under names of their own. */
    @Test
    public void hadoopReplacesNoClassOfAnotherLibrary() throws Exception {
        Set<String> hadoop = new HashSet<>();
        Set<String> others = new HashSet<>();
        for (File jar : FileUtils.listFiles(_home.toFile(), new String[] {"jar"}, true)) {
            try (ZipFile zip = new ZipFile(jar)) {
                zip.stream()
                        .map(ZipEntry::getName)
                        .filter(name -> name.endsWith(".class") && !name.startsWith("META-INF/"))
                        .filter(name -> !name.equals("module-info.class"))
                        .forEach((jar.getName().startsWith("hadoop-") ? hadoop : others)::add);
            }
        }
        assertTrue(hadoop.contains("org/apache/hadoop/conf/Configuration.class"));
        hadoop.retainAll(others);
        assertEquals(hadoop, Set.of());
    }

    @Test
    public void aHugeCellIsRefusedInASmallHeap() throws Exception {
        SampleFiles.largeWorkbook(_folder.resolve("huge.xlsx"), false, "a", 200);
        Run run = run(Map.of("JAVA_OPTS", "-Xmx256m"), _link, "load", "huge.xlsx", "--out", "huge");
        assertEquals(run.exit(), 1);
        assertTrue(run.err().contains("read limit"), run.err());
    }

    @Test
    public void aStoppedOrKilledLoadLeavesNoDroppedValue() throws Exception {
        Path work = Files.createDirectory(_folder.resolve("stops"));
        Files.createDirectory(work.resolve("tmp"));
        // It is copied to the temporary folder first.
        Process killed = startFed(work, "avro");
        killed.toHandle().destroyForcibly();
        killed.waitFor();
        Process load = startFed(work, "json");
        load.toHandle().destroy();
        assertTrue(load.waitFor(1, TimeUnit.MINUTES));

        assertEquals(filesWithSecret(work), List.of());
        assertFalse(Files.exists(work.resolve("table/.load-staging")));
        JsonNode report =
                CommandTestBase.JSON.readTree(work.resolve("table/report.json").toFile());
        assertEquals(report.path("status").asText(), "failed");
        assertEquals(report.path("error").asText(), "The load was stopped. The table is as it was.");
    }

    /** Returns once a load of standard input, which stays open, has written a dropped value to a new file. */
    private Process startFed(Path work, String format) throws Exception {
        List<Path> before = filesWithSecret(work);
        Process load = start(
                Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=stops/tmp"),
                _link,
                "load",
                "-",
                "--format",
                format,
                "--out",
                "stops/table",
                "--schema",
                _home + "/examples/schema.json",
                "--table",
                _home + "/examples/table.json");
        load.getOutputStream()
                .write("{\"password\":\"hunter2\"}\n".repeat(20_000).getBytes(UTF_8));
        load.getOutputStream().flush();
        Instant deadline = Instant.now().plusSeconds(120);
        while (before.containsAll(filesWithSecret(work))) {
            assertTrue(load.isAlive() && Instant.now().isBefore(deadline), Files.readString(_folder.resolve("err")));
            Thread.sleep(50);
        }
        return load;
    }

    private static List<Path> filesWithSecret(Path folder) throws IOException {
        List<Path> found = new ArrayList<>();
        for (File file : FileUtils.listFiles(folder.toFile(), null, true)) {
            if (FileUtils.readFileToString(file, UTF_8).contains("hunter2")) {
                found.add(file.toPath());
            }
        }
        return found;
    }

    @Test
    public void holdsTheLicenceAndTheExamples() throws Exception {
        for (String file : List.of("LICENSE", "examples/app-log.jsonl", "examples/job-standalone.yaml")) {
            assertEquals(Files.mismatch(_home.resolve(file), Path.of("..", file)), -1L, file);
        }
    }

    @Test
    public void javaOptsReachJava() throws Exception {
        Run run = run(Map.of("JAVA_OPTS", "-Dmine=* -XshowSettings:properties"), _link, "--version");
        assertEquals(run.exit(), 0);
        assertTrue(run.err().contains("mine = *"), run.err());
    }

    @Test
    public void javaHomeWithoutJavaIsNamed() throws Exception {
        Run run = run(Map.of("JAVA_HOME", _folder.toString()), _link, "--version");
        assertEquals(run.exit(), 1);
        assertTrue(run.err().startsWith("error: cannot find " + _folder + "/bin/java."), run.err());
    }

    private String succeed(String[] options, String... args) throws Exception {
        return succeed(ArrayUtils.addAll(args, options));
    }

    private String succeed(String... args) throws Exception {
        _commands.add(args[0]);
        Run run = run(Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=1"), ArrayUtils.addFirst(args, _link));
        assertEquals(run.exit(), 0, run.err());
        return run.out();
    }

    private Process start(Map<String, String> environment, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(_folder.toFile())
                .redirectOutput(_folder.resolve("out").toFile())
                .redirectError(_folder.resolve("err").toFile());
        // Java announces such variables as JAVA_TOOL_OPTIONS on standard error.
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        return builder.start();
    }

    private Run run(Map<String, String> environment, String... command) throws Exception {
        Process process = start(environment, command);
        try {
            assertTrue(process.waitFor(5, TimeUnit.MINUTES), "It did not end.");
        } finally {
            process.destroyForcibly();
        }
        return new Run(
                process.exitValue(),
                Files.readString(_folder.resolve("out")),
                Files.readString(_folder.resolve("err")));
    }
}
