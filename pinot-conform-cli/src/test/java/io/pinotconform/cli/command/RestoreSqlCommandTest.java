package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.segment.SegmentBuilder;
import io.pinotconform.cli.sql.QueryResult;
import io.pinotconform.cli.sql.SqlRunner;
import io.pinotconform.cli.store.folder.TableFolder;
import io.pinotconform.engine.RestoreSql;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.pinot.segment.spi.IndexSegment;
import org.testng.SkipException;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The printed expression, in Pinot's engine over real segments, against the {@code restore} command. */
public class RestoreSqlCommandTest extends CommandTestBase {
    private static final String[] TYPED = {
        "{`INT`:-1,`LONG`:9007199254740993,`FLOAT`:0.1,`DOUBLE`:1.0E23,`BOOLEAN`:true,`TIMESTAMP`:1710000000123,"
                + "`STRING`:`{\\`a\\`:1}`,`BYTES`:`00ff`,`BIG_DECIMAL`:0.000000012,`JSON`:{`a`:1.50,`b_noindex`:2}}",
        "{`INTs`:[1,2],`LONGs`:[3],`FLOATs`:[0.1,2.5],`DOUBLEs`:[0.3],`BOOLEANs`:[true,false],`TIMESTAMPs`:[5],"
                + "`STRINGs`:[`a,b`,`null`,``],`BYTESs`:[`0a`,`ff`],`map`:{`x`:0.1},`kept`:{`a`:[1]}}",
        "{}",
        "{`INT`:-2147483648,`BOOLEAN`:false,`TIMESTAMP`:0,`STRING`:`null`,`STRINGs`:[`null`],`JSON`:`x`,`kept`:`[x`}",
        "{`INT`:`7`,`LONG`:`x`,`STRING`:``,`JSON`:null,`map`:{},`INTs`:[],`other`:{`a`:`3:é😀`}}"
    };

    @Test
    public void givesTheExampleLogBack() throws IOException {
        load(LOG).succeeds();
        assertEquals(assertAgrees().size(), 1_000);
        assertEquals(
                run("restore-sql", "--schema", SCHEMA, "--table", TABLE)
                        .succeeds()
                        .out(),
                run("restore-sql", _out).out());
    }

    @DataProvider
    Object[][] storage() {
        return new Object[][] {{true, false}, {true, true}, {false, false}};
    }

    @Test(dataProvider = "storage")
    public void agreesOnEveryTypeAndItsNull(boolean nulls, boolean raw) throws IOException {
        ObjectNode schema = schema("indexableExtras", "unindexableExtras");
        for (String type : "INT LONG FLOAT DOUBLE BOOLEAN TIMESTAMP STRING BYTES".split(" ", -1)) {
            column(schema, type, type);
            column(schema, type + "s", type).put("singleValueField", false);
        }
        column(schema, "BIG_DECIMAL", "BIG_DECIMAL");
        column(schema, "JSON", "JSON");
        column(schema, "kept", "STRING");
        ObjectNode table = table(json("{`fieldPathsToPreserveInput`:[`kept`]}"));
        ObjectNode indexing = table.withObject("/tableIndexConfig").put("nullHandlingEnabled", nulls);
        indexing.withArray("/noDictionaryColumns").add("map");
        if (raw) {
            // Pinot gives no function a raw multi-value BYTES column.
            schema.findValuesAsText("name").stream()
                    .filter(name -> !name.equals("BYTESs"))
                    .forEach(indexing.withArray("/noDictionaryColumns")::add);
        }
        schema.set("complexFieldSpecs", json("""
                [{`name`:`map`,`dataType`:`MAP`,`fieldType`:`COMPLEX`,`childFieldSpecs`:{
                  `key`:{`name`:`key`,`dataType`:`STRING`,`fieldType`:`DIMENSION`},
                  `value`:{`name`:`value`,`dataType`:`FLOAT`,`fieldType`:`DIMENSION`}}}]"""));
        loadRecords(schema, table, TYPED);
        List<String> records = assertAgrees();
        assertHolds(records.get(1), json(TYPED[1]));
        assertEquals(records.get(2), "{}");
        assertEquals((Object) JSON.readTree(records.get(3)), json(TYPED[3]));
    }

    @Test
    public void quotesNamesAndPaths() throws IOException {
        ObjectNode schema = schema("indexableExtras");
        for (String name : List.of("select", "a.b", "it's", "q\"x", "mapped")) {
            column(schema, name, "INT");
        }
        String key = "o'' \\`k\\\\ é\\n";
        String record = "{`select`:1,`a`:{`b`:2},`it's`:3,`q\\`x`:4,`" + key + "`:5,`z_noindex`:6}";
        loadRecords(schema, table(json("{`columnNameToJsonKeyPathMap`:{`mapped`:`" + key + "`}}")), record, "{}");
        assertHolds(assertAgrees().get(0), json(record));
        assertEquals(select("", "mapped"), List.of("5", "null"));
    }

    @Test
    public void keysComeBackAsTheyWereWritten() throws IOException {
        ObjectNode schema = schema("indexableExtras", "unindexableExtras", "a.j");
        column(schema, "t.h.m", "STRING");
        column(schema, "odd", "INT");
        JsonNode options = json("""
                {`keepKeySpelling`:true,`columnNameToJsonKeyPathMap`:{`odd`:`\\\\u002e.'.\\\\..`},
                 `columnKeySpellings`:{`t.h.m`:[`t`,`h.m`],`odd`:[`\\\\u002e.'`,`\\\\.`,``]}}""");
        String[] records = {
            "{`t`:{`h.m`:`GET`,`h.p`:`/`},`a`:{`j`:{`x.y`:1}},`\\\\u002e.'`:{`\\\\.`:{``:1}}}",
            "{`t`:{`h`:{`m`:`GET`}},`a.j`:{`x`:1,`y_noIndex`:2}}",
            "{`t.h.m`:`GET`,`t`:{},`a.j`:{`x`:1}}",
            "{`t.h`:{`m`:`GET`},`a`:1,`a.j`:[{`x`:1},{`x`:2}]}"
        };
        loadRecords(schema, table(options), records);
        List<String> restored = assertAgrees();
        for (int i = 0; i < records.length; i++) {
            assertEquals(JSON.readTree(restored.get(i)), (Object) json(records[i]));
        }
        assertEquals(select("", "odd"), List.of("1", "null", "null", "null"));
        assertEquals(select("", "\"a.j.x\""), List.of("{\"y\":1}", "1", "1", "[1,2]"));
    }

    @Test
    public void aRejectHasNoRecord() throws IOException {
        ObjectNode schema = schema("indexableExtras", "rejectedRecord", "unused");
        column(schema, "a", "INT");
        // The load command stores no reject, so it fills that column as an ordinary one.
        ObjectNode loaded = table(json("{`rejectedRecordField`:`unused`}"));
        loadRecords(schema, loaded, "{`a`:1}", "{`rejectedRecord`:{`reason`:`x`}}", "{`b`:2}");
        Path table = file("rejecting.json", table(json("{}")).toString());
        String sql = run("restore-sql", "--schema", _scratch.resolve("schema.json"), "--table", table)
                .succeeds()
                .out();
        assertEquals(select("", sql), List.of("{\"a\":1}", "null", "{\"b\":2}"));
        assertEquals(select("SET enableNullHandling = false;", sql), List.of("{\"a\":1}", "", "{\"b\":2}"));
    }

    @Test
    public void aStandInTimeIsLeftOut() throws IOException {
        ObjectNode schema = schema("indexableExtras");
        column(schema, "standIn", "BOOLEAN");
        schema.set("dateTimeFieldSpecs", JSON.readTree(SCHEMA.toFile()).get("dateTimeFieldSpecs"));
        ObjectNode table = table(json("{`standInTimeField`:`standIn`}"));
        table.withObject("/segmentsConfig").put("timeColumnName", "ts");
        loadRecords(schema, table, "{}", "{`ts`:1710000000000}", "{`ts`:`soon`}");
        assertEquals(assertAgrees(), List.of("{}", "{\"ts\":1710000000000}", "{\"ts\":\"soon\"}"));
        assertEquals(select("", "ts IS NULL"), List.of("false", "false", "false"));
    }

    @Test
    public void aColumnThatASegmentLacksAddsNothingBeforeTheReload() throws Exception {
        ObjectNode schema = schema("indexableExtras");
        column(schema, "old", "BOOLEAN");
        ObjectNode table = table(json("{}"));
        loadRecords(schema, table, "{`old`:false}", "{`INT`:7,`old`:false}");
        for (String type : "INT LONG FLOAT DOUBLE BOOLEAN TIMESTAMP STRING BYTES".split(" ", -1)) {
            column(schema, type, type);
        }
        column(schema, "many", "INT").put("singleValueField", false);
        TableDefinition changed = TableDefinition.of("schema", schema, "table", table);
        String sql = "SELECT " + RestoreSql.expression(changed.plan(), List.of()) + ", \"LONG\" FROM logs";
        TableDefinition stored = TableFolder.open(_out).definition();
        Path folder = _out.resolve("segments").toFile().listFiles()[0].toPath();
        IndexSegment segment = SegmentBuilder.open(stored.tableConfig(), stored.schema(), folder);
        try {
            for (boolean nulls : List.of(true, false)) {
                QueryResult result = SqlRunner.run(
                        changed.tableConfig(),
                        changed.schema(),
                        List.of(segment),
                        "SET conformPaths = false; SET enableNullHandling = " + nulls + ";" + sql);
                assertEquals(result.rows().stream().map(row -> row[0]).toList(), restored());
                assertEquals(result.rows().get(0)[1], Long.MIN_VALUE, "Pinot's default, not flagged null");
            }
        } finally {
            segment.destroy();
        }
    }

    @Test
    public void takesAWideTable() throws IOException {
        ObjectNode schema = schema("indexableExtras");
        ObjectNode record = JSON.createObjectNode();
        for (int i = 0; i < 600; i++) {
            column(schema, "c" + i, "INT");
            record.put("c" + i, i);
        }
        loadRecords(schema, table(json("{}")), record.toString(), "{`c7`:1}");
        assertHolds(assertAgrees().get(0), record);
    }

    @Test
    public void refusesAWrongCall() throws IOException {
        run("restore-sql").exits(2, "TABLE");
        run("restore-sql", "--schema", SCHEMA).exits(2, "--table");
        run("restore-sql", _out, "--schema", SCHEMA, "--table", TABLE).exits(2);
        load(file("a", "{\"a\":1}")).succeeds();
        run("query", _out, "SELECT conformRestore(indexableExtras, '') FROM logs")
                .exits(1, "restore-sql");
    }

    @Test
    public void givesRealLogsBack() throws IOException {
        String data = System.getProperty("conform.data");
        if (data == null) {
            throw new SkipException("Set -Dconform.data to the folder of real logs");
        }
        int records = 0;
        try (DirectoryStream<Path> sets = Files.newDirectoryStream(Path.of(data), "*.table.json")) {
            for (Path definition : sets) {
                String name = definition.getFileName().toString().replace(".table.json", "");
                JsonNode set = JSON.readTree(definition.toFile());
                _out = _scratch.resolve(name);
                loadFile(set.get("schema"), table(set.get("config")), definition.resolveSibling(name + ".jsonl"));
                records += assertAgrees().size();
            }
        }
        assertTrue(records > 9_000, records + " records");
    }

    /** Returns the records, which are the same text with the query's null handling on and off. */
    private List<String> assertAgrees() throws IOException {
        String sql = run("restore-sql", _out).succeeds().out();
        List<String> records = restored();
        for (boolean nulls : List.of(true, false)) {
            assertEquals(select("SET enableNullHandling = " + nulls + ";", sql), records);
        }
        return records;
    }

    private static void assertHolds(String record, JsonNode expected) throws IOException {
        assertTrue(JSON.readTree(record).equals(expected), record);
    }

    private List<String> select(String options, String expression) throws IOException {
        String sql = options + "SELECT " + expression + " AS r FROM logs LIMIT 100000";
        List<String> values = new ArrayList<>();
        for (String row : run("query", _out, sql, "--format", "json").succeeds().lines()) {
            values.add(JSON.readTree(row).get("r").asText());
        }
        return values;
    }

    private void loadRecords(JsonNode schema, JsonNode table, String... records) throws IOException {
        String[] lines = Stream.of(records).map(line -> line.replace('`', '"')).toArray(String[]::new);
        loadFile(schema, table, file("records.jsonl", lines));
    }

    private void loadFile(JsonNode schema, JsonNode table, Path input) throws IOException {
        loadWith(file("schema.json", schema.toString()), file("table.json", table.toString()), input)
                .succeeds();
    }

    private static ObjectNode schema(String... jsonColumns) {
        ObjectNode schema = JSON.createObjectNode().put("schemaName", "logs");
        Stream.of(jsonColumns).forEach(name -> column(schema, name, "JSON"));
        return schema;
    }

    private static ObjectNode column(ObjectNode schema, String name, String type) {
        return schema.withArray("/dimensionFieldSpecs")
                .addObject()
                .put("name", name)
                .put("dataType", type);
    }

    private static ObjectNode table(JsonNode options) throws IOException {
        ObjectNode table = (ObjectNode) JSON.readTree(TABLE.toFile());
        table.remove("fieldConfigList");
        table.withObject("/segmentsConfig").remove("timeColumnName");
        table.withObject("/tableIndexConfig").retain("nullHandlingEnabled");
        table.withObject("/ingestionConfig/enrichmentConfigs/0").set("properties", options);
        return table;
    }

    /** From text with backticks for quotes. */
    private static JsonNode json(String text) throws IOException {
        return JSON.readTree(text.replace('`', '"'));
    }
}
