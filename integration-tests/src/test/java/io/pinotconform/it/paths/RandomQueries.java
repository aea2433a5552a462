package io.pinotconform.it.paths;

import static io.pinotconform.it.paths.PathModel.at;
import static io.pinotconform.it.paths.PathModel.number;
import static io.pinotconform.it.paths.PathModel.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.it.paths.RandomConditions.Term;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** Random queries, each with the model's answer. */
final class RandomQueries {
    record Query(String sql, List<List<Object>> answer, boolean isOrdered) {}

    private record Aggregate(String sql, Function<List<JsonNode>, @Nullable Object> model) {}

    private static final String LIMIT = " LIMIT 1000";

    private final Random _random;
    private final RandomData _data;
    private final RandomConditions _conditions;
    private final List<JsonNode> _records;

    /** The records are {@link PathModel#nested}. */
    RandomQueries(Random random, RandomData data, List<JsonNode> records) {
        _random = random;
        _data = data;
        _conditions = new RandomConditions(random, data);
        _records = records;
    }

    Query next() {
        int kind = _random.nextInt(10);
        Term<Boolean> filter = kind < 5 || _random.nextBoolean()
                ? _conditions.next(_random.nextInt(3), kind > 2)
                : new Term<>("id >= 0", row -> true);
        String from = " FROM events WHERE " + filter.sql();
        List<JsonNode> rows = passing(_records, filter);
        Term<Object> id = new Term<>("id", row -> number(row.get("id")));
        return switch (kind) {
            case 0 -> select("SET enableNullHandling = false; SELECT ", List.of(id), from, rows);
            case 1, 2, 3 -> select("SELECT ", List.of(id), from, rows);
            case 4 -> select("SELECT ", List.of(id, anyValue(), anyValue(), value()), from, rows);
            case 5 -> select("SELECT DISTINCT ", List.of(key(), key()), from, rows);
            case 6 -> ordered(from, rows);
            case 7 -> totals(from, rows);
            default -> grouped(from, rows);
        };
    }

    private static List<JsonNode> passing(List<JsonNode> rows, Term<Boolean> filter) {
        return rows.stream().filter(row -> Boolean.TRUE.equals(filter.of(row))).toList();
    }

    private static Query select(String start, List<Term<Object>> items, String from, List<JsonNode> rows) {
        return new Query(
                start + items.stream().map(Term::sql).collect(Collectors.joining(", ")) + from + LIMIT,
                rows.stream()
                        .map(row -> items.stream().map(item -> item.of(row)).toList())
                        .distinct()
                        .toList(),
                false);
    }

    private Query ordered(String from, List<JsonNode> rows) {
        Term<Object> key = key();
        boolean descends = _random.nextBoolean();
        Comparator<Object> ascending = Comparator.nullsLast(PathModel::compare);
        Comparator<JsonNode> order = Comparator.comparing(key::of, descends ? ascending.reversed() : ascending);
        return new Query(
                "SELECT id" + from + " ORDER BY " + key.sql() + (descends ? " DESC" : "") + ", id LIMIT 15",
                rows.stream()
                        .sorted(order)
                        .limit(15)
                        .map(row -> Arrays.<Object>asList(number(row.get("id"))))
                        .toList(),
                true);
    }

    private Query totals(String from, List<JsonNode> rows) {
        Aggregate first = aggregate();
        Aggregate second = aggregate();
        return new Query(
                "SELECT " + first.sql + ", " + second.sql + from,
                List.of(Arrays.asList(first.model.apply(rows), second.model.apply(rows))),
                true);
    }

    private Query grouped(String from, List<JsonNode> rows) {
        String path = _data.pick(_data.leaves());
        boolean isByPath = _random.nextBoolean();
        Term<Object> key = isByPath ? string(path) : key();
        Term<Object> shown = isByPath && _random.nextBoolean() ? typed(path) : key;
        Aggregate aggregate = aggregate();
        Aggregate tested = aggregate();
        String operator = _data.pick(List.of("<", ">="));
        boolean isNegated = _random.nextBoolean();
        Term<Boolean> onKey = isByPath && _random.nextBoolean() ? _conditions.withLiterals(path) : null;
        String having = onKey == null ? tested.sql + " " + operator + " 3" : onKey.sql();

        Map<@Nullable Object, List<JsonNode>> groups = new LinkedHashMap<>();
        rows.forEach(row ->
                groups.computeIfAbsent(key.of(row), each -> new ArrayList<>()).add(row));
        List<List<Object>> answer = new ArrayList<>();
        groups.forEach((value, group) -> {
            JsonNode row = isByPath ? holding(path, (String) value) : group.get(0);
            Object total = tested.model.apply(group);
            Boolean truth = onKey == null
                    ? RandomConditions.holds(
                            total == null ? null : new BigDecimal(total.toString()), operator, BigDecimal.valueOf(3))
                    : onKey.of(row);
            if (Objects.equals(truth, !isNegated)) {
                answer.add(
                        Arrays.asList(shown.of(row), BigDecimal.valueOf(group.size()), aggregate.model.apply(group)));
            }
        });
        return new Query(
                "SELECT " + shown.sql() + ", COUNT(*), " + aggregate.sql + from + " GROUP BY " + key.sql() + " HAVING "
                        + (isNegated ? "NOT (" + having + ")" : having) + LIMIT,
                answer,
                false);
    }

    /** A group's key is a string, whatever its rows held. */
    private static JsonNode holding(String path, @Nullable String key) {
        ObjectNode record = JsonUtils.newObjectNode().put(path, key);
        return PathModel.nested(record);
    }

    private Aggregate aggregate() {
        String path = _data.pick(_data.leaves());
        String name = _conditions.name(path);
        String function = _data.pick(List.of("COUNT", "DISTINCTCOUNT", "SUM", "AVG", "MIN", "MAX"));
        return new Aggregate(function + "(" + name + ")", rows -> {
            List<JsonNode> values = rows.stream()
                    .map(row -> at(row, path))
                    .filter(Objects::nonNull)
                    .toList();
            DoubleSummaryStatistics numbers = values.stream()
                    .map(PathModel::number)
                    .filter(Objects::nonNull)
                    .mapToDouble(BigDecimal::doubleValue)
                    .summaryStatistics();
            if (function.endsWith("COUNT")) {
                Stream<String> texts = values.stream().map(PathModel::text);
                return BigDecimal.valueOf((function.equals("COUNT") ? texts : texts.distinct()).count());
            }
            return numbers.getCount() == 0
                    ? null
                    : switch (function) {
                        case "SUM" -> numbers.getSum();
                        case "AVG" -> numbers.getAverage();
                        case "MIN" -> numbers.getMin();
                        default -> numbers.getMax();
                    };
        });
    }

    private Term<Object> anyValue() {
        if (!_data.longColumns().isEmpty() && _random.nextBoolean()) {
            String path = _data.pick(_data.longColumns());
            return new Term<>(_conditions.name(path), row -> {
                BigDecimal whole = PathModel.whole(at(row, path), Long.SIZE);
                return whole != null && whole.compareTo(number(at(row, path))) == 0 ? whole : null;
            });
        }
        return string(_data.pick(_data.paths()));
    }

    private Term<Object> value() {
        String path = _data.pick(_data.paths());
        return _random.nextBoolean()
                ? key()
                : new Term<>(_conditions.name(path) + " * 2", row -> {
                    BigDecimal number = number(at(row, path));
                    return number == null ? null : number.doubleValue() * 2;
                });
    }

    /** A value by which rows can be grouped and ordered. */
    private Term<Object> key() {
        Term<Boolean> condition = _conditions.next(1, true);
        Term<Object> string = string(_data.pick(_data.leaves()));
        String otherwise = _data.pick(RandomData.TEXTS);
        return switch (_random.nextInt(5)) {
            case 0 -> typed(_data.pick(_data.paths()));
            case 1 ->
                new Term<>(
                        "CASE WHEN " + condition.sql() + " THEN " + string.sql() + " ELSE "
                                + RandomConditions.quote(otherwise) + " END",
                        row -> Boolean.TRUE.equals(condition.of(row)) ? string.of(row) : otherwise);
            case 2 -> new Term<>("(" + condition.sql() + ")", condition::of);
            default -> string;
        };
    }

    private Term<Object> string(String path) {
        return new Term<>(_conditions.name(path), row -> text(at(row, path)));
    }

    private Term<Object> typed(String path) {
        String cast = "CAST(" + _conditions.name(path) + " AS ";
        return switch (_random.nextInt(3)) {
            case 0 -> new Term<>(cast + "INT)", row -> PathModel.whole(at(row, path), Integer.SIZE));
            case 1 -> new Term<>(cast + "LONG)", row -> PathModel.whole(at(row, path), Long.SIZE));
            default -> new Term<>(cast + "BOOLEAN)", row -> PathModel.flag(at(row, path)));
        };
    }
}
