package io.pinotconform.it.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.testing.Case;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.StandInJsonReader;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Minion tasks leave stored rows as they were. Without URIs in the block, the enricher has no schema. */
public class StoredRowsTest {
    private static final String TABLE = """
            {'columns':{'n':'INT','svc':'STRING','ok':'BOOLEAN','at':'TIMESTAMP','id':'BYTES','price':'BIG_DECIMAL',
              'f':'FLOAT','tags':'STRING[]','flags':'BOOLEAN[]','ctx':'JSON','text':'STRING','up':'STRING',
              'parts':'STRING[]','own':{'dataType':'INT','defaultNullValue':7},'rejectedRecord':'JSON'},
             'config':{'columnNameToJsonKeyPathMap':{'svc':'k8s.service'}},
             'ingestion':{'transformConfigs':[{'columnName':'up','transformFunction':'upper(name)'},
              {'columnName':'parts','transformFunction':'split(name, sep)'}]}}""";
    private static final String RECORDS = Json.text("""
            {'ts':1710000000000,'n':1,'k8s':{'service':'api','pod':1.50},'ok':true,'at':1710000000001,'id':'00ff',\
            'price':1.25,'f':0.1,'tags':['a','b'],'flags':[true,false],'ctx':{ 'd': 100.0, 'e':[1.50] },\
            'name':'a-b','sep':'-','half':'\\ud800','text':'[1.50]','own':7}
            {'ts':1710000000001,'n':'seven','ok':'TRUE','at':'2024-03-01','id':'FF','tags':[],'svc':'not the column',\
            'ctx':'caf\\u00e9','x_noIndex':0.12345678901234567890123,'text':'[ 1.50 ]'}
            {'ts':1710000000002,'n':-2147483648,'ok':false,'text':'null','tags':['null'],'ctx':[1e2,{'a':'\\/'}]}
            {'ts':1710000000003}
            """);
    private static final String REJECT = Json.text("{'n':1.50,'broken\n");

    @DataProvider
    Object[][] tasksAndRoutes() {
        return Stream.of(Task.values())
                .flatMap(task -> Stream.of(new Object[] {task, false}, new Object[] {task, true}))
                .toArray(Object[][]::new);
    }

    @DataProvider
    Object[] tasks() {
        return Task.values();
    }

    @Test(dataProvider = "tasksAndRoutes")
    public void rowsStayAsTheyWereTwiceInARow(Task task, boolean withUris) throws Exception {
        TestTable table = timed(TABLE);
        table.schema().addField(new DimensionFieldSpec("standIn", DataType.BOOLEAN, true));
        table.options().put("standInTimeField", "standIn");
        assertUnchanged(task, withUris, table, RECORDS + REJECT, 5);
        Segments.store(table, RECORDS).assertRestores(RECORDS);
    }

    @Test(dataProvider = "tasks")
    public void aFilterDoesNotTakeADefaultForAValue(Task task) throws Exception {
        TestTable table = timed("{'columns':{'n':'INT'},'ingestion':{'filterConfig':{'filterFunction':'n < 0'}}}");
        assertUnchanged(task, true, table, records("'n':1", "'n':-1", "'other':1"), 2);
    }

    @Test(dataProvider = "tasks")
    public void withUrisAFilterSeesWhatItSawAtIngestion(Task task) throws Exception {
        TestTable table = timed("""
                {'columns':{'ok':'BOOLEAN','ctx':'JSON','own':{'dataType':'INT','defaultNullValue':7}},
                 'ingestion':{'filterConfig':{'filterFunction':
                  'Groovy({env == null || ok != true || ctx.d != 1.5 || own == 7}, env, ok, ctx, own)'}}}""");
        String rest = "'ok':true,'ctx':{'d':1.50}";
        assertUnchanged(task, true, table, records("'env':'prod'," + rest, rest), 1);
    }

    @Test(dataProvider = "tasks")
    public void withUrisAJsonColumnThatAFilterReadsKeepsItsText(Task task) throws Exception {
        TestTable table = timed("""
                {'columns':{'ctx':'JSON'},'ingestion':{'filterConfig':{'filterFunction':'ctx IS NULL'}}}""");
        String input = records("'ctx':'word'", "'ctx':'[1]'", "'ctx':1.50", "'ctx':[100.0]", "'ctx':true", "'n':1");
        assertUnchanged(task, true, table, input, 5);
    }

    @Test(dataProvider = "tasks")
    public void withoutUrisATaskFailsSoonerThanFilterOnAFieldOfTheExtras(Task task) throws Exception {
        TestTable table = timed("""
                {'columns':{'n':'INT'},'ingestion':{'continueOnError':true,
                 'filterConfig':{'filterFunction':'env IS NULL AND n = 1'}}}""");
        try (TableFolder files = new TableFolder(table)) {
            File segment = Segments.build(table, files, records("'env':'prod','n':1"));
            Case.assertMentions(expectThrows(Error.class, () -> task.run(table, files, segment)), "'env'", "schemaURI");
        }
    }

    @DataProvider
    Object[][] losses() {
        String filter = "'ingestion':{'filterConfig':{'filterFunction':'env IS NULL'}}}";
        String goOn = "'ingestion':{'continueOnError':true}}";
        String strict = "{'dataType':'STRING','maxLength':2,'maxLengthExceedStrategy':'ERROR'}";
        String dropping = "{'columns':{},'config':{'fieldPathsToDrop':['env']}," + filter;
        return new Object[][] {
            {dropping, dropping, "without seeing [env]"},
            {"{'columns':{}," + filter, "{'columns':{'env':'STRING'}," + filter, "though not its record"},
            {
                "{'columns':{}," + filter,
                "{'columns':{},'config':{'requiredFields':{'paths':['n']}}," + filter,
                "though not its record"
            },
            {"{'columns':{'env':'STRING'}}", "{'columns':{'env':" + strict + "}," + goOn, "fails on a stored row"},
            {"{'columns':{'env':'STRING'}}", "{'columns':{'env':'INT'}," + goOn, "column 'env' null"},
        };
    }

    @Test(dataProvider = "losses")
    public void aTaskStopsBeforeItLosesItsLastRow(String before, String after, String message) throws Exception {
        try (TableFolder old = new TableFolder(timed(before));
                TableFolder files = new TableFolder(timed(after))) {
            File segment = Segments.build(timed(before), old, records("'env':'prod'"));
            for (Task task : List.of(Task.REALTIME_TO_OFFLINE, Task.REFRESH, Task.PURGE)) {
                Case.assertMentions(
                        expectThrows(Error.class, () -> task.run(files.tableWithUris(), files, segment)), message);
            }
        }
    }

    @Test(dataProvider = "tasks")
    public void aNewFilterDeletesTheRowsWhoseRecordsItWouldDrop(Task task) throws Exception {
        TestTable before = timed("{'columns':{}}");
        TestTable after = timed("{'columns':{},'ingestion':{'filterConfig':{'filterFunction':'env = 1'}}}");
        try (TableFolder old = new TableFolder(before);
                TableFolder files = new TableFolder(after)) {
            File segment = Segments.build(before, old, records("'env':1", "'env':2", "'env':1"));
            Segments.read(after, task.run(files.tableWithUris(), files, segment))
                    .assertRestores(records("'env':2"));

            after.options().setAll(old.tableWithUris().options());
            Case.assertMentions(expectThrows(Error.class, () -> task.run(after, files, segment)), "up to date");
        }
    }

    @Test
    public void withoutUrisARefreshNoticesThatItsLastRowFailed() throws Exception {
        TestTable before = timed("{'columns':{'s':'STRING'}}");
        TestTable after = timed("""
                {'columns':{'s':{'dataType':'STRING','maxLength':2,'maxLengthExceedStrategy':'ERROR'}},
                 'ingestion':{'continueOnError':true}}""");
        try (TableFolder files = new TableFolder(before)) {
            File segment = Segments.build(before, files, records("'s':'a'", "'s':'long'"));
            Case.assertMentions(
                    expectThrows(Error.class, () -> Task.REFRESH.run(after, files, segment)), "deleted a stored row");
        }
    }

    @Test
    public void aMergeStopsAtAColumnThatItCannotWrite() throws Exception {
        TestTable table = timed("{'columns':{'ids':'BYTES[]'},'ingestion':{'continueOnError':true}}");
        try (TableFolder files = new TableFolder(table)) {
            File segment = Segments.build(table, files, records("'x':1"));
            Case.assertMentions(expectThrows(Error.class, () -> Task.MERGE.run(table, files, segment)), "'ids'");
        }
    }

    @Test(dataProvider = "tasksAndRoutes")
    public void rowsWithATimestampIndexStayAsTheyWere(Task task, boolean withUris) throws Exception {
        TestTable table = timed("{'columns':{'at':'TIMESTAMP'},'ingestion':{'continueOnError':true}}");
        table.tableConfig()
                .setFieldConfigList(List.of(JsonUtils.stringToObject(
                        Json.text("{'name':'at','timestampConfig':{'granularities':['DAY']}}"), FieldConfig.class)));
        String input = records("'at':1710000000001,'x':1.50", "'at':1710000000002");
        try (TableFolder files = new TableFolder(table)) {
            TestTable wired = withUris ? files.tableWithUris() : table;
            File segment = Segments.build(table, files, input);
            assertTrue(cells(segment).get(0).contains("$at$DAY"));
            Segments.read(table, task.run(wired, files, segment)).assertRestores(input);
        }
    }

    @Test(dataProvider = "tasks")
    public void rowsStayAsTheyWereUnderASchemaFileThatLacksAColumn(Task task) throws Exception {
        TestTable table = timed("{'columns':{'n':'INT','new':'STRING','ctx':'JSON'}}");
        try (TableFolder files = new TableFolder(timed("{'columns':{'n':'INT'}}"));
                TableFolder current = new TableFolder(table)) {
            File segment = Segments.build(table, current, records("'new':'a','ctx':[1.50],'x':1", "'n':2"));
            table.options().setAll(files.tableWithUris().options());
            assertEquals(cells(task.run(table, files, segment)), cells(segment));
        }
    }

    @Test(dataProvider = "tasks")
    public void aTaskFailsIfTheSchemaFileLacksAColumnThatTheFilterReads(Task task) throws Exception {
        String filter = "'ingestion':{'continueOnError':true,'filterConfig':{'filterFunction':'env IS NULL'}}}";
        TestTable table = timed("{'columns':{'env':'STRING'}," + filter);
        try (TableFolder files = new TableFolder(timed("{'columns':{}," + filter));
                TableFolder current = new TableFolder(table)) {
            File segment = Segments.build(table, current, records("'env':'prod'"));
            table.options().setAll(files.tableWithUris().options());
            Case.assertMentions(
                    expectThrows(Error.class, () -> task.run(table, files, segment)),
                    task == Task.MERGE ? "could be a raw record" : "column 'env'");
        }
    }

    @Test(dataProvider = "tasks")
    public void aTaskFailsIfItsUrisCannotBeRead(Task task) throws Exception {
        TestTable table = timed("{'columns':{},'ingestion':{'continueOnError':true}}");
        try (TableFolder files = new TableFolder(table)) {
            File segment = Segments.build(table, files, records("'x':1"));
            Files.delete(files.folder().resolve("table.json"));
            Case.assertMentions(
                    expectThrows(Error.class, () -> task.run(files.tableWithUris(), files, segment)), "tableConfigURI");
        }
    }

    @Test(dataProvider = "tasksAndRoutes")
    public void theRowsOfAPlainTableThatAdoptsThePluginStayAsTheyWere(Task task, boolean withUris) throws Exception {
        String columns = "{'columns':{'n':'INT','ok':'BOOLEAN','ctx':'JSON','tags':'STRING[]','svc':'STRING',";
        TestTable plain = timed(columns + "'indexableExtras':null,'unindexableExtras':null}}")
                .withoutBlock();
        TestTable table = timed(columns + """
                '__mergedTextIndex':'STRING[]'},'ingestion':{'continueOnError':true},
                'config':{'columnNameToJsonKeyPathMap':{'svc':'k8s.service'}}}""");
        String values = "'n':1,'ok':true,'ctx':{'a':1},'tags':['x'],";
        try (TableFolder files = new TableFolder(table)) {
            RecordReader reader = new StandInJsonReader();
            byte[] input = records(values + "'svc':'api'", "'n':2").getBytes(UTF_8);
            reader.init(files.write("input", input), plain.fieldsToRead(), null);
            File old = Segments.build(plain, files, reader);
            Outcome rebuilt = Segments.read(table, task.run(withUris ? files.tableWithUris() : table, files, old));
            assertEquals(rebuilt.describe(), Segments.read(table, old).describe());
            rebuilt.assertRestores(records(values + "'k8s.service':'api'", "'n':2"));
        }
    }

    /** Pinot would give such a row the clock's time again, which is past the window. */
    @Test
    public void realtimeToOfflineStopsAtARowWithoutATime() throws Exception {
        TestTable table = timed("{'columns':{}}");
        try (TableFolder files = new TableFolder(table)) {
            File segment = Segments.build(table, files, records("'n':1") + Json.text("{'n':2}"));
            assertEquals(cells(Task.PURGE.run(table, files, segment)), cells(segment));
            for (TestTable wired : List.of(table, files.tableWithUris())) {
                Case.assertMentions(
                        expectThrows(Error.class, () -> Task.REALTIME_TO_OFFLINE.run(wired, files, segment)),
                        "'ts', is null",
                        "standInTimeField");
            }
        }
    }

    private static void assertUnchanged(Task task, boolean withUris, TestTable table, String input, int rows)
            throws Exception {
        try (TableFolder files = new TableFolder(table)) {
            File segment = Segments.build(table, files, input);
            List<String> stored = cells(segment);
            assertEquals(stored.size(), rows);
            for (int round = 1; round <= 2; round++) {
                segment = task.run(withUris ? files.tableWithUris() : table, files, segment);
                assertEquals(cells(segment), stored, "round " + round);
            }
        }
    }

    /** Each row's stored values, JSON as its very text, with its null flags. */
    private static List<String> cells(File segment) throws Exception {
        List<String> rows = new ArrayList<>();
        try (PinotSegmentRecordReader reader = new PinotSegmentRecordReader()) {
            reader.init(segment, null, null, false);
            while (reader.hasNext()) {
                GenericRow row = reader.next();
                rows.add(Json.write(new TreeMap<>(row.getFieldToValueMap())) + new TreeSet<>(row.getNullValueFields()));
            }
        }
        return rows.stream().sorted().toList();
    }

    static TestTable timed(String definition) throws IOException {
        TestTable table = TestTable.of(definition);
        table.schema().addField(new DateTimeFieldSpec("ts", DataType.LONG, "EPOCH|MILLISECONDS", "1:MILLISECONDS"));
        table.tableConfig().getValidationConfig().setTimeColumnName("ts");
        return table;
    }

    static String records(String... members) {
        return String.join(
                "",
                Stream.of(members)
                        .map(each -> Json.text("{'ts':1710000000000," + each + "}\n"))
                        .toList());
    }
}
