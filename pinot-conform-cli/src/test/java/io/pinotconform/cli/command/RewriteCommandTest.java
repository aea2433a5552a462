package io.pinotconform.cli.command;

import static io.pinotconform.cli.command.FolderModel.holds;
import static io.pinotconform.cli.command.FolderModel.options;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.sql.Queries;
import io.pinotconform.cli.store.folder.FolderUpdate;
import io.pinotconform.cli.store.folder.LocalTable;
import io.pinotconform.cli.store.folder.TableFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** A folder under a new definition, before and after a rewrite. */
public class RewriteCommandTest extends CommandTestBase {
    private static final String OLD = "{\"id\":1,\"s\":\"red fox\",\"n\":5,\"l\":[\"p\"],\"pin\":\"hush-1\"}";
    private static final String NEW = "{\"id\":2,\"s\":\"red hen\",\"n\":7,\"l\":[\"q\"]}";

    private Path _schema;
    private Path _table;

    @BeforeMethod
    public void writeDefinition() throws IOException {
        _schema = FolderModel.firstSchema(_scratch);
        _table = FolderModel.firstTable(_scratch);
    }

    private List<String> rows(String sql) {
        return run("query", _out, sql, "--format", "csv").succeeds().lines().stream()
                .skip(1)
                .toList();
    }

    private Path dropping(String path) throws IOException {
        return edited(
                _table, json -> options(json).withArray("fieldPathsToDrop").add(path));
    }

    private static ObjectNode column(ObjectNode schema, String name, String type) {
        return schema.withArray("dimensionFieldSpecs")
                .addObject()
                .put("name", name)
                .put("dataType", type);
    }

    @Test
    public void aNewColumnHidesNoValueOfOlderRows() throws IOException {
        loadWith(_schema, _table, file("old", OLD)).succeeds();
        Path wider = edited(_schema, json -> List.of("s", "n", "l").forEach(path -> FolderModel.addColumn(json, path)));
        loadWith(wider, _table, file("new", NEW)).succeeds("changes the table's definition");
        assertEquals(rows("SELECT id, s, n FROM logs ORDER BY id"), List.of("1,red fox,5", "2,red hen,7"));
        assertEquals(rows("SELECT id FROM logs WHERE s IS NULL OR n IS NULL"), List.of());
        assertEquals(rows("SELECT id FROM logs WHERE s = 'null' OR n < 6"), List.of("1"));
        assertEquals(rows("SELECT MIN(n), COUNT(n), DISTINCTCOUNT(s) FROM logs"), List.of("5,2,2"));
        assertEquals(rows("SELECT COUNT(*), s FROM logs GROUP BY s ORDER BY s"), List.of("1,red fox", "1,red hen"));
        run("query", _out, "SELECT * FROM logs").succeeds("The column n is not filled in 1 row", "rewrite' backfills");
        assertEquals(
                run("query", _out, "SELECT COUNT(*) FROM logs WHERE id > 0").err(), "");

        String manifest = Files.readString(_out.resolve("manifest.json"));
        run("rewrite", _out, "--dry-run").succeeds("would rewrite 1 segment, with 1 changed row");
        assertEquals(Files.readString(_out.resolve("manifest.json")), manifest);
        try (Queries earlier = TableFolder.open(_out).openForQueries()) {
            TableFolder overtaken = TableFolder.open(_out);
            run("rewrite", _out).succeeds("rewrote 1 segment");
            assertEquals(
                    earlier.query("SET conformPaths = false; SELECT COUNT(n) FROM logs")
                            .rows()
                            .get(0)[0],
                    1L);
            try (Queries queries = overtaken.openForQueries()) {
                assertEquals(
                        queries.query("SET conformPaths = false; SELECT COUNT(n) FROM logs")
                                .rows()
                                .get(0)[0],
                        2L);
            }
        }
        assertEquals(rows("SELECT id, s, n FROM logs ORDER BY id"), List.of("1,red fox,5", "2,red hen,7"));
        assertEquals(run("query", _out, "SELECT * FROM logs").err(), "");
    }

    @Test
    public void anIndexThatOlderSegmentsLackFailsNoQuery() throws IOException {
        Path withText = edited(_schema, json -> FolderModel.addColumn(json, "s"));
        loadWith(withText, edited(_table, json -> json.remove("fieldConfigList")), file("old", OLD))
                .succeeds();
        Path indexed = edited(
                _table,
                json -> json.withArray("fieldConfigList")
                        .addObject()
                        .put("name", "s")
                        .put("encodingType", "RAW")
                        .withObject("/indexes/text"));
        Path wider = edited(withText, json -> FolderModel.addColumn(json, "n"));
        loadWith(wider, indexed, file("new", NEW)).succeeds();
        for (String outcome : List.of("rewrote 1 segment", "up to date")) {
            assertEquals(rows("SELECT id FROM logs WHERE pin = 'hush-1'"), List.of("1"));
            assertEquals(rows("SELECT COUNT(*) FROM logs WHERE TEXT_MATCH(s, 'red')"), List.of("2"));
            assertEquals(rows("SELECT COUNT(n) FROM logs"), List.of("2"));
            assertEquals(restored().size(), 2);
            run("rewrite", _out).succeeds(outcome);
        }
    }

    @Test
    public void aRetypedColumnIsReadOnlyAfterARewrite() throws IOException {
        loadWith(edited(_schema, json -> column(json, "n", "INT")), _table, file("old", OLD))
                .succeeds();
        loadWith(edited(_schema, json -> column(json, "n", "LONG")), _table, file("new", NEW))
                .succeeds("was INT and is now LONG");
        run("query", _out, "SELECT N FROM logs").exits(1, "under its earlier type");
        run("rewrite", _out).succeeds("rewrote 1 segment");
        assertEquals(rows("SELECT n FROM logs ORDER BY n"), List.of("5", "7"));
    }

    @Test
    public void aScrubLeavesNoCopyBesideTheTable() throws IOException {
        Path input = file("in.jsonl", OLD, "{\"pin\":\"hush-2\",oops}", "{\"keep\":\"this\",oops}");
        Path csv = file("in.csv", "id,pin", "3,hush-3,surplus");
        run("load", input, csv, "--schema", _schema, "--table", _table, "--out", _out, "--max-rejects", 3)
                .succeeds();
        Files.writeString(_out.resolve("profile.html"), "hush-4");
        Files.writeString(_out.resolve(".rejects.jsonl.123"), "hush-5");
        run("rewrite", _out, "--table", dropping("pin"), "--dry-run").succeeds("Would scrub 2 rejects", "Would delete");
        for (int i = 1; i <= 5; i++) {
            assertTrue(holds(_out, "hush-" + i), "hush-" + i);
        }
        run("rewrite", _out, "--table", dropping("pin")).succeeds("Scrubbed 2 rejects");
        assertFalse(holds(_out, "hush-"));
        assertEquals(Files.readAllLines(_out.resolve("rejects.jsonl")).size(), 3);
        assertTrue(Files.readString(_out.resolve("rejects.jsonl")).contains("this"));
        assertTrue(Files.exists(_out.resolve("report.html")));
    }

    @Test
    public void aScrubDeletesAReportThatQuotesAFailedTransform() throws IOException {
        _schema = edited(_schema, json -> column(json, "day", "LONG"));
        _table = edited(
                _table,
                json -> json.withArray("/ingestionConfig/transformConfigs")
                        .addObject()
                        .put("columnName", "day")
                        .put("transformFunction", "fromDateTime(pin, 'yyyy')"));
        Path input = file("in", OLD, "{\"pin\":\"2020\"}");
        run("load", input, "--schema", _schema, "--table", _table, "--out", _out, "--max-rejects", 1)
                .succeeds();
        assertTrue(Files.readString(_out.resolve("report.html")).contains("hush-1"));
        run("rewrite", _out, "--table", dropping("pin")).exits(1, "Column 'day' is computed from 'pin'");
        Path rejected = edited(
                _table, json -> options(json).withArray("patternsToRedact").add("hu[s]h-."));
        run("rewrite", _out, "--table", rejected).succeeds("report.html");
        assertFalse(holds(_out, "hush-"));
    }

    @Test
    public void aColumnCanBeScrubbedAndItsNameIsFreeOnlyThen() throws IOException {
        Path withPin = edited(_schema, json -> column(json, "pin", "STRING"));
        loadWith(withPin, _table, file("old", OLD)).succeeds();
        run("rewrite", _out, "--schema", _schema).exits(1, "Column 'pin' is gone, but stored rows hold");
        loadWith(_schema, dropping("pin"), file("new", NEW)).succeeds();
        assertFalse(restored().get(0).contains("hush"));
        run("rewrite", _out, "--schema", withPin, "--table", _table).exits(1, "a removed column of that name");
        run("rewrite", _out).succeeds("rewrote 1 segment");
        assertFalse(holds(_out, "hush-"));
        run("rewrite", _out, "--schema", withPin, "--table", _table).succeeds("no longer has [pin]");
    }

    @Test
    public void whatCannotBeRewrittenIsRefused() throws IOException {
        run("rewrite", _out).exits(1, "does not exist");
        assertFalse(Files.exists(_out));
        loadWith(_schema, _table, file("old", OLD)).succeeds();
        run("rewrite", _out, "--schema", _table).exits(1, _table + " is not a Pinot schema");
        run("rewrite", _out, "--table", _schema).exits(1, _schema + " is not a Pinot table config");
        try (FolderUpdate other = new FolderUpdate(new LocalTable(_out))) {
            run("rewrite", _out).exits(1, "is writing to");
            assertTrue(Files.exists(other.stagingFolder()));
        }
        Path segment = _out.resolve("segments")
                .resolve(TableFolder.storedSegments(_out).get(0));
        Files.writeString(segment.resolve("v3/stray"), "x");
        run("rewrite", _out, "--table", dropping("pin")).exits(1, "It is damaged");
    }

    @DataProvider
    Object[] withNotes() {
        return new Object[] {true, false};
    }

    @Test(dataProvider = "withNotes")
    public void aJsonIndexFollowsItsConfig(boolean hasNotes) throws Exception {
        String sql = "SELECT id FROM logs WHERE JSON_MATCH(indexableExtras, '\"$.user.mfa\" = ''false''')";
        // In this mode no CRC is checked, so that a note can be taken out.
        Path deep = edited(_table, json -> {
            json.remove("fieldConfigList");
            json.withObject("/metadata/customConfigs").put("docIdTranslatorMode", "TryOptimize");
            json.withObject("/tableIndexConfig").remove("jsonIndexColumns");
            json.withObject("/tableIndexConfig/jsonIndexConfigs").putObject("indexableExtras");
        });
        Path shallow = edited(
                deep,
                json -> json.withObject("/tableIndexConfig/jsonIndexConfigs/indexableExtras")
                        .put("maxLevels", 1));
        loadWith(_schema, shallow, file("old", "{\"id\":1,\"user\":{\"mfa\":false}}"))
                .succeeds();
        if (!hasNotes) {
            Path metadata =
                    _out.resolve("segments/" + TableFolder.storedSegments(_out).get(0) + "/v3/metadata.properties");
            Files.writeString(metadata, Files.readString(metadata).replace("pinotConform.", "unknown."));
        }
        run("rewrite", _out).succeeds("up to date");
        assertEquals(rows(sql), List.of());

        // This is also what a rewrite leaves that is killed once it has stored the definition.
        loadWith(_schema, deep, file("new", NEW)).succeeds();
        for (String outcome : List.of("rewrote 1 segment", "up to date")) {
            assertEquals(rows(sql), List.of("1"));
            run("rewrite", _out).succeeds(outcome);
        }
    }
}
