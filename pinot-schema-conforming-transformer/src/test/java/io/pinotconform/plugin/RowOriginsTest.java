package io.pinotconform.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.expectThrows;

import io.pinotconform.compat.IngestionStoppedError;
import io.pinotconform.config.ConfigException;
import io.pinotconform.testing.Case;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.StandInJsonReader;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.pinot.plugin.ingestion.batch.StandInBatchJob;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Pinot's own JSON reader feeds segment builders that go on after errors, in a batch job and in a program. */
public class RowOriginsTest {
    private static final String GO_ON = "'ingestion':{'continueOnError':true}";
    private static final String SEARCHED = "{'columns':{'s':'STRING','__mergedTextIndex':'STRING[]'}," + GO_ON + "}";

    @DataProvider
    Object[] inBatchJob() {
        return new Object[] {false, true};
    }

    @Test(dataProvider = "inBatchJob")
    public void withoutUrisTheBuildFails(boolean inBatchJob) throws Exception {
        TestTable table = TestTable.of("{'columns':{'n':'INT'}," + GO_ON + "}");
        try (TableFolder files = new TableFolder(table)) {
            Case.assertMentions(
                    expectThrows(IngestionStoppedError.class, () -> build(inBatchJob, table, files, "{'n':1,'x':2}")),
                    "has no schema",
                    "ConformingRecordReader");
        }
    }

    @Test(dataProvider = "inBatchJob")
    public void aLongStringAmongColumnKeysIsKept(boolean inBatchJob) throws Exception {
        TestTable table = TestTable.of("{'columns':{'s':'STRING'},'config':{'hasBuiltInRows':true}}");
        String records = "{'s':'short'}{'s':'" + "long".repeat(200) + "'}{'s':'short'}";
        ingest(inBatchJob, table, records).assertRestores(Json.text(records));
    }

    @Test
    public void inABatchJobARowOfColumnKeysIsARecord() throws Exception {
        ingest(true, TestTable.of(SEARCHED), "{'s':'a'}").assertRows("[{'s':'a','__mergedTextIndex':['a:s']}]");
    }

    @Test
    public void inAProgramSuchARowStopsTheBuild() {
        Case.assertMentions(
                expectThrows(IngestionStoppedError.class, () -> ingest(false, TestTable.of(SEARCHED), "{'s':'a'}")),
                "could be a raw record or a row read back from a segment");
    }

    @Test
    public void anEarlierRecordSettlesSuchARow() throws Exception {
        ingest(false, TestTable.of(SEARCHED), "{'x':1}{'s':'a'}")
                .assertRows("[{'indexableExtras':{'x':1},'__mergedTextIndex':['1:x']},"
                        + "{'s':'a','__mergedTextIndex':['a:s']}]");
    }

    @Test
    public void aBatchJobThatReadsASegmentLeavesItsRows() throws Exception {
        TestTable table = TestTable.of(SEARCHED);
        try (TableFolder files = new TableFolder(table)) {
            File first = Segments.build(table, files, Json.text("{'s':'a','x':1.50}"));
            File second = StandInBatchJob.run(files.tableWithUris(), files, Segments.open(first));
            assertEquals(
                    Segments.read(table, second).describe(),
                    Segments.read(table, first).describe());
        }
    }

    /** Pinot's ORC reader gives the fields that it is asked for and has, and so does not show the probe. */
    @Test(dataProvider = "inBatchJob")
    public void aRecordThatWasCutDownWithoutTheProbeStopsTheBuild(boolean inBatchJob) throws Exception {
        for (String config : List.of("{}", "{'hasBuiltInRows':true}")) {
            TestTable table = TestTable.of("{'columns':{'n':'INT'},'config':" + config + "," + GO_ON + "}");
            try (TableFolder files = new TableFolder(table)) {
                RecordReader reader = new StandInJsonReader();
                reader.init(files.write("input", Json.text("{'n':1,'x':2}").getBytes(UTF_8)), Set.of("n"), null);
                Error stop = expectThrows(IngestionStoppedError.class, () -> {
                    if (inBatchJob) {
                        StandInBatchJob.run(table, files, reader);
                    } else {
                        Segments.build(table, files, reader);
                    }
                });
                Case.assertMentions(stop, "ConformingRecordReader");
            }
        }
    }

    @Test
    public void aBatchJobDoesNotConformAStoredRowThatHasNoExtras() throws Exception {
        TestTable table = TestTable.of("""
                {'columns':{'svc':'STRING','indexableExtras':null,'unindexableExtras':null},
                 'config':{'enableIndexableExtras':false,'columnNameToJsonKeyPathMap':{'svc':'k8s.service'}}}""");
        try (TableFolder files = new TableFolder(table)) {
            File first = Segments.build(table, files, Json.text("{'k8s':{'service':'api'}}"));
            Case.assertMentions(
                    expectThrows(
                            IngestionStoppedError.class,
                            () -> StandInBatchJob.run(files.tableWithUris(), files, Segments.open(first))),
                    "could be a raw record or a row read back from a segment");
        }
    }

    @Test
    public void aSchemaFileWithAColumnThatIsNotBuiltIsRefused() throws Exception {
        TestTable table = TestTable.of("{'columns':{}," + GO_ON + "}");
        try (TableFolder files = new TableFolder(TestTable.of("{'columns':{'n':'INT'}}"))) {
            Case.assertMentions(
                    expectThrows(ConfigException.class, () -> Segments.build(table, files, Json.text("{'n':1}"))),
                    "columns [n]");
            table.options().setAll(files.tableWithUris().options());
            Case.assertMentions(
                    expectThrows(IngestionStoppedError.class, () -> build(true, table, files, "{'n':1,'x':2}")),
                    "columns [n]");
        }
    }

    /** The table config behind the URI does not show the enricher that narrows the fields. */
    @Test
    public void aNarrowedRecordIsNoticedWithAnOldTableConfig() throws Exception {
        TestTable narrowed = TestTable.of("""
                {'columns':{'up':'STRING'},'ingestion':{'continueOnError':true,'enrichmentConfigs':
                  [{'enricherType':'generateColumn','properties':{'fieldToFunctionMap':{'up':'upper(name)'}}}]}}""");
        try (TableFolder files = new TableFolder(TestTable.of("{'columns':{'up':'STRING'}}"))) {
            narrowed.options().setAll(files.tableWithUris().options());
            Case.assertMentions(
                    expectThrows(IngestionStoppedError.class, () -> build(true, narrowed, files, "{'name':'a','x':1}")),
                    "Pinot withheld the record's unknown fields");
        }
    }

    private static Outcome ingest(boolean inBatchJob, TestTable table, String records) throws Exception {
        try (TableFolder files = new TableFolder(table)) {
            return Segments.read(table, build(inBatchJob, files.tableWithUris(), files, records));
        }
    }

    private static File build(boolean inBatchJob, TestTable table, TableFolder files, String records) throws Exception {
        RecordReader reader = pinotsReader(table, files, records);
        return inBatchJob ? StandInBatchJob.run(table, files, reader) : Segments.build(table, files, reader);
    }

    private static RecordReader pinotsReader(TestTable table, TableFolder files, String records) throws IOException {
        RecordReader reader = new StandInJsonReader();
        reader.init(files.write("input", Json.text(records).getBytes(UTF_8)), table.fieldsToRead(), null);
        return reader;
    }
}
