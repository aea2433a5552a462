package io.pinotconform.it.realtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.Test;

/** The example log through Kafka and the decoder, with one message in ten mistyped or broken. */
public class JsonStreamTest extends KafkaTestBase {
    private static final List<String> QUERIES = List.of(
            "SELECT level, service, COUNT(*) FROM logs GROUP BY level, service ORDER BY level, service LIMIT 100",
            "SELECT \"http.status\", COUNT(*), MAX(durationMs) FROM logs GROUP BY 1 ORDER BY 1 LIMIT 100",
            "SELECT COUNT(*) FROM logs WHERE tags = 'batch' AND ts > 1709284000000",
            "SELECT * FROM logs ORDER BY $docId LIMIT 2000");

    private final List<byte[]> _messages = new ArrayList<>();
    private final List<String> _records = new ArrayList<>();

    @BeforeClass
    public void spoilTheExampleLog() throws IOException {
        for (String line : Files.readAllLines(ExampleTable.EXAMPLES.resolve("app-log.jsonl"))) {
            int number = _messages.size();
            String record = number % 20 == 9 ? mistyped(line) : line;
            if (number % 20 == 19) {
                _messages.add(broken(line, number / 20));
            } else {
                _messages.add(record.getBytes(UTF_8));
                _records.add(record);
            }
        }
    }

    private static String mistyped(String line) {
        ObjectNode record = (ObjectNode) Json.parse(line);
        record.setAll((ObjectNode) Json.of("{'http':{'status':'teapot'},'user':{'id':1.5,'password':'" + SECRET
                + "'},'durationMs':[1],'level':{'is':'odd'},'tags':[{}]}"));
        return Json.write(record);
    }

    private static byte[] broken(String line, int kind) {
        String text = switch (kind % 5) {
            case 0 -> line.substring(0, line.length() - 1);
            case 1 -> "<html>502 Bad Gateway</html>";
            case 2 -> "42";
            case 3 -> "{\"password\":\"" + SECRET + "\",\"deep\":" + "[".repeat(600) + "]".repeat(600) + "}";
            default -> "{\"message\":\"caf\u00e9\"}";
        };
        return text.getBytes(kind % 5 == 4 ? ISO_8859_1 : UTF_8);
    }

    @Test
    public void pinotCountsTheRejectsAndBothSegmentsAgree() throws Exception {
        try (ServerLog log = new ServerLog();
                ConsumingSegment segment = consume(new ExampleTable(), _messages)) {
            assertCounted(segment, 950, 50);
            // A consuming segment's text index is refreshed in the background.
            long timedOut = records(record -> record.path("message").asText().contains("timed out"));
            String textMatch = "TEXT_MATCH(message, '\"timed out\"')";
            ConsumingSegment.await(() -> segment.consuming().count(textMatch) >= timedOut);
            List<List<String>> answers =
                    QUERIES.stream().map(segment.consuming()::query).toList();
            segment.checkAndSeal(view -> {
                view.assertRestores(_records);
                assertEquals(QUERIES.stream().map(view::query).toList(), answers);
                assertEquals(view.count(textMatch), timedOut);
                assertEquals(view.count("JSON_MATCH(indexableExtras, '\"$.http.status\" = ''teapot''')"), 50);
                assertEquals(
                        view.count("JSON_MATCH(indexableExtras, '\"$.error.type\" = ''TimeoutException''')"),
                        records(record -> record.at("/error/type").asText().equals("TimeoutException")));
                assertEquals(
                        view.count("\"http.status\" = 200"),
                        records(record -> status(record).asInt() == 200));
            });
            log.assertHas("rejected a record (CUT_OFF)");
            assertTrue(log.linesWith("rejected a record").size() < 25, "The log of rejects has no rate limit");
            log.assertLacks(SECRET);
            log.assertLacks("Bad Gateway");
        }
    }

    /** Of two spellings, the nested one fills the column. */
    private static JsonNode status(JsonNode record) {
        return record.path("http").has("status") ? record.at("/http/status") : record.path("http.status");
    }

    private long records(Predicate<JsonNode> condition) {
        long count = _records.stream().map(Json::parse).filter(condition).count();
        assertTrue(count > 0, "The example log has no such record");
        return count;
    }

    @Test
    public void theRejectColumnKeepsEachRejectBesideItsStreamMetadata() throws Exception {
        ExampleTable table = withMetadata().column("rejectedRecord", "JSON");
        try (ConsumingSegment segment = consume(table, _messages)) {
            assertCounted(segment, 1000, 0);
            segment.checkAndSeal(view -> {
                view.assertRestores(_records);
                assertEquals(
                        view.query("SELECT JSON_EXTRACT_SCALAR(rejectedRecord, '$.reason', 'STRING', ''), COUNT(*)"
                                + " FROM logs WHERE rejectedRecord IS NOT NULL GROUP BY 1 ORDER BY 1"),
                        List.of("BROKEN_JSON|20", "CUT_OFF|10", "NOT_AN_OBJECT|10", "TOO_DEEP|10"));
                assertEquals(
                        view.query("SELECT \"__metadata$offset\", __key FROM logs WHERE rejectedRecord IS NOT NULL"
                                + " ORDER BY 1 LIMIT 100"),
                        IntStream.iterate(19, i -> i < 1000, i -> i + 20)
                                .mapToObj(i -> i + "|key-" + i)
                                .toList());
                String cut = view.query("SELECT rejectedRecord FROM logs WHERE __key = 'key-19'")
                        .get(0);
                assertEquals(Json.parse(cut).get("text").asText(), new String(_messages.get(19), UTF_8));
                assertFalse(
                        view.query("SELECT * FROM logs LIMIT 2000").toString().contains(SECRET));
            });
        }
    }

    @Test
    public void eachRowOfAMessageGetsItsStreamMetadata() throws Exception {
        List<String> records = List.of(
                Json.text("{'level':'a','__key':'mine'}"), Json.text("{'level':'b'}"), Json.text("{'level':'c'}"));
        List<String> messages = List.of(records.get(0), "[]", "[" + records.get(1) + ",7," + records.get(2) + "]");
        try (ConsumingSegment segment = consume(withMetadata().column("rejectedRecord", "JSON"), utf8(messages))) {
            assertEquals(segment.errors(), List.of());
            segment.checkAndSeal(view -> {
                view.assertRestores(records);
                assertEquals(
                        view.query("SELECT level, __key, FROM_UTF8(\"__header$trace\"), \"__metadata$offset\" FROM logs"
                                + " ORDER BY $docId"),
                        List.of("a|key-0|trace-0|0", "b|key-2|trace-2|2", "null|key-2|trace-2|2", "c|key-2|trace-2|2"));
            });
        }
    }

    private static ExampleTable withMetadata() throws IOException {
        return new ExampleTable()
                .column("__key", "STRING")
                .column("__header$trace", "BYTES")
                .column("__metadata$offset", "LONG");
    }
}
