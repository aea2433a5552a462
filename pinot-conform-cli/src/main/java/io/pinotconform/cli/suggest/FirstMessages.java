package io.pinotconform.cli.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.pinotconform.config.internal.Jackson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * The objects with which a JSON file begins, each as far as it could be read. The engine gives nothing of a message
 * that is too large or broken, and an envelope is often both. The result serves a guess only, and is never stored.
 */
final class FirstMessages {
    private static final int MAX_MESSAGES = 200;

    /** What lies deeper is left out. */
    private static final int MAX_DEPTH = 32;

    private static final JsonFactory LENIENT = Jackson.STREAMS
            .rebuild()
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
                    JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private FirstMessages() {}

    static List<JsonNode> of(byte[] start) throws IOException {
        char[] text = new String(start, UTF_8).toCharArray();
        List<JsonNode> messages = new ArrayList<>();
        int from = 0;
        for (int tries = 0; from < text.length && tries < MAX_MESSAGES && messages.size() < MAX_MESSAGES; tries++) {
            JsonParser parser = LENIENT.createParser(text, from, text.length - from);
            try (parser) {
                while (messages.size() < MAX_MESSAGES && parser.nextToken() != null) {
                    if (parser.hasToken(JsonToken.START_OBJECT)) {
                        ObjectNode message = JsonUtils.newObjectNode();
                        messages.add(message);
                        fill(message, parser, 0);
                    }
                }
                break;
            } catch (JsonProcessingException e) {
                from += (int) Math.max(
                        1, e.getLocation() == null ? 0 : e.getLocation().getCharOffset());
                while (from < text.length && !(text[from] == '{' && text[from - 1] == '\n')) {
                    from++;
                }
            }
        }
        return messages;
    }

    /** Each value is attached before it is filled, so that an error leaves all that came before it. */
    private static void fill(JsonNode container, JsonParser parser, int depth) throws IOException {
        if (depth == MAX_DEPTH) {
            parser.skipChildren();
            return;
        }
        while (!parser.nextValue().isStructEnd()) {
            JsonNode value = switch (parser.currentToken()) {
                case START_OBJECT -> JsonUtils.newObjectNode();
                case START_ARRAY -> JsonUtils.newArrayNode();
                case VALUE_STRING -> TextNode.valueOf(parser.getText());
                case VALUE_NUMBER_INT -> BigIntegerNode.valueOf(parser.getBigIntegerValue());
                case VALUE_NUMBER_FLOAT -> DoubleNode.valueOf(parser.getDoubleValue());
                case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(parser.getBooleanValue());
                default -> NullNode.getInstance();
            };
            if (container instanceof ObjectNode object) {
                object.set(parser.currentName(), value);
            } else {
                ((ArrayNode) container).add(value);
            }
            if (value.isContainerNode()) {
                fill(value, parser, depth + 1);
            }
        }
    }
}
