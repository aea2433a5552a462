package io.pinotconform.cli;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
