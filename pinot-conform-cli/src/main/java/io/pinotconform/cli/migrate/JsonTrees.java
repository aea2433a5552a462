package io.pinotconform.cli.migrate;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.pinotconform.config.internal.Jackson;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** JSON values, as the comparison of two rows needs them. */
final class JsonTrees {

    static final JsonNode NONE = MissingNode.getInstance();

    private JsonTrees() {}

    /** The JSON value that the string holds, or the string itself if it is not JSON. */
    static JsonNode parse(String text) {
        try {
            JsonNode value = Jackson.TREES.readTree(text);
            return value.isMissingNode() ? TextNode.valueOf(text) : value;
        } catch (JsonProcessingException | NumberFormatException e) {
            return TextNode.valueOf(text);
        }
    }

    /** The scalars, arrays and empty objects inside an object, each under the keys that lead to it. */
    static Map<List<String>, JsonNode> leaves(JsonNode object) {
        Map<List<String>, JsonNode> leaves = new LinkedHashMap<>();
        visit(object, List.of(), (keys, value) -> {
            if (!value.isObject() || value.isEmpty()) {
                leaves.put(keys, value);
            }
        });
        return leaves;
    }

    /** Visits the members of an object at every depth, but not those in arrays. */
    static void visit(JsonNode object, List<String> keys, BiConsumer<List<String>, JsonNode> visitor) {
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            List<String> inner =
                    Stream.concat(keys.stream(), Stream.of(member.getKey())).toList();
            visitor.accept(inner, member.getValue());
            visit(member.getValue(), inner, visitor);
        }
    }

    static boolean equal(JsonNode left, JsonNode right) {
        return left.equals(
                (a, b) -> a.isNumber() && b.isNumber()
                        ? a.decimalValue().compareTo(b.decimalValue())
                        : a.equals(b) ? 0 : 1,
                right);
    }

    /** How Pinot's JSON decoder would turn {@code ours} into {@code theirs}. Has UNEXPLAINED if it would not. */
    static Set<Difference> decoderChanges(JsonNode theirs, JsonNode ours) {
        Set<Difference> kinds = EnumSet.noneOf(Difference.class);
        if (equal(theirs, ours)) {
            return kinds;
        }
        if (ours.isBoolean() && ours.asText().equals(theirs.textValue())) {
            kinds.add(Difference.BOOLEAN);
        } else if (ours.isNumber() && isSameDouble(theirs, ours.doubleValue())) {
            kinds.add(Difference.NUMBER);
        } else if (ours.isArray() && theirs.isArray() && ours.size() == theirs.size()) {
            IntStream.range(0, ours.size()).forEach(i -> kinds.addAll(decoderChanges(theirs.get(i), ours.get(i))));
        } else if (ours.isObject() && theirs.isObject() && ours.size() == theirs.size()) {
            ours.forEachEntry((key, member) -> kinds.addAll(decoderChanges(theirs.path(key), member)));
        } else {
            kinds.add(Difference.UNEXPLAINED);
        }
        return kinds;
    }

    private static boolean isSameDouble(JsonNode theirs, double ours) {
        return theirs.isNumber()
                ? theirs.doubleValue() == ours
                : Double.isInfinite(ours) && theirs.asText().equals(Double.toString(ours));
    }

    /** The value's JSON, in ASCII, so that half a surrogate pair survives. */
    static byte[] toBytes(JsonNode value) {
        try {
            return Jackson.TREES
                    .writer()
                    .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                    .writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
