package io.pinotconform.benchmarks;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.pinot.spi.utils.JsonUtils;

/** Seeded logs for a run without a data folder: small flat records, and nested ones that mostly have no columns. */
final class GeneratedLogs {
    static final String FLAT = "generated-flat";
    static final List<String> NAMES = List.of(FLAT, "generated-nested");

    private static final int RECORDS = 2000;
    private static final long START_MILLIS = 1_790_000_000_000L;
    private static final String FLAT_COLUMNS = "'time':'LONG','level':'STRING','host':'STRING','message':'STRING'";
    private static final String NESTED_COLUMNS =
            ",'http.method':'STRING','http.status':'INT','http.seconds':'DOUBLE','user.id':'LONG','pod.name':'STRING'";

    private final Random _random = new Random(1);

    private GeneratedLogs() {}

    static LogSet generate(String name) throws IOException {
        boolean flat = name.equals(FLAT);
        GeneratedLogs logs = new GeneratedLogs();
        return LogSet.of(
                TestTable.of("{'columns':{" + FLAT_COLUMNS + (flat ? "" : NESTED_COLUMNS) + "}}"),
                IntStream.range(0, RECORDS).mapToObj(n -> (flat ? logs.flat(n) : logs.nested(n)).toString()));
    }

    private ObjectNode flat(int number) {
        ObjectNode event = JsonUtils.newObjectNode()
                .put("time", START_MILLIS + number * 37L)
                .put("level", pick("INFO", "INFO", "DEBUG", "WARN"))
                .put("host", "web-" + _random.nextInt(20))
                .put("message", pick("Served ", "Retrying \"upload\" ", "Cache miss for café ") + id());
        return _random.nextBoolean() ? event.put("thread", "worker-" + _random.nextInt(8)) : event;
    }

    private ObjectNode nested(int number) {
        ObjectNode event = flat(number);
        event.putObject("http")
                .put("method", pick("GET", "GET", "POST"))
                .put("status", _random.nextInt(10) == 0 ? 503 : 200)
                .put("seconds", _random.nextInt(5000) / 1000.0)
                .putObject("headers")
                .put("accept", "application/json")
                .put("x-request-id", id());
        event.putObject("user")
                .put("id", _random.nextInt(1_000_000))
                .put("admin", false)
                .putNull("team");
        event.putObject("pod")
                .put("name", "api-" + _random.nextInt(50))
                .putObject("labels")
                .put("app.kubernetes.io/name", "api");
        ArrayNode spans = event.putArray("spans");
        for (int i = _random.nextInt(12); i > 0; i--) {
            spans.addObject()
                    .put("id", id())
                    .put("name", pick("db.query", "cache.get", "render"))
                    .put("micros", _random.nextInt(90_000));
        }
        return event;
    }

    private String id() {
        return Long.toHexString(_random.nextLong());
    }

    private String pick(String... choices) {
        return choices[_random.nextInt(choices.length)];
    }
}
