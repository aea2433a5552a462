package io.pinotconform.it.paths;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a path means in an original record, from Jackson's tree and the JDK alone. Null stands for SQL's NULL. */
final class PathModel {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final BigDecimal YEAR_1971 =
            BigDecimal.valueOf(Instant.parse("1971-01-01T00:00:00Z").toEpochMilli());
    private static final BigDecimal YEAR_2071 =
            BigDecimal.valueOf(Instant.parse("2071-01-01T00:00:00Z").toEpochMilli());

    /** Numbers, then times, then strings. */
    static final Comparator<JsonNode> ORDER = Comparator.comparingInt(PathModel::rank)
            .thenComparing((left, right) -> rank(left) == 0
                    ? number(left).compareTo(number(right))
                    : rank(left) == 1
                            ? iso(left).compareTo(iso(right))
                            : text(left).compareTo(text(right)));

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
    static JsonNode at(JsonNode record, String path) {
        List<JsonNode> matches = List.of(record);
        boolean isThroughArray = false;
        for (String step : path.split("\\.", -1)) {
            boolean hasPosition = step.matches("(?s).+\\[\\d]");
            String key = hasPosition ? step.substring(0, step.length() - 3) : step;
            isThroughArray |= matches.stream().anyMatch(JsonNode::isArray);
            matches = matches.stream()
                    .flatMap(each -> elements(each).stream())
                    .map(parent -> parent.path(key))
                    .map(value -> hasPosition ? value.path(step.charAt(step.length() - 2) - '0') : value)
                    .filter(value -> !value.isMissingNode() && !value.isNull())
                    .toList();
        }
        if (matches.isEmpty()) {
            return null;
        }
        return isThroughArray ? new ArrayNode(NODES, new ArrayList<>(matches)) : matches.get(0);
    }

    static List<JsonNode> elements(JsonNode value) {
        if (value == null || value.isNull()) {
            return List.of();
        }
        return value.isArray()
                ? value.valueStream().flatMap(each -> elements(each).stream()).toList()
                : List.of(value);
    }

    static Boolean any(JsonNode value, Function<JsonNode, Boolean> test) {
        if (value == null) {
            return null;
        }
        Boolean result = false;
        for (JsonNode element : elements(value)) {
            result = or(result, test.apply(element));
        }
        return result;
    }

    static Boolean or(Boolean left, Boolean right) {
        if (Boolean.TRUE.equals(left) || Boolean.TRUE.equals(right)) {
            return true;
        }
        return left == null ? null : right;
    }

    static Boolean and(Boolean left, Boolean right) {
        return not(or(not(left), not(right)));
    }

    static Boolean not(Boolean truth) {
        return truth == null ? null : !truth;
    }

    static String text(JsonNode value) {
        if (value == null || value.isTextual()) {
            return value == null ? null : value.textValue();
        }
        return value.isNumber() ? value.decimalValue().stripTrailingZeros().toPlainString() : Json.write(value);
    }

    static BigDecimal number(JsonNode value) {
        String text = text(value);
        return text != null && text.matches(" *[-+]?\\d+(\\.\\d+)?([eE][-+]?\\d+)? *")
                ? new BigDecimal(text.strip())
                : null;
    }

    static BigDecimal whole(JsonNode value, int bits) {
        BigDecimal number = number(value);
        return number == null || number.toBigInteger().bitLength() >= bits
                ? null
                : number.setScale(0, RoundingMode.DOWN);
    }

    static Boolean flag(JsonNode value) {
        return switch (String.valueOf(text(value)).toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> null;
        };
    }

    static Instant iso(JsonNode value) {
        String text = value == null || !value.isTextual() ? "" : value.textValue();
        if (!text.matches("\\d{4}-\\d\\d-\\d\\d.*")) {
            return null;
        }
        return text.length() == 10
                ? Instant.parse(text + "T00:00:00Z")
                : OffsetDateTime.parse(text.contains(" ") ? text.replace(' ', 'T') + "Z" : text)
                        .toInstant();
    }

    /** In epoch milliseconds. */
    static BigDecimal time(JsonNode value) {
        BigDecimal count = number(value);
        if (count == null) {
            return iso(value) == null ? null : BigDecimal.valueOf(iso(value).toEpochMilli());
        }
        BigDecimal millis = Stream.of(3, 0, -3, -6)
                .map(count::movePointRight)
                .filter(each -> each.compareTo(YEAR_1971) >= 0 && each.compareTo(YEAR_2071) <= 0)
                .findFirst()
                .orElse(count)
                .setScale(0, RoundingMode.FLOOR);
        return millis.toBigInteger().bitLength() < Long.SIZE ? millis : null;
    }

    private static int rank(JsonNode value) {
        return number(value) != null ? 0 : iso(value) != null ? 1 : 2;
    }

    /** The least or greatest number, or else time, or else string. */
    static Object extreme(List<JsonNode> values, boolean isMax) {
        return values.stream()
                .min(Comparator.comparingInt(PathModel::rank).thenComparing(isMax ? ORDER.reversed() : ORDER))
                .map(value -> rank(value) == 1
                        ? new Timestamp(iso(value).toEpochMilli()).toString()
                        : rank(value) == 0 ? (Object) number(value) : text(value))
                .orElse(null);
    }

    /** What a single-value column of the type shows. */
    static Object inColumn(JsonNode value, String type) {
        BigDecimal number = number(value);
        boolean isWhole = number != null && number.stripTrailingZeros().scale() <= 0;
        return switch (type) {
            case "INT", "LONG" -> isWhole ? whole(value, type.equals("INT") ? Integer.SIZE : Long.SIZE) : null;
            case "DOUBLE" -> number == null ? null : (Object) number.doubleValue();
            case "BOOLEAN" -> flag(value);
            default -> throw new IllegalArgumentException(type);
        };
    }

    /** Two numbers, two strings or two booleans. */
    static Boolean holds(Object left, String operator, Object right) {
        if (left == null || right == null) {
            return null;
        }
        int order = left instanceof BigDecimal first
                ? first.compareTo((BigDecimal) right)
                : left.toString().compareTo(right.toString());
        return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
    }
}
