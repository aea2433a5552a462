package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.store.folder.TableFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.testng.SkipException;
import org.testng.annotations.Test;

/** Files to real segments and back. */
public class RoundTripTest extends CommandTestBase {
    @Test
    public void quickstartAnswersEachQueryAndMatchesEveryRecord() {
        Outcome outcome = run("quickstart").succeeds();
        assertEquals(outcome.err(), "");
        assertTrue(outcome.out().contains("Restored 1,000 records from the segment: all match"), outcome.out());
        assertFalse(outcome.out().contains("--\n\n"), "a query has no rows: " + outcome.out());
    }

    @Test
    public void quickstartsCheckCanFail() throws IOException {
        load(file("a", "{\"a\":1}", "{\"a\":2}")).succeeds();
        assertTrue(expectThrows(Failure.class, () -> verify(List.of("{\"a\":1}", "{\"a\":3}")))
                .getMessage()
                .startsWith("Record 2 differs"));
        assertEquals(
                expectThrows(Failure.class, () -> verify(List.of("{}", "{}", "{}")))
                        .getMessage(),
                "Restored 2 records of 3.");
    }

    @Test
    public void realLogsComeBackWhole() throws IOException {
        String data = System.getProperty("conform.data");
        if (data == null) {
            throw new SkipException("Set -Dconform.data to the folder of real logs");
        }
        int records = 0;
        try (DirectoryStream<Path> logs = Files.newDirectoryStream(Path.of(data), "*.jsonl")) {
            for (Path log : logs) {
                String name = log.getFileName().toString().replace(".jsonl", "");
                JsonNode set =
                        JSON.readTree(log.resolveSibling(name + ".table.json").toFile());
                Path table = edited(TABLE, json -> {
                    json.withObject("/segmentsConfig").remove("timeColumnName");
                    json.withObject("/tableIndexConfig").retain("nullHandlingEnabled");
                    json.withArray("/fieldConfigList").remove(0);
                    json.withObject("/ingestionConfig/enrichmentConfigs/0").set("properties", set.get("config"));
                });
                _out = _scratch.resolve(name);
                loadWith(file("schema.json", set.get("schema").toString()), table, log)
                        .succeeds();
                List<String> originals = Files.readAllLines(log);
                verify(originals);
                records += originals.size();
            }
        }
        assertEquals(records, 9_412);
    }

    private void verify(List<String> originals) throws IOException {
        new QuickstartCommand(new Console(Writer.nullWriter(), new PrintWriter(Writer.nullWriter())))
                .verify(originals, TableFolder.open(_out));
    }
}
