package io.pinotconform.cli.example;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Random;

/** Generates {@code examples/app-log.jsonl}: the log of an invented shop, whose services each log in their own way. */
public final class ExampleLog {
    private static final long SEED = 20_240_301;
    private static final int RECORDS = 1_000;

    private final Random _random = new Random(SEED);
    private Instant _time = Instant.parse("2024-03-01T09:00:00Z");

    private ExampleLog() {}

    /** Writes the log to the file that the one argument names. */
    public static void main(String[] args) throws IOException {
        Files.writeString(Path.of(args[0]), generate());
    }

    static String generate() {
        ExampleLog log = new ExampleLog();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < RECORDS; i++) {
            text.append(log.next()).append('\n');
        }
        return text.toString();
    }

    private ObjectNode next() {
        _time = _time.plusMillis(1 + _random.nextInt(4_000));
        ObjectNode record = JsonNodeFactory.instance.objectNode();
        record.put("ts", _time.toEpochMilli());
        switch (_random.nextInt(5)) {
            case 0, 1 -> gateway(record);
            case 2 -> checkout(record);
            case 3 -> login(record);
            default -> worker(record);
        }
        return record;
    }

    /** Nested keys, and a status that is not always a number. */
    private void gateway(ObjectNode record) {
        int status = status();
        String path = pick("/", "/cart", "/search?q=café", "/search?q=やかん", "/items/" + _random.nextInt(900));
        head(record, "gateway", status, status >= 500 ? "upstream timed out on " + path : "served " + path);
        ObjectNode http = record.putObject("http").put("method", pick("GET", "GET", "POST"));
        if (oneIn(25)) {
            http.put("status", "aborted");
        } else {
            http.put("status", status);
        }
        http.putObject("headers").put("user-agent", pick("curl/8.5", "Mozilla/5.0", "shop-app/3.1 📱"));
        record.put("durationMs", BigDecimal.valueOf(_random.nextInt(status >= 500 ? 90_000 : 4_000), 1));
        if (oneIn(3)) {
            record.putObject("auth").put("scheme", "bearer").put("token", "example-token-" + hex());
        }
        if (oneIn(4)) {
            record.putArray("tags").add(pick("canary", "stable")).add(pick("eu", "us"));
        }
    }

    /** Dotted keys, arrays of objects, exact decimals, and integers that a double cannot hold. */
    private void checkout(ObjectNode record) {
        int status = status();
        head(record, "checkout", status, status >= 400 ? "payment failed: \"card declined\"" : "order placed");
        record.put("http.status", status).put("user.id", _random.nextInt(5_000));
        record.put("durationMs", _random.nextInt(2_000));
        ObjectNode order = record.putObject("order").put("id", (1L << 60) + _random.nextInt(1_000_000));
        order.put("total", BigDecimal.valueOf(500 + _random.nextInt(20_000), 2));
        ArrayNode items = order.putArray("items");
        for (int left = _random.nextInt(3); left >= 0; left--) {
            items.addObject()
                    .put("sku", pick("KETTLE", "MUG", "TEAPOT", "TRAY"))
                    .put("qty", 1 + _random.nextInt(3));
        }
        order.put("coupon", oneIn(5) ? "SPRING" : null);
    }

    /** Times and numbers as text, and a secret that should never have been logged. */
    private void login(ObjectNode record) {
        int status = status();
        record.put("ts", _time.toString());
        head(record, "login", status, status >= 400 ? "sign-in refused" : "signed in");
        record.putObject("http").put("status", Integer.toString(status));
        record.put("durationMs", Integer.toString(_random.nextInt(300)));
        ObjectNode user = record.putObject("user");
        if (oneIn(6)) {
            user.put("id", "guest");
        } else {
            user.put("id", _random.nextInt(5_000));
        }
        user.put("name", pick("Zoë", "O'Brien", "李雷", "sam")).put("mfa", oneIn(2));
        if (oneIn(4)) {
            record.putObject("form").put("remember", true).put("password", "example-password-" + hex());
        }
    }

    /** Stack traces, terminal colours, empty values, and keys that are data. */
    private void worker(ObjectNode record) {
        boolean failed = oneIn(6);
        String job = pick("reindex", "send-mail", "resize");
        head(record, "worker", failed ? 500 : 200, failed ? job + " timed out" : "\033[32mdone\033[0m " + job);
        record.put("user", "system").put("tags", "batch");
        record.putObject("context");
        record.putObject("retries").put("job-" + hex(), _random.nextInt(3));
        if (failed) {
            record.putObject("error")
                    .put("type", "TimeoutException")
                    .put("stack_noIndex", "TimeoutException: 30 s\n\tat Queue.take(Queue.java:88)\n\tat Worker.run");
        } else if (oneIn(3)) {
            record.putNull("durationMs");
        }
    }

    private static void head(ObjectNode record, String service, int status, String message) {
        record.put("level", status >= 500 ? "ERROR" : status >= 400 ? "WARN" : "INFO");
        record.put("service", service).put("message", message);
    }

    private int status() {
        return oneIn(5) ? pick(401, 404, 500, 503) : 200;
    }

    private String hex() {
        return HexFormat.of().toHexDigits(_random.nextInt());
    }

    private boolean oneIn(int odds) {
        return _random.nextInt(odds) == 0;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[_random.nextInt(choices.length)];
    }
}
