package io.pinotconform.it.paths;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a path means in an original record, from Jackson's tree alone. Null stands for SQL's NULL. */
final class PathModel {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private PathModel() {}

    /** The value with each dotted key written as nested objects. It must spell no path twice. */
    static JsonNode nested(JsonNode value) {
        if (value.isArray()) {
            return NODES.arrayNode()
                    .addAll(value.valueStream().map(PathModel::nested).toList());
        }
        if (!value.isObject()) {
            return value;
        }
        ObjectNode object = NODES.objectNode();
        value.properties().forEach(member -> put(object, member.getKey(), nested(member.getValue())));
        return object;
    }

    private static void put(ObjectNode object, String key, JsonNode value) {
        int dot = key.indexOf('.');
        if (dot >= 0) {
            put(object.withObjectProperty(key.substring(0, dot)), key.substring(dot + 1), value);
        } else if (object.has(key) && value.isObject()) {
            value.properties()
                    .forEach(member -> put(object.withObjectProperty(key), member.getKey(), member.getValue()));
        } else {
            object.set(key, value);
        }
    }

    /** The value at the path of a {@link #nested} record. Through arrays, it is an array of the matches. */
    static @Nullable JsonNode at(JsonNode record, String path) {
        List<JsonNode> matches = List.of(record);
        boolean isThroughArray = false;
        for (String key : path.split("\\.", -1)) {
            isThroughArray |= matches.stream().anyMatch(JsonNode::isArray);
            matches = matches.stream()
                    .flatMap(PathModel::elements)
                    .filter(parent -> parent.hasNonNull(key))
                    .map(parent -> parent.get(key))
                    .toList();
        }
        if (matches.isEmpty()) {
            return null;
        }
        return isThroughArray ? new ArrayNode(NODES, new ArrayList<>(matches)) : matches.get(0);
    }

    private static Stream<JsonNode> elements(JsonNode value) {
        return value.isArray()
                ? value.valueStream().flatMap(PathModel::elements)
                : Stream.of(value).filter(each -> !each.isNull());
    }

    static @Nullable Boolean any(@Nullable JsonNode value, Function<JsonNode, @Nullable Boolean> test) {
        if (value == null) {
            return null;
        }
        Boolean result = false;
        for (JsonNode element : elements(value).toList()) {
            result = or(result, test.apply(element));
        }
        return result;
    }

    static @Nullable Boolean or(@Nullable Boolean left, @Nullable Boolean right) {
        if (Boolean.TRUE.equals(left) || Boolean.TRUE.equals(right)) {
            return true;
        }
        return left == null ? null : right;
    }

    static @Nullable Boolean and(@Nullable Boolean left, @Nullable Boolean right) {
        return not(or(not(left), not(right)));
    }

    static @Nullable Boolean not(@Nullable Boolean truth) {
        return truth == null ? null : !truth;
    }

    static @Nullable String text(@Nullable JsonNode value) {
        return value == null ? null : value.isTextual() ? value.textValue() : Json.write(value);
    }

    static @Nullable BigDecimal number(@Nullable JsonNode value) {
        String text = text(value);
        return text != null && text.matches(" *[-+]?\\d+(\\.\\d+)?([eE][-+]?\\d+)? *")
                ? new BigDecimal(text.strip())
                : null;
    }

    static @Nullable BigDecimal whole(@Nullable JsonNode value, int bits) {
        BigDecimal number = number(value);
        return number == null || number.toBigInteger().bitLength() >= bits
                ? null
                : number.setScale(0, RoundingMode.DOWN);
    }

    static @Nullable Boolean flag(@Nullable JsonNode value) {
        BigDecimal number = number(value);
        String text = number == null ? text(value) : number.stripTrailingZeros().toString();
        return switch (String.valueOf(text).toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> null;
        };
    }

    /** Two numbers, two strings or two booleans. */
    static int compare(Object left, Object right) {
        if (left instanceof BigDecimal first && right instanceof BigDecimal second) {
            boolean areWhole = Stream.of(first, second)
                    .allMatch(each -> each.stripTrailingZeros().scale() <= 0);
            return areWhole ? first.compareTo(second) : Double.compare(first.doubleValue(), second.doubleValue());
        }
        return left.toString().compareTo(right.toString());
    }
}
