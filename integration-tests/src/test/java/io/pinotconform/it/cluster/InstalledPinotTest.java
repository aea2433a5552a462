package io.pinotconform.it.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.it.controller.ExampleTables;
import io.pinotconform.it.controller.RestApi;
import io.pinotconform.it.paths.ClusterQuestions;
import io.pinotconform.it.realtime.KafkaBroker;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.io.file.PathUtils;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.SkipException;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/**
 * The examples on a whole cluster of an installed Pinot 1.5, with the drop-in jar. It is skipped unless
 * {@code -Dpinot.home} names the installation, and it needs Maven's {@code verify}, which builds that jar.
 *
 * <p><b>Pinot's server and broker bind every address of the machine, without authentication.</b> Run this test in a
 * container or a network namespace that has only the loopback interface, as {@code docs/install.md} shows.
 */
public class InstalledPinotTest {
    private Path _work;
    private InstalledPinot _pinot;
    private KafkaBroker _kafka;
    private String _topic;

    @BeforeClass
    public void startCluster() throws Exception {
        String home = System.getProperty("pinot.home");
        if (home == null) {
            throw new SkipException("Set -Dpinot.home to an installed Pinot");
        }
        _work = Files.createTempDirectory(Path.of("target"), "cluster");
        _pinot = new InstalledPinot(Path.of(home), _work);
        _pinot.start();
        _kafka = new KafkaBroker();
        List<String> messages = new ArrayList<>(ExampleTables.records());
        messages.add(messages.size() / 2, "{\"message\": \"cut off");
        _topic = _kafka.publish(
                messages.stream().map(message -> message.getBytes(UTF_8)).toList());
    }

    @AfterClass(alwaysRun = true)
    public void stopCluster() throws Exception {
        if (_pinot != null) {
            _pinot.close();
        }
        if (_kafka != null) {
            _kafka.close();
        }
    }

    @Test
    public void theControllerAnswersABadBlockWithOurMessage() throws Exception {
        TestTable table = ExampleTables.offline("bad").withOptions(Map.of("maxDept", "9"));
        RestApi controller = _pinot.controller();
        controller.post("/schemas", table.schema().toSingleLineJsonString()).json();

        String refusal =
                controller.post("/tables", table.tableConfig().toJsonString()).refusal();
        assertTrue(refusal.contains("'maxDept' is no option. Did you mean 'maxDepth'?"), refusal);
    }

    @Test
    public void theBatchExampleLoadsThroughTheIngestionJob() throws Exception {
        TestTable table = ExampleTables.offline("logs");
        _pinot.controller().add(table);
        PathUtils.copyDirectory(ExampleTables.FOLDER, _work.resolve("examples"));
        Path job = _work.resolve("examples/job-standalone.yaml");
        Files.writeString(
                job,
                Files.readString(job)
                        .replace("http://localhost:9000", _pinot.controller().url("")));

        _pinot.run("LaunchDataIngestionJob", "-jobSpecFile", "examples/job-standalone.yaml");
        assertHoldsTheExample(table, Route.READER);
    }

    @Test
    public void theRealtimeExampleLoadsThroughTheDecoder() throws Exception {
        consume(ExampleTables.realtime("decoded"), Route.DECODER);
    }

    @Test
    public void theRealtimeExampleLoadsThroughTheEnricher() throws Exception {
        RestApi controller = _pinot.controller();
        TestTable table = ExampleTables.realtime("enriched")
                .withOptions(Map.of(
                        "schemaURI", controller.url("/schemas/enriched"),
                        "tableConfigURI", controller.url("/tables/enriched?type=realtime")));
        ExampleTables.stream(table)
                .put("stream.kafka.decoder.class.name", "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder");
        consume(table, Route.ENRICHER);
    }

    @Test
    public void randomQueriesGiveTheModelsAnswersOnBothEngines() throws Exception {
        for (long seed = 1; seed <= 4; seed++) {
            assertEquals(new ClusterQuestions(_pinot.controller(), _pinot.broker()).faults(seed), List.of());
        }
    }

    /** Checks the consuming segment, has it sealed, and checks again. */
    private void consume(TestTable table, Route route) throws Exception {
        String name = table.tableConfig().getTableName();
        ExampleTables.stream(table).put("stream.kafka.broker.list", _kafka.address());
        ExampleTables.stream(table).put("stream.kafka.topic.name", _topic);
        _pinot.controller().add(table);
        assertHoldsTheExample(table, route);
        assertEquals(rowsInConsumingSegments(name), ExampleTables.records().size());

        _pinot.controller().post("/tables/" + name + "/forceCommit", "").json();
        _pinot.await("the sealed segment", () -> rowsInConsumingSegments(name) == 0);
        assertHoldsTheExample(table, route);
    }

    private int rowsInConsumingSegments(String table) throws Exception {
        JsonNode answer = select("SELECT message FROM " + table + " LIMIT 100000");
        return answer.path("numConsumingSegmentsMatched").asInt() == 0
                ? 0
                : answer.path("numDocsScanned").asInt();
    }

    private void assertHoldsTheExample(TestTable table, Route route) throws Exception {
        String name = table.tableConfig().getTableName();
        int records = ExampleTables.records().size();
        _pinot.await("the rows of " + name, () -> firstNumber(ask("SELECT COUNT(*) FROM " + name)) >= records);

        assertCount(
                name, "level = 'ERROR'", record -> record.at("/level").asText().equals("ERROR"));
        assertCount(
                name,
                "\"http.status\" = 404",
                record -> record.at("/http/status").asInt() == 404
                        || record.at("/http.status").asInt() == 404);
        assertCount(name, "durationMs IS NULL", record -> !record.hasNonNull("durationMs"));
        assertCount(
                name,
                "JSON_MATCH(indexableExtras, '\"$.error.type\" = ''TimeoutException''')",
                record -> record.at("/error/type").asText().equals("TimeoutException"));
        assertCount(
                name,
                "TEXT_MATCH(message, 'declined')",
                record -> record.at("/message").asText().contains("declined"));

        JsonNode result = select("SELECT * FROM " + name + " ORDER BY $docId LIMIT " + 2 * records)
                .get("resultTable");
        ExampleTables.assertRestored(table, rows(table, result), route);
    }

    /** It waits for the count, because a consuming segment's text index lags behind its rows. */
    private void assertCount(String table, String filter, Predicate<JsonNode> sameFilter) throws Exception {
        long expected = ExampleTables.records().stream()
                .map(Json::parse)
                .filter(sameFilter)
                .count();
        assertTrue(expected > 0, "No example record has " + filter);
        String sql = "SELECT COUNT(*) FROM " + table + " WHERE " + filter;
        _pinot.await(expected + " from " + sql, () -> firstNumber(select(sql)) >= expected);
        assertEquals(firstNumber(select(sql)), expected, sql);
    }

    private static List<GenericRow> rows(TestTable table, JsonNode result) {
        List<GenericRow> rows = new ArrayList<>();
        for (JsonNode cells : result.get("rows")) {
            GenericRow row = new GenericRow();
            for (int i = 0; i < cells.size(); i++) {
                String name = result.at("/dataSchema/columnNames/" + i).asText();
                row.putValue(name, value(table.schema().getFieldSpecFor(name).getDataType(), cells.get(i)));
            }
            rows.add(row);
        }
        return rows;
    }

    private static Object value(FieldSpec.DataType type, JsonNode cell) {
        if (cell.isArray()) {
            return cell.valueStream().map(element -> value(type, element)).toArray();
        }
        return cell.isNull() ? null : type.convert(cell.asText());
    }

    private static long firstNumber(JsonNode answer) {
        return answer.at("/resultTable/rows/0/0").asLong();
    }

    private JsonNode select(String sql) throws Exception {
        JsonNode answer = ask(sql);
        assertTrue(answer.get("exceptions").isEmpty(), sql + ": " + answer.get("exceptions"));
        return answer;
    }

    /** The answer may hold exceptions, such as while the broker does not know the table yet. */
    private JsonNode ask(String sql) throws Exception {
        Map<String, String> query = Map.of("sql", sql, "queryOptions", "enableNullHandling=true;timeoutMs=60000");
        return _pinot.broker().post("/query/sql", Json.write(query)).json();
    }
}
