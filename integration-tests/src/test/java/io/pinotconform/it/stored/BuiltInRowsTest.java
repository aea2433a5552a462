package io.pinotconform.it.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import io.pinotconform.cli.migrate.Migration;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.sql.SqlRunner;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.StandInJsonReader;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.spi.utils.ReadMode;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Rows that Pinot's built-in transformer wrote, under the config that migrate makes. */
public class BuiltInRowsTest {
    @DataProvider
    Object[] tasks() {
        return Task.values();
    }

    @Test(dataProvider = "tasks")
    public void theyStayQueryableAndRestoreToWhatTheyHold(Task task) throws Exception {
        TestTable old = StoredRowsTest.timed("""
                {'columns':{'n':'INT','json_data':'JSON','json_data_no_idx':'JSON','__mergedTextIndex':'STRING[]',
                  'indexableExtras':null,'unindexableExtras':null},
                 'ingestion':{'schemaConformingTransformerConfig':{}}}""").withoutBlock();
        String input = StoredRowsTest.records("'n':1,'a':{'ok':true},'message':'m'", "'n':2", "'x_noindex':3");
        String held = StoredRowsTest.records("'n':1,'a':{'ok':'true'}", "'n':2", "'x_noindex':3");
        try (TableFolder files = new TableFolder(old)) {
            RecordReader reader = new StandInJsonReader();
            reader.init(files.write("input", input.getBytes(UTF_8)), old.fieldsToRead(), null);
            File segment = Segments.build(old, files, reader);
            Console quiet = new Console(Writer.nullWriter(), new PrintWriter(Writer.nullWriter()));
            String config = new Migration(
                            files.folder().resolve("schema.json"),
                            files.folder().resolve("table.json"),
                            quiet)
                    .result();
            TestTable table = new TestTable(old.schema(), JsonUtils.stringToObject(config, TableConfig.class));
            for (File each : List.of(segment, task.run(table, files, segment))) {
                Segments.read(table, each).assertRestores(held);
                ImmutableSegment loaded = ImmutableSegmentLoader.load(each, ReadMode.heap);
                try {
                    String sql = "SELECT n FROM events WHERE __mergedTextIndex = 'm:message'"
                            + " AND JSON_EXTRACT_SCALAR(json_data, '$.a.ok', 'STRING', '') = 'true'";
                    assertEquals(
                            Json.write(SqlRunner.run(table.tableConfig(), table.schema(), List.of(loaded), sql)
                                    .rows()),
                            "[[1]]");
                } finally {
                    loaded.destroy();
                }
            }
        }
    }
}
