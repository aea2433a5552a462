package io.pinotconform.it.paths;

import static io.pinotconform.it.paths.PathModel.at;
import static io.pinotconform.it.paths.PathModel.elements;
import static io.pinotconform.it.paths.PathModel.extreme;
import static io.pinotconform.it.paths.PathModel.inColumn;
import static io.pinotconform.it.paths.PathModel.text;
import static io.pinotconform.it.paths.PathModel.whole;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.it.paths.RandomConditions.Term;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.ArrayUtils;

/** Random queries on one table, each with its rows by the model. */
final class RandomQueries {
    /** {@code isExact} says that only a folder gives this answer. */
    record Query(String sql, List<List<Object>> rows, boolean isOrdered, boolean isExact) {}

    /** An aggregate of some records. */
    private record Total(String sql, Function<List<JsonNode>, Object> model, boolean isExact) {}

    private static final String[] TYPED = {
        "INT", "LONG", "DOUBLE", "FLOAT", "BIG_DECIMAL", "BOOLEAN", "TIMESTAMP", "JSON", "LONG[]"
    };

    private final Random _random;
    private final RandomData _data;
    private final RandomConditions _conditions;
    private final List<JsonNode> _records;

    RandomQueries(Random random, RandomData data, List<JsonNode> records) {
        _random = random;
        _data = data;
        _records = records;
        _conditions = new RandomConditions(random, data, "");
    }

    Query next() {
        Term<Boolean> filter =
                _random.nextInt(4) == 0 ? new Term<>("id >= 0", row -> true) : _conditions.next(_random.nextInt(3));
        String from = " FROM events WHERE " + filter.sql();
        List<JsonNode> rows = _records.stream()
                .filter(row -> Boolean.TRUE.equals(filter.of(row)))
                .toList();
        return switch (_random.nextInt(8)) {
            case 0 -> new Query("SELECT COUNT(*)" + from, List.of(List.of(rows.size())), true, false);
            case 1, 2 -> selection(from, rows);
            case 3 -> sorted(from, rows);
            case 4 -> distinct(from, rows);
            default -> grouped(from, rows);
        };
    }

    private Query selection(String from, List<JsonNode> rows) {
        String path = _data.path(true, "FLOAT", "BIG_DECIMAL", "TIMESTAMP", "JSON", "STRING[]", "LONG[]");
        String type = _data.typeOf(path);
        Term<Boolean> truth = _conditions.next(1);
        return new Query(
                "SELECT id, " + _conditions.name(path) + ", " + truth.sql() + " AS truth" + from
                        + " ORDER BY id LIMIT 1000",
                rows.stream()
                        .map(row -> Arrays.asList(
                                row.get("id").intValue(),
                                type.isEmpty() || type.equals("STRING")
                                        ? text(at(row, path))
                                        : inColumn(at(row, path), type),
                                (Object) truth.of(row)))
                        .toList(),
                true,
                false);
    }

    private Query sorted(String from, List<JsonNode> rows) {
        String path = _data.path(true, ArrayUtils.addAll(TYPED, "STRING", "STRING[]"));
        String direction = _data.pick(List.of("", " DESC", " NULLS FIRST", " DESC NULLS LAST"));
        Comparator<JsonNode> values = direction.contains("DESC") ? PathModel.ORDER.reversed() : PathModel.ORDER;
        Comparator<JsonNode> order = direction.equals(" DESC") || direction.endsWith("FIRST")
                ? Comparator.nullsFirst(values)
                : Comparator.nullsLast(values);
        // The order of two arrays depends on how their numbers are spelt.
        Term<Boolean> isSingle = new Term<>(
                " AND CAST(id AS INT) IN (-1"
                        + rows.stream()
                                .filter(row ->
                                        at(row, path) == null || !at(row, path).isArray())
                                .map(row -> ", " + row.get("id"))
                                .collect(Collectors.joining())
                        + ")",
                row -> at(row, path) == null || !at(row, path).isArray());
        return new Query(
                "SELECT id" + from + isSingle.sql() + " ORDER BY " + _conditions.name(path) + direction
                        + ", id LIMIT 12",
                rows.stream()
                        .filter(isSingle::of)
                        .sorted(Comparator.comparing(row -> at(row, path), order))
                        .limit(12)
                        .map(row -> List.<Object>of(row.get("id").intValue()))
                        .toList(),
                true,
                false);
    }

    private Query distinct(String from, List<JsonNode> rows) {
        Term<List<Object>> key = key();
        return new Query(
                "SELECT DISTINCT " + key.sql() + from + " ORDER BY 1 LIMIT 1000",
                rows.stream()
                        .flatMap(row -> key.of(row).stream())
                        .distinct()
                        .map(Collections::singletonList)
                        .toList(),
                false,
                false);
    }

    private Query grouped(String from, List<JsonNode> rows) {
        List<Term<List<Object>>> keys =
                Stream.generate(this::key).limit(_random.nextInt(3)).toList();
        if (keys.size() == 2
                && keys.get(0).sql().replace("\"", "").equals(keys.get(1).sql().replace("\"", ""))) {
            return grouped(from, rows);
        }
        Map<List<Object>, List<JsonNode>> groups =
                new LinkedHashMap<>(keys.isEmpty() ? Map.of(List.of(), new ArrayList<>()) : Map.of());
        for (JsonNode row : rows) {
            Stream<List<Object>> combinations = Stream.of(List.of());
            for (Term<List<Object>> key : keys) {
                combinations = combinations.flatMap(start ->
                        key.of(row).stream().map(value -> ListUtils.union(start, Collections.singletonList(value))));
            }
            combinations.forEach(key ->
                    groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(row));
        }
        Total first = total();
        Total second = total();
        String path = _data.path(true);
        Term<Boolean> counted = _conditions.next(0);
        boolean hasHaving = !keys.isEmpty() && _random.nextInt(3) == 0;
        groups.values()
                .removeIf(group -> hasHaving
                        && values(
                                                group.stream()
                                                        .filter(row -> Boolean.TRUE.equals(counted.of(row)))
                                                        .toList(),
                                                path)
                                        .size()
                                < 1);
        String sql = "SELECT " + keys.stream().map(key -> key.sql() + ", ").collect(Collectors.joining()) + first.sql
                + " AS first_total, " + second.sql + " AS second_total" + from
                + (keys.isEmpty()
                        ? ""
                        : keys.size() == 1 ? " GROUP BY " + keys.get(0).sql() : " GROUP BY 1, 2")
                + (hasHaving
                        ? " HAVING COUNT(" + _conditions.name(path) + ") FILTER (WHERE " + counted.sql() + ") >= 1"
                        : "")
                + " LIMIT 10000";
        return new Query(
                sql,
                groups.entrySet().stream()
                        .map(group -> ListUtils.union(
                                group.getKey(),
                                Arrays.asList(
                                        first.model.apply(group.getValue()), second.model.apply(group.getValue()))))
                        .toList(),
                false,
                first.isExact || second.isExact);
    }

    /** A row is in the group of each of its keys. */
    private Term<List<Object>> key() {
        int kind = _random.nextInt(6);
        String path = kind < 3
                ? _data.path(true, "FLOAT", "BIG_DECIMAL", "TIMESTAMP", "JSON", "LONG[]")
                : kind == 3 ? _data.path(true) : _data.path(true, RandomConditions.NO_NUMBERS);
        String type = _data.typeOf(path);
        String name = _conditions.name(path);
        if (kind < 3 && List.of(TYPED).contains(type)) {
            return new Term<>(name, row -> Collections.singletonList(inColumn(at(row, path), type)));
        }
        if (kind == 5) {
            Term<Boolean> truth = _conditions.next(0);
            return new Term<>("(" + truth.sql() + ")", row -> Collections.singletonList(truth.of(row)));
        }
        Function<JsonNode, Object> value = kind < 3
                ? PathModel::text
                : kind == 3 ? each -> text(each).length() : each -> whole(each, Integer.SIZE);
        return new Term<>(
                kind < 3 ? name : kind == 3 ? "LENGTH(" + name + ")" : "CAST(" + name + " AS INT)",
                row -> elements(at(row, path)).isEmpty()
                        ? Collections.singletonList(null)
                        : elements(at(row, path)).stream().map(value).toList());
    }

    private Total total() {
        int kind = _random.nextInt(8);
        String path = kind < 3 ? _data.path(true) : _data.path(true, RandomConditions.NO_NUMBERS);
        String name = _conditions.name(path);
        Total total = switch (kind) {
            case 0 -> new Total("COUNT(*)", List::size, false);
            case 1 ->
                new Total("COUNT(" + name + ")", rows -> values(rows, path).size(), false);
            case 2 ->
                new Total(
                        "COUNT(DISTINCT " + name + ")",
                        rows -> values(rows, path).stream()
                                .map(PathModel::text)
                                .distinct()
                                .count(),
                        false);
            case 3 ->
                new Total(
                        "SUM(" + name + ")",
                        rows -> numbers(rows, path).findAny().isEmpty()
                                ? null
                                : (Object) numbers(rows, path).sum(),
                        false);
            case 4 ->
                new Total(
                        "AVG(" + name + " * 2)",
                        rows -> numbers(rows, path).findAny().isEmpty()
                                ? null
                                : (Object) (2 * numbers(rows, path).average().orElseThrow()),
                        false);
            default ->
                new Total(
                        (kind == 5 ? "MIN(" : "MAX(") + name + ")",
                        rows -> extreme(values(rows, path), kind != 5),
                        !_data.typeOf(path).isEmpty());
        };
        if (kind >= 5 && _data.typeOf(path).startsWith("STRING")) {
            // It gives a time as the string that spells it.
            return total();
        }
        Term<Boolean> filter = _random.nextInt(5) == 0 ? _conditions.next(0) : null;
        return filter == null
                ? total
                : new Total(
                        total.sql + " FILTER (WHERE " + filter.sql() + ")",
                        rows -> total.model.apply(rows.stream()
                                .filter(row -> Boolean.TRUE.equals(filter.of(row)))
                                .toList()),
                        total.isExact);
    }

    private static List<JsonNode> values(List<JsonNode> rows, String path) {
        return rows.stream().flatMap(row -> elements(at(row, path)).stream()).toList();
    }

    private static DoubleStream numbers(List<JsonNode> rows, String path) {
        return values(rows, path).stream()
                .map(PathModel::number)
                .filter(Objects::nonNull)
                .mapToDouble(BigDecimal::doubleValue);
    }
}
