package io.pinotconform.it.controller;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.output.Console;
import io.pinotconform.cli.suggest.Steering;
import io.pinotconform.cli.suggest.Suggestion;
import io.pinotconform.cli.suggest.Survey;
import io.pinotconform.cli.suggest.TableDraft;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pinot.common.utils.TarCompressionUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** What a real controller makes of table configs that hold the block. */
public class ControllerTest {
    private LocalController _controller;
    private RestApi _api;

    @BeforeClass
    public void startController() throws Exception {
        _controller = LocalController.shared();
        _api = _controller.api();
        _api.add(ExampleTables.offline("logs"));
    }

    @Test
    public void acceptsTheOfflineExample() throws Exception {
        assertEquals(
                stored("logs", "OFFLINE").options(),
                ExampleTables.offline("logs").options());
    }

    @Test
    public void acceptsTheRealtimeExample() throws Exception {
        TestTable table = ExampleTables.realtime("stream");
        _api.post("/schemas", table.schema().toSingleLineJsonString()).json();
        _api.post("/tables/validate", table.tableConfig().toJsonString()).json();

        _api.add(EmptyStream.feed(table));
        assertEquals(stored("stream", "REALTIME").options(), table.options());
    }

    @Test
    public void acceptsSuggestedTables() throws Exception {
        List<Path> logs = new ArrayList<>(List.of(ExampleTables.FOLDER.resolve("app-log.jsonl")));
        if (System.getProperty("conform.data") != null) {
            try (DirectoryStream<Path> real =
                    Files.newDirectoryStream(Path.of(System.getProperty("conform.data")), "*.jsonl")) {
                real.forEach(logs::add);
            }
        }
        for (Path log : logs) {
            Survey survey = Survey.of(
                    List.of(Input.of(log)),
                    Long.MAX_VALUE,
                    Steering.NONE,
                    new Console(Writer.nullWriter(), new PrintWriter(Writer.nullWriter())));
            String name = "suggested" + logs.indexOf(log);
            TableDraft offline = new Suggestion(survey, name, null, null).draft();
            _api.post("/schemas", offline.schema()).json();
            _api.post("/tables", offline.table()).json();
            assertEquals(stored(name, "OFFLINE").options(), offline.table().findValue("properties"));

            Suggestion.Stream stream = new Suggestion.Stream("logs", RestApi.HOST + ":9092");
            TableDraft realtime = new Suggestion(survey, name + "stream", null, stream).draft();
            _api.post("/schemas", realtime.schema()).json();
            _api.post("/tables/validate", realtime.table()).json();
        }
    }

    @DataProvider
    public Object[][] badBlocks() {
        return new Object[][] {
            {"{'fieldPathToDrop':['a']}", "'fieldPathToDrop' is no option. Did you mean 'fieldPathsToDrop'?"},
            {"{'fieldPathsToDrop':'a'}", "fieldPathsToDrop is \"a\". Write an array of strings"},
            {"{'maxDepth':0,'colour':1}", "has 2 problems"},
            {"{'schemaURI':'schema.json'}", "tableConfigURI"},
        };
    }

    @Test(dataProvider = "badBlocks")
    public void answersABadBlockWithOurMessage(String options, String expected) throws Exception {
        for (TestTable table : new TestTable[] {ExampleTables.offline("bad"), ExampleTables.realtime("bad")}) {
            table.options().setAll((ObjectNode) Json.of(options));
            String ours = expectThrows(ConfigException.class, () -> BlockOptions.parse(table.options()))
                    .getMessage();
            assertContains(ours, expected);

            _api.post("/schemas", table.schema().toSingleLineJsonString()).json();
            String config = table.tableConfig().toJsonString();
            assertContains(_api.post("/tables/validate", config).refusal(), ours);
            assertContains(_api.post("/tables", config).refusal(), ours);
            assertEquals(_api.get("/tables/bad").status(), 404);
        }
    }

    @Test
    public void keepsTheOldConfigWhenAnUpdateIsBad() throws Exception {
        TestTable good = ExampleTables.offline("logs");
        String bad = good.withOptions(Map.of("maxDepth", "deep")).tableConfig().toJsonString();

        assertContains(_api.send("PUT", "/tables/logs", bad).refusal(), "maxDepth is \"deep\". Write a whole number");
        assertEquals(stored("logs", "OFFLINE").options(), good.options());
    }

    @Test
    public void aFaultThatOnlyTheSchemaShowsStopsEachRouteAtItsStart() throws Exception {
        _api.add(ExampleTables.offline("late").withOptions(Map.of("indexableExtrasField", "extras")));
        TestTable table = stored("late", "OFFLINE");
        String ours = expectThrows(ConfigException.class, table::plan).getMessage();
        assertContains(ours, "'extras'");

        for (Route route : new Route[] {Route.DECODER, Route.READER, Route.ENRICHER}) {
            Exception refusal = expectThrows(Exception.class, () -> {
                try (Ingestion ingestion = new Ingestion(route, table)) {
                    ingestion.open("empty", new byte[0]).close();
                }
            });
            assertContains(ExceptionUtils.getRootCause(refusal).getMessage(), ours);
        }
    }

    @Test
    public void replacesASegmentThatTheReaderBuilt() throws Exception {
        TestTable table = ExampleTables.offline("pushed");
        _api.add(table);
        try (TableFolder files = new TableFolder(table)) {
            File segment = Segments.build(table, files, ExampleTables.records().get(0));
            File packed = files.folder().resolve("segment.tar.gz").toFile();
            TarCompressionUtils.createCompressedTarFile(segment, packed);

            String change = Json.text("{'segmentsFrom':[],'segmentsTo':['" + segment.getName() + "']}");
            String entry = _api.post("/segments/pushed/startReplaceSegments?type=OFFLINE", change)
                    .json()
                    .get("segmentLineageEntryId")
                    .asText();
            _controller.push("pushed", packed);
            RestApi.Answer end =
                    _api.post("/segments/pushed/endReplaceSegments?type=OFFLINE&segmentLineageEntryId=" + entry, "");

            assertEquals(end.status(), 200, end.text());
            assertContains(_api.get("/segments/pushed/lineage?type=OFFLINE").text(), "COMPLETED");
        }
    }

    private TestTable stored(String name, String type) throws Exception {
        JsonNode config = _api.get("/tables/" + name).json().get(type);
        return new TestTable(
                ExampleTables.offline(name).schema(), JsonUtils.jsonNodeToObject(config, TableConfig.class));
    }

    static void assertContains(String text, String part) {
        assertTrue(text.contains(part), "Expected '" + part + "' in: " + text);
    }
}
