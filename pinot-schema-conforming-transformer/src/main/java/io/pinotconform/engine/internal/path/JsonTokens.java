package io.pinotconform.engine.internal.path;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pinotconform.config.internal.Jackson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks a JSON text with the path of each token. An array adds nothing to the path of its elements. */
public final class JsonTokens {
    private JsonTokens() {}

    /** Takes a key or a scalar, at which the parser stands. */
    public interface Visitor {
        void visit(String path, JsonParser parser) throws IOException;
    }

    /** {@code root} is the text's own path, or null for a record. A scalar in place of a record has no path. */
    public static void forEach(String json, @Nullable String root, Visitor visitor) throws IOException {
        List<@Nullable String> outer = new ArrayList<>();
        String path = root;
        try (JsonParser parser = Jackson.STREAMS.createParser(json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    outer.add(path);
                } else if (token == JsonToken.END_OBJECT) {
                    path = outer.remove(outer.size() - 1);
                } else if (token == JsonToken.FIELD_NAME) {
                    path = below(outer.get(outer.size() - 1), parser.getText());
                }
                if (path != null && (token == JsonToken.FIELD_NAME || token.isScalarValue())) {
                    visitor.visit(path, parser);
                }
            }
        }
    }

    public static String below(@Nullable String path, String key) {
        return path == null ? key : path + "." + key;
    }
}
