package io.pinotconform.it.load;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.segment.SegmentNames;
import io.pinotconform.cli.sql.Queries;
import io.pinotconform.cli.store.folder.TableFolder;
import io.pinotconform.testing.Json;
import java.io.File;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The modes mean the same for a folder and for a controller. */
public class ModesTest {
    @DataProvider
    static Object[] live() {
        return new Object[] {false, true};
    }

    @Test(dataProvider = "live")
    public void eachModeSwapsOnlyWhatItShould(boolean live) throws Exception {
        Target table = new Target(live);
        table.load(table.input(1)).assertEnded(0);
        table.load(table.input(1), table.input(2), "--source", "web é, 1").assertEnded(0, "Skipped");
        table.load(table.input(2)).assertEnded(0, "Skipped");
        table.load(table.input(4), "--mode", "replace-source", "--source", "db").assertEnded(0);
        assertEquals(table.rows(), 1 + 2 + 4);

        for (int run = 0; run < 2; run++) {
            table.load(table.input(8), "--rows-per-segment", "4", "--mode", "replace-source", "--source", "web é, 1")
                    .assertEnded(0);
            assertEquals(table.rows(), 1 + 8 + 4);
        }
        table.load(table.input(8), "--mode", "replace-source", "--source", "db").assertEnded(0, "stored twice");
        assertEquals(table.rows(), 1 + 8 + 8);

        table.load(table.input(16), "--mode", "replace-all").assertEnded(0, "Replaced 4 earlier segments");
        assertEquals(table.rows(), 16);
        table.load(table.input(1)).assertEnded(0);
        assertEquals(table.rows(), 16 + 1);
        if (!live) {
            assertEquals(table._out.resolve("segments").toFile().list().length, 2);
        }
    }

    @Test(dataProvider = "live")
    public void aFailedOrEmptyLoadChangesNothingAndStopsNoLaterOne(boolean live) throws Exception {
        Target table = new Target(live);
        String broken = Files.writeString(table._home.resolve("broken.jsonl"), "{\"a\":\n")
                .toString();
        table.load(broken).assertEnded(1);
        table.load(table.input(2), "--source", "web").assertEnded(0);
        table.load(table.input(4), broken, "--mode", "replace-all").assertEnded(1);
        table.load(table.input(0), "--mode", "replace-all").assertEnded(1, "gave no rows");
        table.load(table.input(0), "--mode", "replace-source", "--source", "web")
                .assertEnded(1, "gave no rows");
        table.load(table.input(4), "--mode", "replace-source").assertEnded(2, "needs --source");
        table.load(table.input(4), "--mode", "replace-all", "--dry-run").assertEnded(0);
        assertEquals(table.rows(), 2);
    }

    @Test
    public void aFolderWithTheFirstFormOfNamesAndManifestStillOpens() throws Exception {
        Target table = new Target(false);
        table.load(table.input(2)).assertEnded(0);
        Path segments = table._out.resolve("segments");
        String sha256 = DigestUtils.sha256Hex(Files.readAllBytes(Path.of(table.input(2))));
        Path old = segments.resolve("logs_000000_" + sha256.substring(0, 12));
        Files.move(segments.toFile().listFiles()[0].toPath(), old);
        Path foreign = Files.createDirectory(segments.resolve("notes"));
        String manifest = "{'formatVersion':1,'inputs':[{'file':'a',"
                + "'bytes':9,'sha256':'%s','segments':[{'name':'%s','rows':2}]}]}";
        Files.writeString(
                table._out.resolve("manifest.json"), Json.text(manifest.formatted(sha256, old.getFileName())));

        table.load(table.input(2), table.input(4)).assertEnded(0, "Skipped");
        assertEquals(table.rows(), 2 + 4);
        TableFolder reader = TableFolder.open(table._out);
        table.load(table.input(8), "--mode", "replace-all").assertEnded(0);
        assertFalse(Files.exists(old));
        assertTrue(Files.exists(foreign));
        try (Queries queries = reader.openForQueries()) {
            assertEquals(queries.query("SELECT ts FROM " + table._name).rows().size(), 8);
        }
    }

    @Test
    public void aKilledLoadLeavesAFolderAsItWas() throws Exception {
        Target table = new Target(false);
        table.load(table.input(1)).assertEnded(0);
        String[] args = {table.input(8), "-", "--rows-per-segment", "2", "--mode", "replace-all"};
        File staging = table._out.resolve(".load-staging").toFile();
        // Standard input stays open, so the load cannot end.
        table.killWhen(
                table.start("", args),
                () -> staging.exists() && staging.list((parent, name) -> SegmentNames.isOurs(name)).length > 0);
        assertEquals(table.rows(), 1);

        Process again = table.start("", args);
        try (OutputStream in = again.getOutputStream()) {
            Files.copy(Path.of(table.input(2)), in);
        }
        table.finish(again).assertEnded(0);
        assertEquals(table.rows(), 8 + 2);
        assertFalse(staging.exists());
    }
}
