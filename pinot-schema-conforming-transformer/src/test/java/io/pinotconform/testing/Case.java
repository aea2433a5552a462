package io.pinotconform.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One line of a case file: a table, a message, and the rows, reject or refusal that it must give. */
public record Case(JsonNode definition) {
    /** Options that ask for loss, so that a restored record need not be the original. */
    private static final List<String> LOSSY_OPTIONS = List.of(
            "lossyColumns",
            "nullMarkers",
            "fieldPathsToSkipStorage",
            "enableIndexableExtras",
            "enableUnindexableExtras");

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
            Throwable refusal = expectThrows(Throwable.class, () -> route.ingest(table, "{}"));
            assertMentions(
                    refusal,
                    definition
                            .get("refused")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toArray(String[]::new));
            return;
        }
        String message = definition.get("message").asText();
        Outcome outcome = route.ingest(table, message);
        if (definition.path("rejected").asBoolean()) {
            assertEquals(outcome.describe(), "[]");
            assertEquals(outcome.rejects().size(), 1, "rejects");
            return;
        }
        outcome.assertRows(definition.get("rows"));
        if (!outcome.rows().isEmpty() && LOSSY_OPTIONS.stream().noneMatch(table.options()::has)) {
            outcome.assertRestores(message);
        }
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
