package io.pinotconform.it.paths;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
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
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.pinot.spi.utils.JsonUtils;

/** A random table over a few paths, and random records for it. */
final class RandomData {
    /** Fractions are sums of powers of two, so that arithmetic on them is the same in doubles and in decimals. */
    static final List<String> NUMBERS = List.of(
            "0",
            "1",
            "5",
            "5",
            "7",
            "-3",
            "100",
            "2.5",
            "-0.5",
            "3000000000",
            "9007199254740992",
            "9007199254740993",
            "1709305200",
            "1709303400000");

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
            "NaN",
            "x\n",
            "2024-03-01T15:00:00Z",
            "2024-03-01T16:00:00.5+02:00",
            "2024-03-01 14:30:00",
            "2024-03-01",
            "9999-12-31T00:00:00Z");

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
            "STRING",
            "INT",
            "LONG",
            "LONG",
            "DOUBLE",
            "FLOAT",
            "BIG_DECIMAL",
            "BOOLEAN",
            "TIMESTAMP",
            "STRING[]",
            "LONG[]");

    private final Random _random;
    private final List<String> _leaves;
    private final List<String> _parents;
    private final List<String> _paths;
    private final Map<String, Supplier<JsonNode>> _usual = new HashMap<>();
    private final Map<String, String> _types = new HashMap<>();
    private ObjectNode _definition;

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
        _parents = parents;
    }

    /** Gives the paths other columns and options. */
    void changeLayout() {
        Random random = _random;
        _types.clear();
        _definition = (ObjectNode) Json.of("{'columns':{'id':'INT'},'config':{}}");
        for (int i = random.nextInt(7); i > 0; i--) {
            boolean isParent = random.nextInt(4) == 0;
            String path = pick(isParent ? _parents : _leaves.subList(0, 5));
            addColumn(
                    "column" + i,
                    path,
                    pick(isParent && random.nextInt(4) > 0 ? TYPES.subList(0, 5) : TYPES.subList(2, TYPES.size())));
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
            boolean isCut = type.equals("STRING") && _random.nextBoolean();
            _definition
                    .withObject("/columns")
                    .set(name, isCut ? Json.of("{'dataType':'STRING','maxLength':3}") : new TextNode(type));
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

    /** The table before some of its columns were added. Pinot cannot add a MAP. */
    JsonNode earlierDefinition() {
        ObjectNode earlier = _definition.deepCopy();
        _definition.get("columns").properties().stream()
                .filter(column -> !column.getKey().equals("id")
                        && !column.getValue().asText().startsWith("MAP")
                        && _random.nextInt(4) > 0)
                .forEach(column -> Stream.of(
                                "/columns", "/config/columnNameToJsonKeyPathMap", "/config/columnKeySpellings")
                        .map(earlier::at)
                        .filter(JsonNode::isObject)
                        .forEach(map -> ((ObjectNode) map).remove(column.getKey())));
        return earlier;
    }

    /** The type of a path's column, or empty. */
    String typeOf(String path) {
        return _types.getOrDefault(path, "");
    }

    /** A path whose column, if it has one, has none of these types. The name of a MAP column means that column. */
    String path(boolean isLeaf, String... notTypes) {
        List<String> paths = new ArrayList<>(isLeaf ? _leaves : _paths);
        paths.addAll(List.copyOf(paths).stream().filter(_types::containsKey).toList());
        paths.addAll(List.of(_leaves.get(0) + "[0]", _leaves.get(1).replace(".", "[1].")));
        paths.removeIf(
                path -> typeOf(path).startsWith("MAP") || List.of(notTypes).contains(typeOf(path)));
        return pick(paths);
    }

    /** From now on some paths have values of one type, as in a segment without misfits. */
    void changeValues() {
        _usual.clear();
        for (String path : _paths) {
            if (_random.nextBoolean()) {
                _usual.put(
                        path,
                        !_leaves.contains(path)
                                ? () -> object(path + ".")
                                : pick(List.of(
                                        () -> Json.of(pick(NUMBERS.subList(0, 7))),
                                        () -> new TextNode(pick(List.of("x", "y", "é", "5"))),
                                        () -> Json.of(pick(List.of("['x','y']", "['5']", "[5,7,5]"))),
                                        () -> new TextNode(pick(TEXTS.subList(TEXTS.size() - 5, TEXTS.size() - 1))))));
            }
        }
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
        if (_usual.containsKey(path)) {
            return kind == 0 ? NullNode.getInstance() : _usual.get(path).get();
        }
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

        return switch (_random.nextInt(10)) {
            case 0 -> Json.of(pick(List.of("true", "false", "'\\uD800'", "'9007199254740993'")));
            case 1 -> new DecimalNode(new BigDecimal(pick(List.of("5.0", "1E+2", "2.50"))));
            case 2, 3, 4 -> new TextNode(pick(TEXTS));
            case 5 -> Json.of(pick(List.of("5", "'x'", "9223372036854775808")));
            default -> Json.of(pick(NUMBERS));
        };
    }
}
