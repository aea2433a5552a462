package io.pinotconform.it.stored;

import static io.pinotconform.it.stored.StoredRowsTest.records;
import static io.pinotconform.it.stored.StoredRowsTest.timed;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.cli.check.TableCheck;
import io.pinotconform.config.ConfigException;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pinot.spi.config.table.ingestion.FilterConfig;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Minion tasks under {@code rewriteStoredRows}. Each table has {@code continueOnError}. */
public class RewritingTasksTest {
    private static final String SECRET = "hunter2";
    private static final String BEFORE = """
            {'columns':{'n':'INT','rejectedRecord':'JSON','tag':'STRING'},'config':{'requiredFields':{'paths':['n']}},
             'ingestion':{'transformConfigs':[{'columnName':'tag','transformFunction':'lower(env)'}]}}""";
    private static final String AFTER = """
            {'columns':{'n':'INT','rejectedRecord':'JSON','tag':'STRING','up':'STRING','http.status':'INT','big':'LONG',
              'ctx':'JSON','tags':'STRING[]','ok':'BOOLEAN'},
             'config':{'fieldPathsToDrop':['token']},
             'ingestion':{'continueOnError':true,'transformConfigs':[
              {'columnName':'tag','transformFunction':'reverse(env)'},
              {'columnName':'up','transformFunction':'upper(env)'}]}}""";
    private static final String TOKEN = Json.text("'token':'" + SECRET + "',");
    private static final String RECORDS = records(
            "'n':1,'token':'hunter2','env':'Prod','http':{'status':500,'ms':1.50},"
                    + "'ctx':{'a':1.50},'tags':['x'],'ok':true",
            "'n':2,'env':'Dev','big':3000000000,'half':'\\ud800'",
            "'n':3,'env':'Test','http':{'status':'teapot'}");
    private static final String REJECT = records("'token':'hunter2','env':'lacks n'");

    @Test(dataProvider = "tasks", dataProviderClass = StoredRowsTest.class)
    public void aTaskFillsNewColumnsAndDeletesDroppedPaths(Task task) throws Exception {
        TestTable after = rewriting(AFTER);
        after.tableConfig().getIngestionConfig().setFilterConfig(new FilterConfig("env = 'Gone'"));
        TestTable before = timed(BEFORE);
        try (TableFolder old = new TableFolder(before);
                TableFolder files = new TableFolder(after)) {
            File once = task.run(files.tableWithUris(), files, Segments.build(before, old, RECORDS));
            Outcome rows = Segments.read(files.tableWithUris(), once);
            rows.assertRestores(RECORDS.replace(TOKEN, ""));
            assertEquals(column(rows, "http.status"), Arrays.asList(500, null, null));
            assertEquals(column(rows, "up"), List.of("PROD", "DEV", "TEST"));
            assertEquals(column(rows, "tag"), List.of("prod", "dev", "test"));
            assertEquals(column(rows, "indexableExtras").get(0), Json.text("{'env':'Prod','http':{'ms':1.50}}"));
            assertEquals(
                    Segments.read(files.tableWithUris(), task.run(files.tableWithUris(), files, once))
                            .describe(),
                    rows.describe());
        }
    }

    @Test(dataProvider = "tasks", dataProviderClass = StoredRowsTest.class)
    public void aRejectIsScrubbedAndStaysAReject(Task task) throws Exception {
        TestTable before = timed(BEFORE.replace("'config':{", "'config':{'standInTimeField':'late',")
                .replace("'n':'INT'", "'n':'INT','late':'BOOLEAN'"));
        TestTable after = rewriting(AFTER.replace("'config':{", "'config':{'standInTimeField':'late',")
                .replace("'n':'INT'", "'n':'INT','late':'BOOLEAN'"));
        try (TableFolder old = new TableFolder(before);
                TableFolder files = new TableFolder(after)) {
            File segment = Segments.build(before, old, RECORDS + REJECT);
            Outcome rows = Segments.read(files.tableWithUris(), task.run(files.tableWithUris(), files, segment));
            String reject = (String) column(rows, "rejectedRecord").get(3);
            assertTrue(reject.contains("lacks n"), reject);
            assertFalse(rows.describe().contains(SECRET), rows.describe());
            assertEquals(column(rows, "ts"), column(Segments.read(before, segment), "ts"));
        }
    }

    @Test(dataProvider = "tasks", dataProviderClass = StoredRowsTest.class)
    public void derivedColumnsAreComputedAgainWithoutTheDroppedValue(Task task) throws Exception {
        String table = """
                {'columns':{'copy':'STRING','loud':'STRING'},'config':{'fieldPathsToDrop':[%s]},
                 'ingestion':{'transformConfigs':[{'columnName':'copy','transformFunction':'jsonFormat(who)'},
                  {'columnName':'loud','transformFunction':'reverse(copy)'}]}}""";
        TestTable before = timed(table.formatted(""));
        try (TableFolder old = new TableFolder(before);
                TableFolder files = new TableFolder(rewriting(table.formatted("'who.pw'")))) {
            File segment = Segments.build(before, old, records("'who':{'a':1,'pw':'hunter2'}"));
            Outcome rows = Segments.read(files.tableWithUris(), task.run(files.tableWithUris(), files, segment));
            assertEquals(column(rows, "copy"), List.of(Json.text("{'a':1}")));
            assertEquals(column(rows, "loud"), List.of(Json.text("}1:'a'{")));
        }
    }

    @Test
    public void aNullTimeStaysNullInBothReadings() throws Exception {
        TestTable before = timed("{'columns':{'n':'INT'}}");
        TestTable after = rewriting("{'columns':{'n':'INT','late':'BOOLEAN'},'config':{'standInTimeField':'late'}}");
        String input = Json.text("{'n':0}\n") + RECORDS;
        try (TableFolder old = new TableFolder(before);
                TableFolder files = new TableFolder(after)) {
            File segment = Segments.build(before, old, input);
            Outcome rows =
                    Segments.read(files.tableWithUris(), Task.REFRESH.run(files.tableWithUris(), files, segment));
            assertEquals(column(rows, "ts"), column(Segments.read(before, segment), "ts"));
            rows.assertRestores(input);
        }
    }

    @DataProvider
    Object[][] differences() {
        return new Object[][] {
            difference("columns [big]", table -> table.schema().removeField("big")),
            difference("reads [more]", table -> table.schema().addField(column("more", DataType.INT))),
            difference("reads [env]", table -> table.schema().addField(column("env", DataType.STRING))),
            difference(
                    "not restore",
                    table -> table.schema().getFieldSpecFor("big").setDataType(DataType.INT)),
            difference("in [fieldPathsToDrop]", table -> table.options().remove("fieldPathsToDrop")),
            difference("reads [half]", table -> filter(table, "half IS NULL")),
            difference("would not see 'n'", table -> filter(table, "n = 1")),
        };
    }

    @Test(dataProvider = "differences")
    public void aTaskStopsIfItsTableIsNotTheOneBehindTheUris(String message, Consumer<TestTable> change)
            throws Exception {
        try (TableFolder files = new TableFolder(rewriting(AFTER))) {
            TestTable table = files.tableWithUris();
            change.accept(table);
            assertStops(table, files, message);
        }
    }

    @Test
    public void aTaskStopsBeforeTheFilterDeletesItsLastRow() throws Exception {
        TestTable after = rewriting(AFTER);
        filter(after, "n = 3 AND \"http.status\" IS NULL");
        try (TableFolder files = new TableFolder(after)) {
            assertStops(files.tableWithUris(), files, "filter would delete");
        }
    }

    @Test
    public void theOptionIsRefusedWithoutUrisAndOnAnUnsafeTable() throws Exception {
        TestTable table = rewriting(AFTER);
        String message = expectThrows(ConfigException.class, table::plan).getMessage();
        assertTrue(message.contains("Add schemaURI and tableConfigURI"), message);

        table.tableConfig().getIndexingConfig().setAggregateMetrics(true);
        try (TableFolder files = new TableFolder(table)) {
            TestTable withUris = files.tableWithUris();
            assertTrue(TableCheck.of(withUris.tableConfig(), withUris.schema()).stream()
                    .anyMatch(
                            finding -> finding.isProblem() && finding.message().contains("cannot be rewritten")));
            assertStops(withUris, files, "cannot be rewritten");
        }
    }

    private static void assertStops(TestTable table, TableFolder files, String message) throws Exception {
        TestTable before = timed(BEFORE);
        try (TableFolder old = new TableFolder(before)) {
            File segment = Segments.build(before, old, RECORDS);
            for (Task task : List.of(Task.MERGE, Task.REFRESH)) {
                Error stop = expectThrows(Error.class, () -> task.run(table, files, segment));
                assertEquals(stop.getClass().getSimpleName(), "IngestionStoppedError");
                assertTrue(stop.getMessage().contains(message), stop.getMessage());
            }
        }
    }

    private static TestTable rewriting(String definition) throws IOException {
        TestTable table = timed(definition);
        table.options().put("rewriteStoredRows", true);
        return table;
    }

    private static Object[] difference(String message, Consumer<TestTable> change) {
        return new Object[] {message, change};
    }

    private static void filter(TestTable table, String function) {
        table.tableConfig().getIngestionConfig().setFilterConfig(new FilterConfig(function));
    }

    private static DimensionFieldSpec column(String name, DataType type) {
        return new DimensionFieldSpec(name, type, true);
    }

    private static List<Object> column(Outcome rows, String name) {
        return rows.rows().stream().map(row -> row.getValue(name)).toList();
    }
}
