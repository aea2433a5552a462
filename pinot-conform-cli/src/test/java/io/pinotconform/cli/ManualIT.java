package io.pinotconform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Runs, in a shell and against the packaged jar, each block of the manual that needs no more than the examples. */
public class ManualIT extends CommandTestBase {
    @DataProvider
    Object[][] scripts() throws IOException {
        List<Object[]> scripts = new ArrayList<>();
        for (Object page : Manual.pages()) {
            for (String block : Manual.blocks((Path) page, "sh")) {
                if (block.startsWith("./pinot-conform") && block.contains("examples/")) {
                    scripts.add(new Object[] {page, block});
                }
            }
        }
        assertFalse(scripts.isEmpty());
        return scripts.toArray(Object[][]::new);
    }

    @Test(dataProvider = "scripts")
    public void theCommandsWork(Path page, String script) throws Exception {
        Files.createSymbolicLink(_scratch.resolve("examples"), EXAMPLES.toAbsolutePath());
        Path launcher =
                file("pinot-conform", "#!/bin/sh", "exec \"$JAVA\" -XX:TieredStopAtLevel=1 -jar \"$JAR\" \"$@\"");
        assertTrue(launcher.toFile().setExecutable(true));
        ProcessBuilder shell = new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", script.replace("/tmp/", "./"))
                .directory(_scratch.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        shell.environment()
                .put(
                        "JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
        shell.environment()
                .put(
                        "JAR",
                        Path.of("target/pinot-conform-cli.jar").toAbsolutePath().toString());
        Process process = shell.start();
        String errors = new String(process.getErrorStream().readAllBytes(), UTF_8);
        assertEquals(process.waitFor(), 0, page + ": " + errors);
    }
}
