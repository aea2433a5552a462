package io.pinotconform.it.stored;

import static io.pinotconform.it.stored.StoredRowsTest.records;
import static io.pinotconform.it.stored.StoredRowsTest.timed;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.sql.SqlRunner;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.testng.annotations.Test;

/** Columns are added for paths that were in the extras. */
public class SchemaChangeTest {
    private static final String BEFORE = "{'columns':{'n':'INT'}}";
    private static final String AFTER = """
            {'columns':{'n':'INT','http.status':'INT','svc':'STRING','ctx':'JSON','tags':'STRING[]','ok':'BOOLEAN'},
             'config':{'columnNameToJsonKeyPathMap':{'svc':'k8s.service'}}}""";
    private static final String RECORDS = records(
            "'n':1,'http':{'status':500,'ms':1.50},'k8s':{'service':'api'},'ctx':{'a':1},'tags':['x'],'ok':true",
            "'n':2,'http':{'status':200},'svc':'not the column','ctx':{'b_noIndex':2,'c':3}",
            "'n':3,'http':{'status':'teapot'},'k8s.service':'web'",
            "'n':4");
    private static final List<String> ACROSS_THE_NEW_COLUMN = List.of("""
            SELECT COUNT(*) FROM events
            WHERE "http.status" = 500 OR JSON_MATCH(indexableExtras, '"$.http.status" = 500')""", """
            SELECT COALESCE(CAST("http.status" AS STRING),
                JSON_EXTRACT_SCALAR(indexableExtras, '$.http.status', 'STRING', 'none')) AS status, COUNT(*)
            FROM events GROUP BY status ORDER BY status""");

    @Test(dataProvider = "tasksAndRoutes", dataProviderClass = StoredRowsTest.class)
    public void anOldSegmentRestoresAfterATask(Task task, boolean withUris) throws Exception {
        TestTable after = indexed(AFTER);
        try (TableFolder files = new TableFolder(after)) {
            File segment = task.run(withUris ? files.tableWithUris() : after, files, oldSegment(files));
            Segments.read(after, segment).assertRestores(RECORDS);
        }
    }

    @Test
    public void reloadedAndNewSegmentsRestoreAndAnswerAcrossTheNewColumn() throws Exception {
        TestTable after = indexed(AFTER);
        try (TableFolder files = new TableFolder(after)) {
            List<File> folders = List.of(oldSegment(files), Segments.build(after, files, RECORDS));
            List<ImmutableSegment> segments = List.of(load(after, folders.get(0)), load(after, folders.get(1)));
            try {
                assertTrue(segments.get(0).getPhysicalColumnNames().contains("http.status"));
                for (File folder : folders) {
                    Segments.read(after, folder).assertRestores(RECORDS);
                }
                List<String> answers = ACROSS_THE_NEW_COLUMN.stream()
                        .map(sql -> SqlRunner.run(after.tableConfig(), after.schema(), segments, sql))
                        .map(answer -> Json.write(answer.rows()))
                        .toList();
                assertEquals(answers, List.of("[[2]]", Json.text("[['200',2],['500',2],['none',2],['teapot',2]]")));
            } finally {
                segments.forEach(ImmutableSegment::destroy);
            }
        }
    }

    @Test
    public void withUrisARefreshFillsANewDerivedColumnFromTheExtras() throws Exception {
        TestTable after = indexed("""
                {'columns':{'n':'INT','service':'STRING'},'ingestion':{'transformConfigs':
                  [{'columnName':'service','transformFunction':'upper(\\'k8s.service\\')'}]}}""");
        try (TableFolder files = new TableFolder(after)) {
            Outcome rows = Segments.read(after, Task.REFRESH.run(files.tableWithUris(), files, oldSegment(files)));
            assertEquals(
                    rows.rows().stream().map(row -> row.getValue("service")).toList(),
                    Arrays.asList("API", null, "WEB", null));
            rows.assertRestores(RECORDS);
        }
    }

    private static File oldSegment(TableFolder target) throws Exception {
        TestTable before = indexed(BEFORE);
        try (TableFolder files = new TableFolder(before)) {
            Path segment = Segments.build(before, files, RECORDS).toPath();
            return Files.move(segment, target.folder().resolve("old")).toFile();
        }
    }

    /** As a server loads or reloads it, which adds the schema's new columns. */
    private static ImmutableSegment load(TestTable table, File segment) throws Exception {
        return ImmutableSegmentLoader.load(segment, new IndexLoadingConfig(table.tableConfig(), table.schema()), true);
    }

    private static TestTable indexed(String definition) throws IOException {
        TestTable table = timed(definition);
        table.tableConfig().getIndexingConfig().setJsonIndexColumns(List.of("indexableExtras"));
        return table;
    }
}
