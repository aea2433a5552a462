package io.pinotconform.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.ConfigException;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.RejectedRecordException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * One line of a case file: a table, a message, and what it must give. That is {@code rows}, the {@link RejectReason} in
 * {@code rejected}, or a {@link ConfigException} with the words in {@code refused}.
 */
public record Case(JsonNode definition) {
    /** Options that ask for loss, so that a restored record need not be the original. */
    private static final List<String> LOSSY_OPTIONS = List.of(
            "lossyColumns",
            "nullMarkers",
            "fieldPathsToSkipStorage",
            "enableIndexableExtras",
            "enableUnindexableExtras");

    /** Numbers the tables whose rejects are counted, so that each starts at zero. */
    private static final AtomicInteger TABLES = new AtomicInteger();

    /** The cases of a file in the class path's {@code cases} folder. */
    public static List<Case> read(String file) throws IOException {
        try (InputStream in = Objects.requireNonNull(Case.class.getResourceAsStream("/cases/" + file), file)) {
            return Json.records(new String(in.readAllBytes(), UTF_8)).stream()
                    .map(Case::new)
                    .toList();
        }
    }

    public boolean appliesTo(Route route) {
        return route.readsBytes() || !definition.path("needsBytes").asBoolean();
    }

    public void check(Route route) throws Exception {
        TestTable table = TestTable.of(definition);
        if (definition.has("refused")) {
            Throwable thrown = expectThrows(Throwable.class, () -> route.ingest(table, "{}"));
            assertMentions(
                    cause(thrown, ConfigException.class),
                    definition
                            .get("refused")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toArray(String[]::new));
            return;
        }
        String message = definition.get("message").asText();
        if (definition.has("rejected")) {
            checkReject(
                    route,
                    table,
                    message,
                    RejectReason.valueOf(definition.get("rejected").asText()));
            return;
        }
        Outcome outcome = route.ingest(table, message);
        outcome.assertRows(definition.get("rows"));
        if (!outcome.rows().isEmpty() && LOSSY_OPTIONS.stream().noneMatch(table.options()::has)) {
            outcome.assertRestores(definition.path("restores").asText(message));
        }
    }

    /** Every route counts the reason. A decoder gives Pinot no row, and the other routes throw the reject. */
    private static void checkReject(Route route, TestTable table, String message, RejectReason reason)
            throws Exception {
        String name = "case" + TABLES.incrementAndGet();
        table.schema().setSchemaName(name);
        table.tableConfig().setTableName(name + "_OFFLINE");
        try (TableMetrics metrics = new TableMetrics()) {
            Outcome outcome = route.ingest(table, message);
            assertEquals(outcome.describe(), "[]");
            assertEquals(outcome.rejects().size(), 1, "rejects");
            Map<String, Long> counts = metrics.of(name);
            counts.entrySet()
                    .removeIf(count -> count.getValue() == 0 || !count.getKey().startsWith("conformRejects_"));
            assertEquals(counts, Map.of("conformRejects_" + reason, 1L), counts.toString());
            if (route != Route.DECODER && route != Route.WRAPPING_DECODER) {
                assertEquals(
                        cause(outcome.rejects().get(0), RejectedRecordException.class)
                                .reject()
                                .reason(),
                        reason);
            }
        }
    }

    /** The failure itself or the first of its causes that has this type. */
    private static <T extends Throwable> T cause(Throwable failure, Class<T> type) {
        T cause = ExceptionUtils.throwableOfType(failure, type);
        if (cause == null) {
            throw new AssertionError("Expected a " + type.getSimpleName() + ", but got " + failure, failure);
        }
        return cause;
    }

    /** Asserts that each word is in the message of the failure or of one of its causes. */
    public static void assertMentions(Throwable failure, String... words) {
        String messages = ExceptionUtils.getThrowableList(failure).stream()
                .map(Throwable::getMessage)
                .collect(Collectors.joining("\n"));
        for (String word : words) {
            assertTrue(messages.contains(word), "'" + word + "' is not in: " + messages);
        }
    }

    @Override
    public String toString() {
        return definition.get("name").asText();
    }
}
