package io.pinotconform.it.paths;

import static io.pinotconform.it.paths.PathModel.and;
import static io.pinotconform.it.paths.PathModel.any;
import static io.pinotconform.it.paths.PathModel.at;
import static io.pinotconform.it.paths.PathModel.elements;
import static io.pinotconform.it.paths.PathModel.flag;
import static io.pinotconform.it.paths.PathModel.holds;
import static io.pinotconform.it.paths.PathModel.iso;
import static io.pinotconform.it.paths.PathModel.not;
import static io.pinotconform.it.paths.PathModel.number;
import static io.pinotconform.it.paths.PathModel.or;
import static io.pinotconform.it.paths.PathModel.text;
import static io.pinotconform.it.paths.PathModel.time;
import static io.pinotconform.it.paths.PathModel.whole;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.pinotconform.testing.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** Random conditions on paths, each with its truth by the model. */
final class RandomConditions {
    /** SQL, and what it gives for a record. */
    record Term<T>(String sql, Function<JsonNode, T> model) {
        T of(JsonNode record) {
            return model.apply(record);
        }
    }

    /** A literal, and whether an element stands to it as an operator says. */
    private record Literal(String sql, BiFunction<JsonNode, String, Boolean> test) {}

    static final List<String> OPERATORS = List.of("=", "=", "=", "<>", "<", "<=", ">", ">=");

    /** A column of one of these types says that its numbers are times or truths. */
    static final String[] NO_NUMBERS = {"TIMESTAMP", "BOOLEAN"};

    private final Random _random;
    private final RandomData _data;
    private final String _qualifier;

    /** The qualifier stands before each name. */
    RandomConditions(Random random, RandomData data, String qualifier) {
        _random = random;
        _data = data;
        _qualifier = qualifier;
    }

    static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    String name(String path) {
        if (path.contains("\n")) {
            return _qualifier + "U&\""
                    + path.replace("\"", "\"\"").replace("\\", "\\\\").replace("\n", "\\000A") + '"';
        }
        return _qualifier
                + (path.matches("[a-z](\\.[a-z])*") && !path.contains("c") && _random.nextBoolean()
                        ? path
                        : '"' + path.replace("\"", "\"\"") + '"');
    }

    Term<Boolean> next(int depth) {
        int kind = _random.nextInt(depth == 0 ? 4 : 8);
        if (kind < 4) {
            return kind == 0 ? onValues() : withLiterals();
        }
        Term<Boolean> left = next(depth - 1);
        Term<Boolean> right = next(depth - 1);
        return switch (kind) {
            case 4 -> negated(left);
            case 5 -> new Term<>("(" + left.sql + " AND " + right.sql + ")", row -> and(left.of(row), right.of(row)));
            default -> new Term<>("(" + left.sql + " OR " + right.sql + ")", row -> or(left.of(row), right.of(row)));
        };
    }

    static Term<Boolean> negated(Term<Boolean> condition) {
        return new Term<>("(NOT (" + condition.sql + "))", row -> not(condition.of(row)));
    }

    private Term<Boolean> withLiterals() {
        int type = _random.nextInt(6);
        String path = type == 0 || type == 5
                ? _data.path(false, type == 0 ? "TIMESTAMP" : "BOOLEAN")
                : _data.path(false, NO_NUMBERS);
        String name = name(path);
        Literal first = literal(type);
        Literal second = literal(type);
        String list = " (" + first.sql + ", " + second.sql + ")";
        Function<JsonNode, Boolean> isIn = each -> or(first.test.apply(each, "="), second.test.apply(each, "="));
        String operator = _data.pick(OPERATORS);
        return switch (_random.nextInt(13)) {
            case 0 -> new Term<>(name + " IS NULL", row -> at(row, path) == null);
            case 1 -> new Term<>(name + " IS NOT NULL", row -> at(row, path) != null);
            case 2, 3 -> onElements(path, name + " IN" + list, isIn);
            case 4 -> new Term<>(name + " NOT IN" + list, row -> not(any(at(row, path), isIn)));
            case 5 ->
                onElements(
                        path,
                        name + " BETWEEN " + first.sql + " AND " + second.sql,
                        each -> and(first.test.apply(each, ">="), second.test.apply(each, "<=")));
            case 6, 7 -> like(_data.path(true));
            case 8 ->
                compared(
                        path,
                        first.sql + " "
                                + (operator.equals("<>") ? operator : StringUtils.replaceChars(operator, "<>", "><"))
                                + " " + name,
                        operator,
                        first.test);
            default -> compared(path, name + " " + operator + " " + first.sql, operator, first.test);
        };
    }

    private Term<Boolean> like(String path) {
        String pattern = _data.pick(List.of("x%", "5%", "%ul%", "a_b", "a%b", "x", "%5", "2024%"));
        Term<Boolean> like = onElements(
                path,
                name(path) + " LIKE " + quote(pattern),
                each -> text(each).matches("(?is)" + pattern.replace("%", ".*").replace('_', '.')));
        return _random.nextBoolean()
                ? like
                : new Term<>(like.sql.replace(" LIKE ", " NOT LIKE "), row -> not(like.of(row)));
    }

    /** As on a multi-value column, {@code <>} says that no element is equal. */
    private static Term<Boolean> compared(
            String path, String sql, String operator, BiFunction<JsonNode, String, Boolean> test) {
        return new Term<>(
                sql,
                row -> operator.equals("<>")
                        ? not(any(at(row, path), each -> test.apply(each, "=")))
                        : any(at(row, path), each -> test.apply(each, operator)));
    }

    private static Term<Boolean> onElements(String path, String sql, Function<JsonNode, Boolean> test) {
        return new Term<>(sql, row -> any(at(row, path), test));
    }

    private Literal literal(int type) {
        if (type == 0) {
            boolean flag = _random.nextBoolean();
            return new Literal(Boolean.toString(flag), (value, operator) -> holds(flag(value), operator, flag));
        }
        if (type == 5) {
            String sql = _data.pick(List.of(
                    "'2024-03-01T15:00:00Z'",
                    "'2024-03-01T16:30:00+02:00'",
                    "TIMESTAMP '2024-03-01 14:00:00'",
                    "'2024-03-01'",
                    "fromDateTime('2024-03-02', 'yyyy-MM-dd')"));
            BigDecimal time = time(new TextNode(sql.split("'")[1]));
            return new Literal(sql, (value, operator) -> holds(time(value), operator, time));
        }
        JsonNode literal =
                type < 3 ? new TextNode(_data.pick(RandomData.TEXTS)) : Json.of(_data.pick(RandomData.NUMBERS));
        return new Literal(type < 3 ? quote(text(literal)) : text(literal), (value, operator) -> {
            boolean isNumber =
                    number(literal) != null && (literal.isNumber() || value.isNumber() || !operator.equals("="));
            if (iso(literal) != null || (isNumber && iso(value) != null)) {
                return holds(time(value), operator, time(literal));
            }
            return isNumber
                    ? holds(number(value), operator, number(literal))
                    : holds(text(value), operator, text(literal));
        });
    }

    private Term<Boolean> onValues() {
        String path = _data.path(true, NO_NUMBERS);
        String operator = _data.pick(OPERATORS.subList(4, 8));
        BigDecimal limit = new BigDecimal(_data.pick(List.of("0", "5", "6", "2.5", "3000000000", "9007199254740992")));
        String compared = " " + operator + " " + limit;
        return switch (_random.nextInt(5)) {
            case 0 ->
                throughFunction(
                        path,
                        "CAST(" + name(path) + " AS BIGINT)" + compared,
                        each -> holds(whole(each, Long.SIZE), operator, limit));
            case 1 ->
                throughFunction(
                        path,
                        "UPPER(" + name(path) + ") = 'X'",
                        each -> text(each).equalsIgnoreCase("x"));
            case 2 ->
                new Term<>(
                        "COALESCE(" + name(path) + ", 6)" + compared,
                        row -> (elements(at(row, path)).isEmpty()
                                        ? List.<JsonNode>of(IntNode.valueOf(6))
                                        : elements(at(row, path)))
                                .stream()
                                        .anyMatch(each -> holds(
                                                Objects.requireNonNullElse(number(each), BigDecimal.valueOf(6)),
                                                operator,
                                                limit)));
            case 3 -> {
                String time = _data.path(true, "BOOLEAN");
                yield throughFunction(
                        time,
                        "toEpochDays(" + name(time) + ") = 19783",
                        each -> time(each) == null ? null : time(each).longValue() / 86_400_000 == 19_783);
            }
            default ->
                new Term<>(
                        name(path) + " " + operator + " " + _qualifier + "id",
                        row -> any(
                                at(row, path),
                                each -> holds(
                                        iso(each) == null ? number(each) : time(each),
                                        operator,
                                        number(row.get("id")))));
        };
    }

    /** The elements for which a function gives NULL are left out. */
    private static Term<Boolean> throughFunction(String path, String sql, Function<JsonNode, Boolean> test) {
        return new Term<>(
                sql,
                row -> elements(at(row, path)).stream()
                        .map(test)
                        .filter(Objects::nonNull)
                        .reduce(Boolean::logicalOr)
                        .orElse(null));
    }
}
