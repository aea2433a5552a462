package io.pinotconform.cli.example;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.pinotconform.config.internal.Jackson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides whether a restored record equals its original less the dropped paths. Key order, white space, the spelling of
 * a number, and whether a column's path is dotted or nested do not count. It shares no code with the engine, on
 * purpose: it is the check on it.
 */
public final class RecordComparison {

    private final Set<List<String>> _columnPaths;
    private final List<List<String>> _dropPatterns;

    /** Only the {@code columnPaths} may change between dotted and nested. With none, the two trees must be equal. */
    public RecordComparison(Collection<String> columnPaths, Collection<String> dropPatterns) {
        _columnPaths = Set.copyOf(
                columnPaths.stream().map(path -> extend(List.of(), path)).toList());
        _dropPatterns =
                dropPatterns.stream().map(path -> extend(List.of(), path)).toList();
    }

    public boolean matches(String original, String restored) throws IOException {
        JsonNode expected = Jackson.TREES.readTree(original);
        drop(expected, List.of());
        return normalise(expected).equals(normalise(Jackson.TREES.readTree(restored)));
    }

    private void drop(JsonNode node, List<String> path) {
        if (node instanceof ObjectNode object) {
            object.properties().removeIf(member -> {
                List<String> inner = extend(path, member.getKey());
                if (_dropPatterns.stream().anyMatch(pattern -> covers(pattern, inner))) {
                    return true;
                }
                boolean filled = isFilledObject(member.getValue());
                drop(member.getValue(), inner);
                return filled && member.getValue().isEmpty();
            });
        } else {
            node.forEach(element -> drop(element, path));
        }
    }

    /** Whether the pattern matches the path or one of its ancestors. */
    private static boolean covers(List<String> pattern, List<String> path) {
        if (pattern.isEmpty()) {
            return true;
        }
        String first = pattern.get(0);
        if (first.equals("**")) {
            return covers(rest(pattern), path) || (!path.isEmpty() && covers(pattern, rest(path)));
        }
        return !path.isEmpty() && (first.equals("*") || first.equals(path.get(0))) && covers(rest(pattern), rest(path));
    }

    /** The values at the columns' paths, however spelt, and the rest of the record as it is written. */
    private List<Object> normalise(JsonNode record) {
        Multiset<List<Object>> columns = HashMultiset.create();
        takeColumns(record, List.of(), columns);
        return List.of(columns, value(record));
    }

    private void takeColumns(JsonNode node, List<String> path, Multiset<List<Object>> columns) {
        if (node instanceof ObjectNode object) {
            object.properties().removeIf(member -> {
                List<String> inner = extend(path, member.getKey());
                boolean filled = isFilledObject(member.getValue());
                takeColumns(member.getValue(), inner, columns);
                if (filled && member.getValue().isEmpty()) {
                    return true;
                }
                return _columnPaths.contains(inner) && columns.add(List.of(inner, value(member.getValue())));
            });
        }
    }

    private static Object value(JsonNode node) {
        if (node.isObject()) {
            Map<String, Object> members = new HashMap<>();
            node.properties().forEach(member -> members.put(member.getKey(), value(member.getValue())));
            return members;
        }
        if (node.isArray()) {
            return node.valueStream().map(RecordComparison::value).toList();
        }
        return node.isNumber() ? node.decimalValue().stripTrailingZeros() : node;
    }

    private static boolean isFilledObject(JsonNode node) {
        return node.isObject() && !node.isEmpty();
    }

    private static List<String> extend(List<String> path, String key) {
        List<String> longer = new ArrayList<>(path);
        longer.addAll(List.of(key.split("\\.", -1)));
        return longer;
    }

    private static List<String> rest(List<String> list) {
        return list.subList(1, list.size());
    }
}
