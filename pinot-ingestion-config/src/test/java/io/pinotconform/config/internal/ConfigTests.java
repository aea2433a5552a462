package io.pinotconform.config.internal;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.ConfigException;
import java.io.IOException;
import org.apache.pinot.spi.utils.JsonUtils;

/** What this module's tests share. */
final class ConfigTests {
    private ConfigTests() {}

    static JsonNode json(String singleQuoted) throws IOException {
        return JsonUtils.stringToJsonNode(singleQuoted.replace('\'', '"'));
    }

    /** Asserts that the refusal has one problem, and that it holds each of the words. */
    static void assertOneProblem(ConfigException refusal, String... words) {
        assertEquals(refusal.problems().size(), 1, refusal.getMessage());
        for (String word : words) {
            assertTrue(refusal.getMessage().contains(word), "'" + word + "' is not in: " + refusal.getMessage());
        }
    }
}
