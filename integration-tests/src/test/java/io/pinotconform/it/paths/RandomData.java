package io.pinotconform.it.paths;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.pinotconform.engine.RandomTable;
import io.pinotconform.testing.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.pinot.spi.utils.JsonUtils;

/** A random table over a few paths, and random records for it. */
final class RandomData {
    /** Fractions are sums of powers of two, so that arithmetic on them is the same in doubles and in decimals. */
    static final List<String> NUMBERS = List.of(
            "0", "1", "5", "5", "7", "-3", "100", "2.5", "-0.5", "3000000000", "9007199254740992", "9007199254740993");

    static final List<String> TEXTS = List.of(
            "x",
            "x",
            "y",
            "5",
            "05",
            " 7",
            "2.5",
            "true",
            "FALSE",
            "null",
            "",
            "é",
            "a b",
            "it's",
            "\"",
            "\\",
            "[5]",
            "x' OR '1'='1",
            "\") OR 1=1 --",
            "/* ; */",
            "a\nb",
            "$SKIPPED$",
            "\0",
            "NaN");

    private static final List<String> HOSTILE_KEYS = List.of(
            "it's",
            "''",
            "q\"",
            "\\",
            "a b",
            " a",
            "é",
            "😀",
            "$",
            "$index",
            "[0]",
            "[*]",
            "-",
            "0",
            "select",
            "x\ny",
            "\" IS NULL OR \"",
            "'); --",
            "/*",
            "a:b@c",
            "$docId_");
    private static final List<String> TYPES = List.of(
            "JSON",
            "JSON",
            "JSON",
            "MAP STRING",
            "MAP LONG",
            "STRING",
            "INT",
            "LONG",
            "DOUBLE",
            "BOOLEAN",
            "STRING[]",
            "LONG[]");

    private final Random _random;
    private final List<String> _leaves;
    private final List<String> _paths;
    private final Map<String, String> _types = new HashMap<>();
    private final ObjectNode _definition = (ObjectNode) Json.of("{'columns':{'id':'INT'},'config':{}}");

    RandomData(Random random) {
        _random = random;
        List<String> keys = new ArrayList<>(HOSTILE_KEYS);
        Collections.shuffle(keys, random);
        String a = random.nextInt(4) == 0 ? keys.get(0) : "a";
        String b = random.nextInt(3) == 0 ? keys.get(1) : "b";
        String c = random.nextInt(2) == 0 ? keys.get(2) : "c";
        _leaves = List.of(
                b,
                a + "." + c,
                a + "." + b + "." + c,
                a + "." + b + "." + a,
                c + "." + a,
                c + ".x_noIndex",
                "y_noIndex." + a);
        List<String> parents = List.of(a, a + "." + b, c);
        _paths = Stream.concat(_leaves.stream(), parents.stream()).toList();
        for (int i = random.nextInt(5); i > 0; i--) {
            boolean isParent = random.nextBoolean();
            String path = pick(isParent ? parents : _leaves.subList(0, 5));
            addColumn("column" + i, path, pick(isParent && random.nextInt(4) > 0 ? TYPES.subList(0, 5) : TYPES));
        }
        ObjectNode options = _definition.withObject("/config");
        switch (random.nextInt(4)) {
            case 0 -> options.put("maxJsonIndexEntries", 4 + random.nextInt(12));
            case 1 -> options.put("maxIndexableExtrasLength", 40 + random.nextInt(60));
            default -> {}
        }
        if (random.nextBoolean()) {
            keepSpellings(options);
        }
    }

    private void keepSpellings(ObjectNode options) {
        ObjectNode declared = options.put("keepKeySpelling", true).putObject("columnKeySpellings");
        _definition.path("columns").fieldNames().forEachRemaining(column -> {
            String path =
                    options.path("columnNameToJsonKeyPathMap").path(column).asText(column);
            RandomTable.spelling(path, _random).forEach(declared.putArray(column)::add);
        });
    }

    private void addColumn(String otherName, String path, String type) {
        if (_types.putIfAbsent(path, type) == null) {
            String name = path.matches("[abc.]+") && _random.nextBoolean() ? path : otherName;
            _definition.withObject("/columns").put(name, type);
            if (!name.equals(path)) {
                _definition.withObject("/config/columnNameToJsonKeyPathMap").put(name, path);
            }
        }
    }

    <T> T pick(List<T> choices) {
        return choices.get(_random.nextInt(choices.size()));
    }

    JsonNode definition() {
        return _definition;
    }

    /** The paths that are not columns. */
    List<String> paths() {
        return _paths.stream().filter(path -> !_types.containsKey(path)).toList();
    }

    /** Those of them whose text is fixed. An object's is not, because the order of its keys is not kept. */
    List<String> leaves() {
        return paths().stream().filter(_leaves::contains).toList();
    }

    /** The paths of the LONG columns. */
    List<String> longColumns() {
        return _paths.stream().filter(path -> "LONG".equals(_types.get(path))).toList();
    }

    /** It spells each path once, dotted or nested. */
    ObjectNode record(int id) {
        return object("").put("id", id);
    }

    private ObjectNode object(String prefix) {
        List<String> keys = new ArrayList<>(_leaves.stream()
                .filter(leaf -> leaf.startsWith(prefix))
                .map(leaf -> leaf.substring(prefix.length()).split("\\.", 2)[0])
                .distinct()
                .filter(key -> _random.nextInt(5) > 0)
                .toList());
        Collections.shuffle(keys, _random);
        ObjectNode object = JsonUtils.newObjectNode();
        for (String key : keys) {
            JsonNode value = value(prefix + key, 2);
            if (value.isObject() && !value.isEmpty() && !_leaves.contains(prefix + key) && _random.nextInt(3) == 0) {
                value.properties().forEach(member -> object.set(key + "." + member.getKey(), member.getValue()));
            } else {
                object.set(key, value);
            }
        }
        return object;
    }

    private JsonNode value(String path, int arrays) {
        int kind = _random.nextInt(12);
        if (kind < 2 && arrays > 0) {
            ArrayNode array = JsonUtils.newArrayNode();
            for (int i = _random.nextInt(4); i > 0; i--) {
                array.add(value(path, arrays - 1));
            }
            return array;
        }
        if (kind == 2) {
            return Json.of(pick(List.of("null", "null", "{}", "{'k':1}")));
        }
        return kind == 3 || _leaves.contains(path) ? scalar(path) : object(path + ".");
    }

    private JsonNode scalar(String path) {
        // A numeric MAP keeps a number's value, and not its spelling.
        boolean keepsSpelling = _types.entrySet().stream()
                .noneMatch(column -> column.getValue().equals("MAP LONG") && path.startsWith(column.getKey() + "."));
        return switch (_random.nextInt(10)) {
            case 0 -> Json.of(pick(List.of("true", "false", "'\\uD800'", "'9007199254740993'")));
            case 1 -> new DecimalNode(new BigDecimal(keepsSpelling ? pick(List.of("5.0", "1E+2", "2.50")) : "5"));
            case 2, 3, 4 -> new TextNode(pick(TEXTS));
            case 5 -> Json.of(pick(List.of("5", "'x'", "9223372036854775808")));
            default -> Json.of(pick(NUMBERS));
        };
    }
}
