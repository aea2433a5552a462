package io.pinotconform.it.paths;

import static io.pinotconform.it.paths.PathModel.and;
import static io.pinotconform.it.paths.PathModel.any;
import static io.pinotconform.it.paths.PathModel.at;
import static io.pinotconform.it.paths.PathModel.not;
import static io.pinotconform.it.paths.PathModel.number;
import static io.pinotconform.it.paths.PathModel.or;
import static io.pinotconform.it.paths.PathModel.text;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Random conditions on paths, each with its truth by the model. */
final class RandomConditions {
    /** SQL, and what it gives for a record. */
    record Term<T>(String sql, Function<JsonNode, @Nullable T> model) {
        @Nullable
        T of(JsonNode record) {
            return model.apply(record);
        }
    }

    /** A literal, and how it has a value read. */
    private record Literal(String sql, Object value, Function<JsonNode, @Nullable Object> reading) {
        @Nullable
        Boolean test(JsonNode element, String operator) {
            return holds(reading.apply(element), operator, value);
        }
    }

    static final List<String> OPERATORS = List.of("=", "=", "=", "<>", "<", "<=", ">", ">=");

    private final Random _random;
    private final RandomData _data;

    RandomConditions(Random random, RandomData data) {
        _random = random;
        _data = data;
    }

    static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    String name(String path) {
        if (path.contains("\n")) {
            return "U&\"" + path.replace("\"", "\"\"").replace("\\", "\\\\").replace("\n", "\\000A") + '"';
        }
        return path.matches("[a-z](\\.[a-z])*") && !path.contains("c") && _random.nextBoolean()
                ? path
                : '"' + path.replace("\"", "\"\"") + '"';
    }

    static @Nullable Boolean holds(@Nullable Object left, String operator, @Nullable Object right) {
        if (left == null || right == null) {
            return null;
        }
        int order = PathModel.compare(left, right);
        return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
    }

    /** With {@code onValues}, also comparisons that need null handling. */
    Term<Boolean> next(int depth, boolean onValues) {
        int kind = _random.nextInt(depth == 0 ? 3 : 7);
        if (kind < 3) {
            return kind == 0 && onValues ? onValues() : withLiterals(_data.pick(_data.paths()));
        }
        Term<Boolean> left = next(depth - 1, onValues);
        Term<Boolean> right = next(depth - 1, onValues);
        return switch (kind) {
            case 3 -> negated(left);
            case 4 -> new Term<>("(" + left.sql + " AND " + right.sql + ")", row -> and(left.of(row), right.of(row)));
            default -> new Term<>("(" + left.sql + " OR " + right.sql + ")", row -> or(left.of(row), right.of(row)));
        };
    }

    static Term<Boolean> negated(Term<Boolean> condition) {
        return new Term<>("(NOT (" + condition.sql + "))", row -> not(condition.of(row)));
    }

    Term<Boolean> withLiterals(String path) {
        String name = name(path);
        int type = _random.nextInt(5);
        Literal first = literal(type);
        Literal second = literal(type);
        String list = " (" + first.sql + ", " + second.sql + ")";
        Function<JsonNode, @Nullable Boolean> isIn = each -> or(first.test(each, "="), second.test(each, "="));
        String operator = _data.pick(OPERATORS);
        return switch (_random.nextInt(12)) {
            case 0 -> new Term<>(name + " IS NULL", row -> at(row, path) == null);
            case 1 -> new Term<>(name + " IS NOT NULL", row -> at(row, path) != null);
            case 2, 3 -> onElements(path, name + " IN" + list, isIn);
            case 4 -> onElements(path, name + " NOT IN" + list, each -> not(isIn.apply(each)));
            case 5 ->
                onElements(
                        path,
                        name + " BETWEEN " + first.sql + " AND " + second.sql,
                        each -> and(first.test(each, ">="), second.test(each, "<=")));
            case 6 -> {
                String start = _data.pick(List.of("x", "5", "it'", "9"));
                yield onElements(
                        path,
                        name + " LIKE " + quote(start + "%"),
                        each -> String.valueOf(text(each)).startsWith(start));
            }
            case 7 ->
                onElements(
                        path,
                        first.sql + " " + operator + " " + name,
                        each -> holds(first.value, operator, first.reading.apply(each)));
            default -> onElements(path, name + " " + operator + " " + first.sql, each -> first.test(each, operator));
        };
    }

    private static Term<Boolean> onElements(String path, String sql, Function<JsonNode, @Nullable Boolean> test) {
        return new Term<>(sql, row -> any(at(row, path), test));
    }

    private Literal literal(int type) {
        if (type == 0) {
            boolean flag = _random.nextBoolean();
            return new Literal(Boolean.toString(flag), flag, PathModel::flag);
        }
        if (type < 3) {
            String text = _data.pick(RandomData.TEXTS);
            return new Literal(quote(text), text, PathModel::text);
        }
        String number = _data.pick(RandomData.NUMBERS);
        return new Literal(number, new BigDecimal(number), PathModel::number);
    }

    private Term<Boolean> onValues() {
        String path = _data.pick(_data.paths());
        String operator = _data.pick(OPERATORS);
        BigDecimal limit = new BigDecimal(_data.pick(List.of("0", "5", "6", "2.5", "3000000000")));
        String compared = " " + operator + " " + limit;
        int kind = _random.nextInt(4);
        if (kind == 0) {
            int bits = _data.pick(List.of(Integer.SIZE, Long.SIZE));
            return new Term<>(
                    "CAST(" + name(path) + (bits == Long.SIZE ? " AS BIGINT)" : " AS INT)") + compared,
                    row -> holds(PathModel.whole(at(row, path), bits), operator, limit));
        }
        if (kind == 1) {
            String other = _data.pick(_data.paths());
            return new Term<>(name(path) + " - " + name(other) + compared, row -> {
                BigDecimal left = number(at(row, path));
                BigDecimal right = number(at(row, other));
                return left == null || right == null ? null : holds(left.subtract(right), operator, limit);
            });
        }
        if (kind == 2) {
            return new Term<>(
                    name(path) + " " + operator + " id",
                    row -> holds(number(at(row, path)), operator, number(row.get("id"))));
        }
        String left = _data.pick(_data.leaves());
        String right = _data.pick(_data.leaves());
        return new Term<>(name(left) + " " + operator + " " + name(right), row -> {
            Boolean asNumbers = holds(number(at(row, left)), operator, number(at(row, right)));
            return asNumbers != null ? asNumbers : holds(text(at(row, left)), operator, text(at(row, right)));
        });
    }
}
