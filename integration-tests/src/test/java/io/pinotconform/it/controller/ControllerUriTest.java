package io.pinotconform.it.controller;

import static io.pinotconform.it.controller.ControllerTest.assertContains;
import static org.testng.Assert.expectThrows;

import io.pinotconform.config.ConfigException;
import io.pinotconform.plugin.ConformingRecordReader;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.StandInJsonDecoder;
import io.pinotconform.testing.Streams;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.stream.StreamDataDecoder;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The enricher and the reader, with {@code schemaURI} and {@code tableConfigURI} that point at a real controller. */
public class ControllerUriTest {
    private RestApi _api;

    @BeforeClass
    public void addTables() throws Exception {
        _api = LocalController.shared().api();
        // Each table names itself, so its URIs lead nowhere yet when the controller checks it.
        _api.add(ExampleTables.offline("plain").withOptions(uris("/schemas/plain", "/tables/plain")));
        _api.add(ExampleTables.offline("hybrid"));
        _api.add(EmptyStream.feed(ExampleTables.realtime("hybrid")));
    }

    @DataProvider
    public Object[][] goodPaths() {
        return new Object[][] {
            {"/schemas/plain", "/tables/plain"},
            {"/tables/plain/schema", "/tables/plain_OFFLINE"},
            {"/schemas/hybrid", "/tables/hybrid?type=offline"},
            {"/schemas/hybrid", "/tables/hybrid?type=realtime"},
        };
    }

    @Test(dataProvider = "goodPaths")
    public void theEnricherKeepsEveryRecord(String schemaPath, String tablePath) throws Exception {
        TestTable table = ExampleTables.offline("plain").withOptions(uris(schemaPath, tablePath));
        TransformPipeline pipeline = table.newPipeline();
        StreamDataDecoder decoder = Streams.start(new StandInJsonDecoder(), Map.of(), table, table.fieldsToRead());

        List<GenericRow> rows = new ArrayList<>();
        for (String record : ExampleTables.records()) {
            GenericRow decoded = decoder.decode(Streams.message(record.getBytes(StandardCharsets.UTF_8)))
                    .getResult();
            pipeline.processRow(decoded).getTransformedRows().forEach(row -> rows.add(row.copy()));
        }
        ExampleTables.assertRestored(table, rows, Route.ENRICHER);
    }

    @Test(dataProvider = "goodPaths")
    public void theReaderKeepsEveryRecord(String schemaPath, String tablePath) throws Exception {
        TestTable table = ExampleTables.offline("plain");
        try (TableFolder files = new TableFolder(table);
                RecordReader reader = reader(table, files, uris(schemaPath, tablePath))) {
            Outcome stored = Segments.read(table, Segments.build(table, files, reader));
            ExampleTables.assertRestored(table, stored.rows(), Route.READER);
        }
    }

    @DataProvider
    public Object[][] badPaths() {
        return new Object[][] {
            {"/schemas/hybrid", "/tables/hybrid", "add ?type=offline or ?type=realtime"},
            {"/schemas/absent", "/tables/plain", "/schemas/NAME on the controller"},
            {"/schemas/plain", "/tables/absent", "/tables/NAME on the controller"},
            {"/schemas/plain", "/tables/plain?type=realtime", "/tables/NAME on the controller"},
            {"/schemas/plain", "/schemas/plain", "/tables/NAME on the controller"},
            {"/tables/plain", "/tables/plain", "/schemas/NAME on the controller"},
        };
    }

    @Test(dataProvider = "badPaths")
    public void aWrongUriFailsBeforeAnyRowWithItsFix(String schemaPath, String tablePath, String fix) throws Exception {
        Map<String, String> uris = uris(schemaPath, tablePath);
        TestTable table = ExampleTables.offline("plain");

        TransformPipeline pipeline = table.withOptions(uris).newPipeline();
        Error ofEnricher = expectThrows(Error.class, () -> pipeline.processRow(new GenericRow()));
        assertContains(
                ExceptionUtils.throwableOfType(ofEnricher, ConfigException.class)
                        .getMessage(),
                fix);
        try (TableFolder files = new TableFolder(table)) {
            assertContains(
                    expectThrows(ConfigException.class, () -> reader(table, files, uris))
                            .getMessage(),
                    fix);
        }
    }

    private static RecordReader reader(TestTable table, TableFolder files, Map<String, String> uris) throws Exception {
        RecordReader reader = new ConformingRecordReader();
        reader.init(
                ExampleTables.FOLDER.resolve("app-log.jsonl").toFile(), table.fieldsToRead(), files.readerConfig(uris));
        return reader;
    }

    private Map<String, String> uris(String schemaPath, String tablePath) {
        return Map.of("schemaURI", _api.url(schemaPath), "tableConfigURI", _api.url(tablePath));
    }
}
