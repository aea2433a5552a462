package io.pinotconform.cli.example;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.testng.annotations.Test;

public class ExampleLogTest {
    @Test
    public void theCommittedLogIsTheGeneratorsOutput() throws IOException {
        Path log = Path.of("..", "examples", "app-log.jsonl");
        assertEquals(Files.readAllLines(log), ExampleLog.generate().lines().toList());
        assertTrue(Files.size(log) < 300_000);
    }
}
