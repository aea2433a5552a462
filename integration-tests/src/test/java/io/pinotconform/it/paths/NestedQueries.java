package io.pinotconform.it.paths;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Json;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random records of a few paths, and random nested queries on them, each with its rows by the model. */
final class NestedQueries {
    private static final List<String> PATHS = List.of("a", "b.c", "b.d");
    private static final List<String> VALUES =
            List.of("1", "1", "2", "2.5", "9", "10", "'10'", "'x'", "'y'", "null", "9007199254740993");

    /** Each gives all the rows of the table under the name {@code v}. */
    private static final List<String> SOURCES = List.of(
            "events AS v",
            "(SELECT * FROM events) AS v",
            "(SELECT * FROM (SELECT e.* FROM events e WHERE id >= 0) AS w) AS v",
            "(SELECT * FROM events WHERE id < 7 UNION ALL SELECT * FROM events WHERE id >= 7) AS v",
            "ids JOIN events v ON v.id = ids.n",
            "(SELECT * FROM events WHERE id IN (SELECT n FROM ids)) AS v",
            "(SELECT id, a, b.c AS \"b.c\", \"b.d\" FROM events) AS v",
            "(SELECT * FROM events ORDER BY id LIMIT 99) AS v",
            "ids LEFT JOIN events v ON v.id = ids.n",
            "named AS v");

    private final Random _random;
    private final List<JsonNode> _records;

    NestedQueries(Random random) {
        _random = random;
        _records = IntStream.range(0, 14)
                .mapToObj(id -> Json.of(
                        "{'id':%d,'a':%s,'b':{'c':%s,'d':%s}}".formatted(id, pick(VALUES), pick(VALUES), pick(VALUES))))
                .toList();
    }

    private String pick(List<String> choices) {
        return choices.get(_random.nextInt(choices.size()));
    }

    List<String> records() {
        return _records.stream().map(Json::write).toList();
    }

    JsonNode definition() {
        ObjectNode definition = (ObjectNode) Json.of("{'columns':{'id':'INT'}}");
        PATHS.stream()
                .filter(path -> _random.nextBoolean())
                .forEach(path ->
                        definition.withObject("/columns").put(path, pick(List.of("INT", "LONG", "DOUBLE", "STRING"))));
        return definition;
    }

    private static BigDecimal number(JsonNode row, String path) {
        return PathModel.at(row, path) == null ? null : PathModel.number(PathModel.at(row, path));
    }

    private static String text(JsonNode row, String path) {
        return PathModel.at(row, path) == null ? null : PathModel.text(PathModel.at(row, path));
    }

    private Stream<JsonNode> above(String path, int bound) {
        return _records.stream()
                .filter(row -> number(row, path) != null && number(row, path).doubleValue() > bound);
    }

    private static List<List<Object>> ids(Stream<JsonNode> rows) {
        return rows.map(row -> List.<Object>of(row.get("id").intValue())).toList();
    }

    RandomQueries.Query next() {
        String from = " FROM " + pick(SOURCES);
        String first = pick(PATHS);
        String second = pick(PATHS);
        String name = (_random.nextBoolean() ? "v." : "") + '"' + first + '"';
        String other = '"' + second + '"';
        int bound = _random.nextInt(10);
        Predicate<JsonNode> hasFirst = row -> text(row, first) != null;
        return switch (_random.nextInt(8)) {
            case 0 -> query("SELECT v.id" + from + " WHERE " + name + " > " + bound, ids(above(first, bound)));
            case 1 ->
                query(
                        "SELECT v.id" + from + " WHERE NOT (" + name + " = 'x' OR " + other + " IS NULL)",
                        ids(_records.stream()
                                .filter(hasFirst)
                                .filter(row -> !text(row, first).equals("x") && text(row, second) != null)));
            case 2 ->
                query(
                        "SELECT CAST(" + name + " AS VARCHAR) AS k, COUNT(" + other + ") AS n" + from + " WHERE " + name
                                + " IS NOT NULL GROUP BY 1",
                        _records.stream()
                                .filter(hasFirst)
                                .collect(Collectors.groupingBy(
                                        row -> text(row, first),
                                        Collectors.summingInt(row -> text(row, second) == null ? 0 : 1)))
                                .entrySet()
                                .stream()
                                .map(group -> List.<Object>of(group.getKey(), group.getValue()))
                                .toList());
            case 3 ->
                query(
                        "SELECT v.id, r.id AS partner" + from + " JOIN events r ON v.\"" + first + "\" = r." + other
                                + " WHERE r." + other + " > " + bound,
                        above(second, bound)
                                .flatMap(right -> above(first, bound)
                                        .filter(left -> number(left, first).equals(number(right, second)))
                                        .map(left -> List.<Object>of(
                                                left.get("id").intValue(),
                                                right.get("id").intValue())))
                                .toList());
            case 4 ->
                query(
                        "SELECT v.id" + from + " WHERE " + name + " IN (SELECT s." + other + " FROM events s WHERE s."
                                + other + " > " + bound + ")",
                        ids(above(first, bound)
                                .filter(row -> above(second, bound)
                                        .anyMatch(inner -> number(inner, second).equals(number(row, first))))));
            case 5 ->
                query(
                        "SELECT v.id, RANK() OVER (ORDER BY CAST(" + name + " AS DOUBLE) DESC) AS place" + from
                                + " WHERE " + name + " > " + bound,
                        above(first, bound)
                                .map(row -> List.<Object>of(
                                        row.get("id").intValue(),
                                        1
                                                + above(first, bound)
                                                        .filter(more -> number(more, first)
                                                                        .compareTo(number(row, first))
                                                                > 0)
                                                        .count()))
                                .toList());
            case 6 ->
                query(
                        "SELECT * FROM (SELECT v.id" + from + " WHERE " + name + " > " + bound
                                + ") UNION SELECT id FROM events WHERE " + other + " > 5 ORDER BY 1",
                        ids(Stream.concat(above(first, bound), above(second, 5)).distinct()));
            default ->
                query(
                        "SELECT SUM(" + name + ") AS total, COUNT(*) AS n" + from + " WHERE " + other + " > " + bound,
                        List.of(Arrays.asList(
                                above(second, bound)
                                        .map(row -> number(row, first))
                                        .filter(Objects::nonNull)
                                        .reduce(BigDecimal::add)
                                        .orElse(null),
                                above(second, bound).count())));
        };
    }

    private static RandomQueries.Query query(String sql, List<List<Object>> rows) {
        return new RandomQueries.Query(
                "SET useMultistageEngine = true; "
                        + (sql.contains("named") ? "WITH named AS (SELECT * FROM events) " : "") + sql + " LIMIT 1000",
                rows,
                false,
                false);
    }
}
