package io.pinotconform.cli.sql;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pinotconform.config.internal.Jackson;
import io.pinotconform.engine.internal.inspect.RecordReshaper;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiPredicate;

/** Walks the paths of a stored JSON text. An array adds nothing to the path of its elements. */
final class JsonPaths {
    private JsonPaths() {}

    /**
     * Whether {@code test} holds for a path and the first token of its value. It stops there.
     *
     * @param prefix the path of the column that holds the text and a dot, or empty for the extras
     */
    static boolean anyMatch(String json, String prefix, BiPredicate<String, JsonToken> test) {
        Deque<String> prefixes = new ArrayDeque<>();
        String inner = prefix;
        try (JsonParser parser = Jackson.STREAMS.createParser(RecordReshaper.withoutShape(json))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.FIELD_NAME) {
                    String path = prefixes.element() + parser.currentName();
                    token = parser.nextToken();
                    if (test.test(path, token)) {
                        return true;
                    }
                    inner = path + ".";
                } else if (!prefixes.isEmpty()) {
                    inner = prefixes.element();
                }
                if (token.isStructStart()) {
                    prefixes.push(inner);
                } else if (token.isStructEnd()) {
                    prefixes.pop();
                }
            }
            return false;
        } catch (IOException notJson) {
            // A preserved STRING column holds plain text too.
            return false;
        }
    }
}
