package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertNull;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.config.ConfigException;
import io.pinotconform.plugin.ConformingRecordReader;
import io.pinotconform.testing.Case;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.StandInJsonReader;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.pinot.core.segment.processing.framework.SegmentProcessorConfig;
import org.apache.pinot.core.segment.processing.framework.SegmentProcessorFramework;
import org.apache.pinot.core.segment.processing.timehandler.TimeHandler;
import org.apache.pinot.core.segment.processing.timehandler.TimeHandlerConfig;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableTaskConfig;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class StandInTimesTest {
    private static final long EARLY = 1_710_000_000_000L;
    private static final long LATE = 1_710_000_009_000L;
    private static final String MARKED =
            "{'columns':{'standIn':'BOOLEAN','rejectedRecord':'JSON'},'config':{'standInTimeField':'standIn'}";
    private static final String UNMARKED = "{'columns':{'rejectedRecord':'JSON'}";
    private static final String RECORDS =
            Json.text("{'n':1}\n{'ts':" + EARLY + "}\n{'ts':'soon'}\n{'ts':" + LATE + "}\n{'ts':5}\n");

    @DataProvider
    Object[][] batches() {
        return new Object[][] {{MARKED, false}, {MARKED, true}, {UNMARKED, false}, {UNMARKED, true}};
    }

    @Test(dataProvider = "batches")
    public void aBatchKeepsItsRealTimeRange(String definition, boolean delegates) throws Exception {
        TestTable table = timed(definition + "}");
        try (TableFolder files = new TableFolder(table)) {
            RecordReader reader = new ConformingRecordReader();
            reader.init(
                    files.write("input", RECORDS.getBytes(UTF_8)),
                    null,
                    files.readerConfig(delegates ? Map.of("delegate", StandInJsonReader.class.getName()) : Map.of()));
            File segment = Segments.build(table, files, reader);
            assertEquals(new SegmentMetadataImpl(segment).getStartTime(), EARLY);
            assertEquals(new SegmentMetadataImpl(segment).getEndTime(), LATE);
            List<GenericRow> rows = Segments.read(table, segment).rows();
            assertEquals(
                    times(rows),
                    definition.equals(MARKED)
                            ? List.of(EARLY, EARLY, EARLY, LATE, LATE)
                            : Arrays.asList(null, EARLY, null, LATE, null));
            Segments.read(table, segment).assertRestores(RECORDS);
        }
    }

    @DataProvider
    Object[][] functions() {
        return new Object[][] {{""}, {",'ingestion':{'filterConfig':{'filterFunction':'ts < 7'}}"}};
    }

    @Test(dataProvider = "functions")
    public void realtimeToOfflineMovesMarkedRowsAndRejects(String ingestion) throws Exception {
        TestTable table = timed(MARKED + ingestion + "}");
        try (TableFolder files = new TableFolder(table);
                PinotSegmentRecordReader reader = new PinotSegmentRecordReader()) {
            reader.init(Segments.build(table, files, "oops\n" + RECORDS), null, null, true);
            SegmentProcessorConfig config = new SegmentProcessorConfig.Builder()
                    .setTableConfig(files.tableWithUris().tableConfig())
                    .setSchema(table.schema())
                    .setTimeHandlerConfig(new TimeHandlerConfig.Builder(TimeHandler.Type.EPOCH)
                            .setTimeRange(EARLY, LATE + 1)
                            .build())
                    .build();
            File work = files.folder().resolve("work").toFile();
            File moved = new SegmentProcessorFramework(
                            config,
                            work,
                            SegmentProcessorFramework.convertRecordReadersToRecordReaderFileConfig(List.of(reader)),
                            List.of(),
                            null)
                    .process()
                    .get(0);
            List<GenericRow> rows = Segments.read(table, moved).rows();
            assertEquals(times(rows), List.of(EARLY, EARLY, EARLY, EARLY, LATE, LATE));
            assertEquals(rows.stream().map(row -> row.getValue("standIn")).toList(), List.of(1, 1, 0, 1, 0, 1));
            assertTrue(rows.stream().noneMatch(row -> row.isNullValue("ts")));
            assertNull(table.plan().restore(rows.get(0)));
            assertEquals(
                    rows.stream().skip(1).map(table.plan()::restore).toList(),
                    RECORDS.lines().toList());
        }
    }

    @Test
    public void aStreamGetsTheClock() throws Exception {
        TestTable offline = timed(MARKED + "}");
        String realtime = offline.tableConfig().toJsonString().replace("OFFLINE", "REALTIME");
        TestTable table = new TestTable(offline.schema(), JsonUtils.stringToObject(realtime, TableConfig.class));
        long start = System.currentTimeMillis();
        GenericRow row = Route.DECODER.ingest(table, RECORDS).rows().get(2);
        assertTrue((Long) row.getValue("ts") >= start);
        assertFalse(row.isNullValue("ts"));
        assertEquals(table.plan().restore(row), Json.text("{'ts':'soon'}"));
    }

    @Test
    public void theEnricherGivesThePreviousTimeAndTheSameInBothPasses() throws Exception {
        try (Ingestion ingestion = new Ingestion(Route.ENRICHER, timed(UNMARKED + "}"))) {
            List<GenericRow> rows = new ArrayList<>();
            for (String record : (RECORDS + RECORDS).lines().toList()) {
                rows.addAll(ingestion.ingest(record.getBytes(UTF_8)).rows());
            }
            assertEquals(times(rows.subList(1, 5)), List.of(EARLY, EARLY, LATE, LATE));
            assertEquals(times(rows.subList(5, 10)), times(rows.subList(0, 5)));
        }
    }

    @Test
    public void aFilterStillSeesAnUnmarkedTimeAsNull() throws Exception {
        TestTable table = timed(UNMARKED + ",'ingestion':{'filterConfig':{'filterFunction':'ts IS NULL'}}}");
        assertEquals(times(Route.READER.ingest(table, RECORDS).rows()), List.of(EARLY, LATE));
    }

    @DataProvider
    Object[][] refused() {
        return new Object[][] {
            {"'columns':{}", "schema lacks"},
            {"'columns':{'s':'INT'}", "single-value BOOLEAN"},
            {"'columns':{'s':{'dataType':'BOOLEAN','defaultNullValue':true}}", "true by default"},
        };
    }

    @Test(dataProvider = "refused")
    public void aMarkThatCannotWorkIsRefused(String members, String problem) throws IOException {
        TestTable table = timed("{" + members + ",'config':{'standInTimeField':'s'}}");
        Case.assertMentions(expectThrows(ConfigException.class, table::plan), problem);
    }

    @Test
    public void aDerivedTimeGetsStandInsToo() throws Exception {
        TestTable table = timed(MARKED + ",'ingestion':{'transformConfigs':"
                + "[{'columnName':'ts','transformFunction':'fromEpochSeconds(t)'}]}}");
        String records = Json.text("{'n':1}\n{'t':" + EARLY / 1000 + "}\n{'t':'soon'}\n{'t':" + LATE / 1000 + "}\n");
        List<GenericRow> rows = Segments.store(table, records + "oops\n").rows();
        assertEquals(times(rows), List.of(EARLY, EARLY, EARLY, LATE, LATE));
        assertEquals(rows.stream().map(row -> row.getValue("standIn")).toList(), List.of(1, 0, 1, 0, 1));
        Segments.store(table, records).assertRestores(records);
    }

    @Test
    public void noConsumerStartsIfRealtimeToOfflineWouldLeaveRowsBehind() throws Exception {
        TableTaskConfig task = new TableTaskConfig(Map.of("RealtimeToOfflineSegmentsTask", Map.of()));
        TestTable unmarked = timed(UNMARKED + "}");
        unmarked.tableConfig().setTaskConfig(task);
        Case.assertMentions(
                expectThrows(ConfigException.class, () -> Route.DECODER.ingest(unmarked, "{}")), "standInTimeField");
        // What it has stored still opens.
        Segments.store(unmarked, RECORDS).assertRestores(RECORDS);

        TestTable marked = timed(MARKED + "}");
        marked.tableConfig().setTaskConfig(task);
        Route.DECODER.ingest(marked, RECORDS).assertRestores(RECORDS);
    }

    private static List<Object> times(List<GenericRow> rows) {
        return rows.stream().map(row -> row.getValue("ts")).toList();
    }

    private static TestTable timed(String definition) throws IOException {
        TestTable table = TestTable.of(definition);
        table.schema().addField(new DateTimeFieldSpec("ts", DataType.TIMESTAMP, "TIMESTAMP", "1:MILLISECONDS"));
        table.tableConfig().getValidationConfig().setTimeColumnName("ts");
        return table;
    }
}
