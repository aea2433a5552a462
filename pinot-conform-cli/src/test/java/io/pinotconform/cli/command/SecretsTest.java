package io.pinotconform.cli.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertNotEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.config.ConfigException;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.internal.inspect.Redactor;
import io.pinotconform.engine.internal.rewrite.RowRewriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** JSON is written with single quotes, and with a backquote for a quote inside a string. Each secret holds "hush". */
@Test(singleThreaded = true)
public class SecretsTest extends CommandTestBase {
    private static final String KEY_FILE = "pinot.conform.hash.key.file";
    private static final String KEY = "a key for the tests only";
    private static final String OPTIONS =
            "'fieldPathsToParse':['log'],'keyValueArrays':['attrs'],'fieldPathsToDrop':['**.pw'],"
                    + "'fieldPathsToHash':['**.user'],'patternsToRedact':['email','^hush\\\\d+$']";
    private static final String SCHEMA_JSON =
            "{'schemaName':'logs','dimensionFieldSpecs':[" + "{'name':'user','dataType':'STRING'},"
                    + "{'name':'copy','dataType':'STRING'},{'name':'said',"
                    + "'dataType':'STRING'},{'name':'n','dataType':'LONG'},"
                    + "{'name':'indexableExtras','dataType':'JSON'},{'name':'rejectedRecord','dataType':'JSON'}]}";
    private static final String RECORD =
            "{'user':'hush-ann','m':'to hush@example.com','log':'{`pw`:`hush`,`user`:42.0}',"
                    + "'attrs':[{'key':'pw','value':{'stringValue':'hush'}},{'key':'user','value':{'intValue':'42'}}]}";

    @BeforeMethod
    public void giveKey() throws IOException {
        System.setProperty(KEY_FILE, file("key", KEY).toString());
    }

    @AfterMethod(alwaysRun = true)
    public void takeKey() {
        System.clearProperty(KEY_FILE);
    }

    public void escapesDoNotHideFromRedaction() throws IOException {
        Path input = Path.of("src/test/resources/files/escaped-personal.jsonl");
        loadWith(file("s.json", json(SCHEMA_JSON)), table("'patternsToRedact':['email','card']"), input)
                .succeeds();
        assertEquals(
                restored(),
                List.of(
                        json("{'url':'/login?u=[redacted]'}"),
                        json("{'m':'{`e`:`[redacted]`}'}"),
                        json("{'m':'{`t`:`a\\\\n[redacted]`}'}")));
    }

    public void aLoadStoresAndShowsNoSecret() throws IOException {
        Path schema = file("s.json", json(SCHEMA_JSON));
        Path table = table(OPTIONS);
        Path input = file("in.jsonl", json(RECORD), json("{'user':'hush' x}"), json("{'m':'hush@example.com' x}"));
        Path csv = file("in.csv", "USER,m,log,n", "hush,hush@example.com,,1", "hush,a,b,c,d,hush@example.com");
        Outcome load = loadAll(schema, table, input, csv);
        assertFalse(load.toString().contains("hush"), load.toString());
        assertEquals(Files.readAllLines(_out.resolve("rejects.jsonl")).size(), 3, load.err());
        assertNoSecretStored();
        for (String command : List.of("preview", "drift")) {
            Outcome shown = run(command, "--schema", schema, "--table", table, input);
            assertTrue(shown.out().contains("user") && !shown.toString().contains("hush"), shown.toString());
        }

        takeKey();
        assertEquals(JSON.readValue(restored().get(0), Map.class), JSON.readValue(reshaped(), Map.class));
        assertTrue(run("query", _out, "SELECT copy FROM logs").succeeds().out().contains(hash("hush-ann")));
        Outcome refused = loadAll(schema, table, file("more.jsonl", "{}"));
        assertTrue(refused.code() != 0 && refused.err().contains("PINOT_CONFORM_HASH_KEY"), refused.err());
        assertFalse(refused.err().contains("Exception"), refused.err());
    }

    public void rewriteHidesStoredValuesOnceWhateverTheKey() throws IOException {
        loadAll(
                file("s.json", json(SCHEMA_JSON)),
                table(""),
                file("in.jsonl", json(RECORD), json("{'user':'hush' x}")));
        run("rewrite", _out, "--table", table(OPTIONS)).succeeds();
        assertEquals(JSON.readValue(restored().get(0), Map.class), JSON.readValue(reshaped(), Map.class));
        assertNoSecretStored();
        assertTrue(run("query", _out, "SELECT copy FROM logs").succeeds().out().contains(hash("hush-ann")));

        file("key", "another key for the tests");
        run("rewrite", _out, "--table", table(OPTIONS.replace("'email'", "'email','[a-f]{3}\\\\]|[0-9a-f]{20}'")))
                .succeeds();
        assertEquals(JSON.readValue(restored().get(0), Map.class), JSON.readValue(reshaped(), Map.class));
    }

    public void theDigestTellsARowThatWasNotReshaped() throws IOException {
        byte[] record = json(RECORD).getBytes(UTF_8);
        GenericRow stored = plan("").newConformer().conform(record, 0, record.length, new GenericRow());
        RowRewriter rewriter = new RowRewriter(plan(OPTIONS).roles());
        RowRewriter.Result result = rewriter.rewrite(stored, false);
        assertEquals(rewriter.digestOf(result.row()), result.digest());
        result.row().putValue("user", "hush-ann");
        assertNotEquals(rewriter.digestOf(result.row()), result.digest());
    }

    public void aDecodedRowShowsFunctionsNoSecretAndKeepsItsBytesApart() throws IOException {
        GenericRow row = new GenericRow();
        row.putValue("user", 42);
        row.putValue("m", "hush@example.com");
        row.putValue("n", new byte[] {0x12});
        plan(OPTIONS).newConformer().conform(row);
        assertEquals(row.getValue("user"), hash("42"));
        assertEquals(row.getValue("m"), "[redacted]");
        assertTrue(row.getValue("n") == null || row.isNullValue("n"));
    }

    @DataProvider
    Object[] rejects() {
        return new Object[] {
            RECORD,
            "[" + RECORD + "] " + RECORD,
            RECORD.substring(0, 20),
            "{'a':1,'log':'{`p\\\\u0077`:`hush`}' x",
            "{'attrs':[{'value':'hush','key':'pw'}] x",
            "{'attrs':[{'Value':'hush','Key':'pw'}] x",
            "{'attrs':[{'value':'hush','key':'pw'},{'key':'user','value':'hush','type':1}]}",
            "{'m':'hush\\u0040example.com',}",
            "{'m':'hush\\x40example.com',}",
            "{'m':'hush12',}",
            "{'m':'to hush@exam",
            "plain hush@example.com text",
            "{'m':'hush@example.com','d':" + "[".repeat(2000) + "]".repeat(2000) + "}",
        };
    }

    @Test(dataProvider = "rejects")
    public void aRejectHoldsNoSecretWithOrWithoutTheKey(String text) throws IOException {
        for (int round = 0; round < 2; round++) {
            Redactor redactor = new Redactor(plan(OPTIONS).roles().config());
            String once = redactor.redact(json(text).getBytes(UTF_8));
            assertFalse(once.contains("hush"), once);
            assertEquals(once.charAt(0), text.charAt(0));
            assertEquals(redactor.redact(once.getBytes(UTF_8)), once);
            takeKey();
        }
    }

    @DataProvider
    Object[][] badOptions() {
        return new Object[][] {
            {"'patternsToRedact':['emial']", "Did you mean 'email'?"},
            {"'patternsToRedact':['(?=a)']", "RE2 has no lookarounds"},
            {"'patternsToRedact':['((a{1000}){1000}){1000}']", "counted repeats"},
            {"'fieldPathsToHash':['n']", "need a STRING column"},
            {"'hashKeyId':'hush'", "never goes in the config"},
            {"'fieldPathsToHash':['user'],'hashKeyId':'00000000'", "where hashKeyId is 00000000"},
        };
    }

    @Test(dataProvider = "badOptions")
    public void refusesBadOptions(String options, String advice) {
        String message = expectThrows(ConfigException.class, () -> plan(options).newConformer())
                .getMessage();
        assertTrue(message.contains(advice) && !message.contains("hush"), message);
    }

    private Outcome loadAll(Path schema, Path table, Path... inputs) {
        return run(Stream.concat(
                        Stream.of("load", "--schema", schema, "--table", table, "--out", _out, "--max-rejects", "9"),
                        Stream.of(inputs))
                .toArray());
    }

    private void assertNoSecretStored() throws IOException {
        assertFalse(run("query", _out, "SELECT * FROM logs").succeeds().out().contains("hush"));
        try (Stream<Path> files = Files.walk(_out)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                // The table config has the pattern.
                assertFalse(
                        Files.readString(file, ISO_8859_1).replace("^hush", "").contains("hush"), file.toString());
            }
        }
    }

    private static String reshaped() {
        return json("{'user':'%s','m':'to [redacted]','log':{'user':'%s'},'attrs':{'user':'%2$s'}}")
                .formatted(hash("hush-ann"), hash("42"));
    }

    private static String hash(String value) {
        HashFunction hmac = Hashing.hmacSha256(KEY.getBytes(UTF_8));
        return "hmac:" + hmac.hashBytes(new byte[] {-1}).toString().substring(0, 8) + ":"
                + hmac.hashString(value, UTF_8).toString().substring(0, 32);
    }

    private Path table(String options) throws IOException {
        return file(
                "t.json",
                json("{'tableName':'logs','tableType':'OFFLINE'," + "'segmentsConfig':{'replication':'1'},'tenants':{},"
                        + "'metadata':{},"
                        + "'tableIndexConfig':{'nullHandlingEnabled':true},'ingestionConfig':{'transformConfigs':["
                        + "{'columnName':'copy','transformFunction':'trim(`user`)'},"
                        + "{'columnName':'said','transformFunction':'trim(m)'}],"
                        + "'enrichmentConfigs':[{'enricherType':'schemaConforming','properties':{" + options
                        + "}}]}}"));
    }

    private ConformPlan plan(String options) throws IOException {
        return ConformPlan.of(
                JsonUtils.fileToObject(table(options).toFile(), TableConfig.class),
                Schema.fromString(json(SCHEMA_JSON)));
    }

    private static String json(String text) {
        return text.replace('\'', '"').replace("`", "\\\"");
    }
}
