package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertNull;
import static org.testng.Assert.assertThrows;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.store.folder.TableFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** A folder whose rules change. JSON is written with single quotes, and each secret holds "hush". */
@Test(singleThreaded = true)
public class ScrubTest extends CommandTestBase {
    private static final String KEY_FILE = "pinot.conform.hash.key.file";

    private Path _schema;

    @BeforeMethod
    public void giveKeyAndSchema() throws IOException {
        System.setProperty(KEY_FILE, file("key", "a key for the tests only").toString());
        _schema = file(
                "s.json",
                json("{'schemaName':'logs','dimensionFieldSpecs':[{'name':'indexableExtras','dataType':'JSON'},"
                        + "{'name':'unindexableExtras','dataType':'JSON'},"
                        + "{'name':'rejectedRecord','dataType':'JSON'}]}"));
    }

    @AfterMethod(alwaysRun = true)
    public void takeKey() {
        System.clearProperty(KEY_FILE);
    }

    public void onlyRewriteTakesARuleAway() throws IOException {
        String drop = "'fieldPathsToDrop':['log.pw','tags.pw','l.value','a.*']";
        String hash = "'fieldPathsToHash':['user']";
        String redact = "'patternsToRedact':['email']";
        String parse = "'fieldPathsToParse':['log']";
        String pairs = "'keyValueArrays':['tags','other']";
        loadWith(_schema, table(drop, hash, redact, parse, pairs), file("first", "{}"))
                .succeeds();
        String manifest = Files.readString(_out.resolve("manifest.json"));
        Path input = file("in", json("{'user':'hush'}"));
        Object[][] weaker = {
            {table(hash, redact, parse, pairs), "fieldPathsToDrop no longer has [log.pw,"},
            {table(drop.replace("a.*", "a.b"), hash, redact, parse, pairs), "fieldPathsToDrop no longer has [a.*]"},
            {table(drop, redact, parse, pairs), "fieldPathsToHash no longer has [user]"},
            {table(drop, hash, parse, pairs), "patternsToRedact no longer has [email]"},
            {table(drop, hash, redact, pairs), "fieldPathsToParse no longer has [log]"},
            {table(drop, hash, redact, parse), "keyValueArrays no longer has [tags]"},
            {table(drop, hash, redact, parse, pairs.replace("other", "l")), "whose pairs l.value no longer finds"},
            {table(drop, hash, redact, parse, pairs, "'recordsPath':'log'"), "recordsPath has changed"}
        };
        for (Object[] each : weaker) {
            for (String option : List.of("--mode=append", "--mode=replace-all", "--dry-run")) {
                run("load", input, "--schema", _schema, "--table", each[0], "--out", _out, option)
                        .exits(1, (String) each[1], "pinot-conform rewrite");
            }
        }
        assertEquals(Files.readString(_out.resolve("manifest.json")), manifest);

        Path stronger = table("'fieldPathsToDrop':['**.pw','l','a','user']", redact, parse, pairs);
        loadWith(_schema, stronger, input).succeeds();
        run("rewrite", _out, "--table", table()).succeeds("fieldPathsToDrop no longer has");
        loadWith(_schema, table(), file("last", "{\"a\":1}")).succeeds();
    }

    @DataProvider
    Object[][] secrets() {
        String shaped = "'fieldPathsToParse':['log'],'keyValueArrays':['l'],'keepShape':true,";
        String pairs = "{'l':[{'key':'pw','value':{'intValue':'7'}},{'key':'a','value':{'stringValue':'b'}}]}";
        return new Object[][] {
            {shaped + "'fieldPathsToDrop':['**.pw']", "{'log':'x`,`a`:1,`pw`:`hush'}", "fieldPathsToDrop **.pw"},
            {shaped + "'fieldPathsToDrop':['l.pw']", pairs, "fieldPathsToDrop l.pw"},
            {shaped + "'fieldPathsToHash':['l.pw']", pairs, "fieldPathsToHash l.pw"},
            {"'fieldPathsToDrop':['**.pw']", "{'l':[{'pw':'hush'}]}", "fieldPathsToDrop **.pw"},
            {"'fieldPathsToHash':['user']", "{'user':'hush'}", "fieldPathsToHash user"},
            {"'patternsToRedact':['ipv4','email']", "{'m':'to hush@example.com'}", "patternsToRedact email"},
            {
                "'fieldPathsToDrop':['log.pw'],'fieldPathsToParse':['log']",
                "{'log':'{`pw`:`hush`}'}",
                "fieldPathsToDrop log.pw"
            }
        };
    }

    @Test(dataProvider = "secrets")
    public void checkFailsAndQueryWarnsUntilTheRowsAreScrubbed(String rule, String record, String name)
            throws Exception {
        storeRows(table(), record, record, "{'log':'{`a`:1}','user':null}");
        loadWith(_schema, table(rule), file("new", json(record))).succeeds();
        takeKey();
        String found = run("check", _out).exits(1).out();
        String segment = TableFolder.open(_out).segments().get(0).name();
        assertTrue(found.contains(segment + " still holds") && found.contains(": 2 rows under " + name + ". "), found);
        assertTrue(found.contains("1 problem") && !found.contains("hush"), found);
        run("query", _out, "SELECT COUNT(*) FROM logs").succeeds("still hold values", segment);

        giveKeyAndSchema();
        run("rewrite", _out).succeeds();
        run("check", _out).succeeds();
        assertEquals(run("query", _out, "SELECT COUNT(*) FROM logs").succeeds().err(), "");
        assertFalse(Files.exists(_out.resolve(".passed-tests")), "A segment that follows the rules is never read.");
    }

    public void aCleanSegmentOfOtherRulesIsReadOnce() throws Exception {
        storeRows(table(), "{'a':1}");
        Files.copy(table("'fieldPathsToDrop':['pw']"), _out.resolve("table.json"), StandardCopyOption.REPLACE_EXISTING);
        assertEquals(run("query", _out, "SELECT COUNT(*) FROM logs").succeeds().err(), "");
        // Once its rows are gone, whatever reads the segment fails.
        TableFolder folder = TableFolder.open(_out);
        Files.delete(folder.checkedPath(folder.segments().get(0)).resolve("v3/columns.psf"));
        assertNull(folder.segmentWithSecrets());
        Files.delete(_out.resolve(".passed-tests"));
        assertThrows(Failure.class, folder::segmentWithSecrets);
    }

    public void aRemovedColumnCountsUntilItIsGone() throws Exception {
        Path without = _schema;
        addColumn("pin");
        storeRows(table("'columnNameToJsonKeyPathMap':{'pin':'a.pin'}"), "{'a':{'pin':'hush'}}");
        loadWith(without, table("'fieldPathsToDrop':['a.pin']"), file("new", "{}"))
                .succeeds();
        assertTrue(run("check", _out).exits(1).out().contains("the removed columns [pin]"));
        run("rewrite", _out).succeeds();
        run("check", _out).succeeds();
    }

    public void aColumnOfADroppedPathIsRefusedAndItsRowsStillRestore() throws Exception {
        addColumn("loud");
        storeRows(deriving("upper(pw)", table()), "{'pw':'hush'}");
        Path dropping = deriving("upper(pw)", table("'fieldPathsToDrop':['pw']"));
        String before = Files.readString(_out.resolve("table.json"));
        String refusal = "Column 'loud' is computed from 'pw'";
        run("rewrite", _out, "--table", dropping).exits(1, refusal);
        loadWith(_schema, dropping, file("new", "{}")).exits(1, refusal);
        Path evading = deriving("upper(other)", table("'fieldPathsToDrop':['pw']"));
        run("rewrite", _out, "--table", evading).exits(1, "Column 'loud' was computed from [pw]");
        assertEquals(Files.readString(_out.resolve("table.json")), before);

        Files.copy(dropping, _out.resolve("table.json"), StandardCopyOption.REPLACE_EXISTING);
        assertTrue(run("check", _out).exits(1).out().contains(refusal));
        assertEquals(restored().size(), 1);
        run("rewrite", _out, "--table", deriving("upper(pw)", table("'fieldPathsToHash':['pw']")))
                .succeeds();
        assertTrue(run("query", _out, "SELECT loud FROM logs").succeeds().out().contains("HMAC:"));
        run("rewrite", _out, "--table", evading).succeeds();
    }

    private void addColumn(String name) throws IOException {
        _schema = edited(
                _schema,
                json -> json.withArray("dimensionFieldSpecs")
                        .addObject()
                        .put("name", name)
                        .put("dataType", "STRING"));
    }

    private Path deriving(String function, Path table) throws IOException {
        return edited(
                table,
                json -> json.withArray("/ingestionConfig/transformConfigs")
                        .addObject()
                        .put("columnName", "loud")
                        .put("transformFunction", function));
    }

    private void storeRows(Path table, String... records) throws IOException {
        loadWith(
                        _schema,
                        table,
                        file("old", Stream.of(records).map(ScrubTest::json).toArray(String[]::new)))
                .succeeds();
    }

    private Path table(String... options) throws IOException {
        return Files.writeString(
                Files.createTempFile(_scratch, "table", ".json"),
                json("{'tableName':'logs','tableType':'OFFLINE','segmentsConfig':{'replication':'1'},'tenants':{},"
                        + "'metadata':{},'tableIndexConfig':{'nullHandlingEnabled':true},'ingestionConfig':{"
                        + "'enrichmentConfigs':[{'enricherType':'schemaConforming','properties':{"
                        + String.join(",", options) + "}}]}}"));
    }

    private static String json(String text) {
        return text.replace('\'', '"').replace("`", "\\\"");
    }
}
