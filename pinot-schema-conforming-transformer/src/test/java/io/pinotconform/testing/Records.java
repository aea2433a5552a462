package io.pinotconform.testing;

import static org.testng.Assert.fail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.spi.utils.JsonUtils;

/** What the promise expects of a restored record. Written from the rules alone: it shares no code with the engine. */
public final class Records {
    private Records() {}

    /** Asserts that the restored text is the record, less the table's dropped paths. */
    public static void assertRestored(TestTable table, String restored, JsonNode record) {
        List<String> patterns = table.options()
                .path("fieldPathsToDrop")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        JsonNode expected = lessDropped(record, patterns);
        boolean keepsSpelling = table.options().path("keepKeySpelling").asBoolean();
        if (restored == null
                || !(keepsSpelling
                        ? Json.canonical(Json.parse(restored)).equals(Json.canonical(expected))
                        : equal(Json.parse(restored), expected, columnPaths(table)))) {
            fail("Restored " + restored + " but expected " + Json.write(expected));
        }
    }

    private static Set<String> columnPaths(TestTable table) {
        JsonNode options = table.options();
        Set<String> columns = new HashSet<>(table.schema().getPhysicalColumnNames());
        columns.remove(options.path("indexableExtrasField").asText("indexableExtras"));
        columns.remove(options.path("unindexableExtrasField").asText("unindexableExtras"));
        return columns.stream()
                .map(column ->
                        options.path("columnNameToJsonKeyPathMap").path(column).asText(column))
                .collect(Collectors.toSet());
    }

    /** Equal as JSON values, except that a column's path may be dotted in one and nested in the other. */
    public static boolean equal(JsonNode left, JsonNode right, Set<String> columnPaths) {
        return leaves(left, List.of(), columnPaths)
                .sorted()
                .toList()
                .equals(leaves(right, List.of(), columnPaths).sorted().toList());
    }

    /** Each value with the keys that lead to it. Keys that spell a column's path are joined into one. */
    private static Stream<String> leaves(JsonNode value, List<String> keys, Set<String> columnPaths) {
        if (!value.isObject() || value.isEmpty()) {
            return Stream.of(Json.write(keys) + Json.canonical(value));
        }
        return value.properties().stream().flatMap(member -> {
            List<String> longer = concat(keys, member.getKey());
            String path = String.join(".", longer);
            return leaves(member.getValue(), columnPaths.contains(path) ? List.of(path) : longer, columnPaths);
        });
    }

    public static JsonNode lessDropped(JsonNode record, List<String> patterns) {
        return lessDropped(record, List.of(), patterns);
    }

    private static JsonNode lessDropped(JsonNode value, List<String> keys, List<String> patterns) {
        if (value.isArray()) {
            return JsonUtils.newArrayNode()
                    .addAll(value.valueStream()
                            .map(element -> lessDropped(element, keys, patterns))
                            .toList());
        }
        if (!value.isObject()) {
            return value;
        }
        ObjectNode kept = JsonUtils.newObjectNode();
        value.properties().forEach(member -> {
            List<String> longer = concat(keys, member.getKey());
            JsonNode rest = lessDropped(member.getValue(), longer, patterns);
            boolean emptied = rest.isEmpty() && !member.getValue().isEmpty();
            if (!emptied && !isDropped(String.join(".", longer), patterns)) {
                kept.set(member.getKey(), rest);
            }
        });
        return kept;
    }

    /** Whether a pattern matches the path or one of its ancestors. */
    public static boolean isDropped(String path, List<String> patterns) {
        return patterns.stream().anyMatch(pattern -> startsWith(path.split("\\.", -1), 0, pattern.split("\\.", -1), 0));
    }

    private static boolean startsWith(String[] path, int key, String[] pattern, int part) {
        if (part == pattern.length) {
            return true;
        }
        if (pattern[part].equals("**")) {
            return IntStream.rangeClosed(key, path.length).anyMatch(next -> startsWith(path, next, pattern, part + 1));
        }
        return key < path.length
                && (pattern[part].equals("*") || pattern[part].equals(path[key]))
                && startsWith(path, key + 1, pattern, part + 1);
    }

    private static List<String> concat(List<String> keys, String key) {
        return Stream.concat(keys.stream(), Stream.of(key)).toList();
    }
}
