package io.pinotconform.cli;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** The archive as a user meets it: unpacked outside the checkout, in a folder with spaces, and run through a link. */
public class ArchiveIT {
    private record Run(int exit, String out, String err) {}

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

    private Run run(Map<String, String> environment, String... command) throws Exception {
        Path out = _folder.resolve("out");
        Path err = _folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(_folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        // Java announces such variables as JAVA_TOOL_OPTIONS on standard error.
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            assertTrue(process.waitFor(5, TimeUnit.MINUTES), "It did not end.");
        } finally {
            process.destroyForcibly();
        }
        return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
    }
}
