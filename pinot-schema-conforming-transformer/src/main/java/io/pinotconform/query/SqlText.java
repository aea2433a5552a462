package io.pinotconform.query;

import static io.pinotconform.query.Trees.operands;
import static io.pinotconform.query.Trees.operator;

import io.pinotconform.config.internal.KeyPattern;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.MapUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.spi.utils.BytesUtils;
import org.jspecify.annotations.Nullable;

/** Writes a parsed query as SQL again. Every name is quoted, and every literal escaped. */
final class SqlText {
    private static final Map<String, String> INFIX = Map.of(
            "AND",
            "AND",
            "OR",
            "OR",
            "plus",
            "+",
            "minus",
            "-",
            "times",
            "*",
            "divide",
            "/",
            "isdistinctfrom",
            "IS DISTINCT FROM",
            "isnotdistinctfrom",
            "IS NOT DISTINCT FROM");

    private static final Map<String, String> POSTFIX = Map.of(
            "IS_NULL",
            "IS NULL",
            "IS_NOT_NULL",
            "IS NOT NULL",
            "istrue",
            "IS TRUE",
            "isnottrue",
            "IS NOT TRUE",
            "isfalse",
            "IS FALSE",
            "isnotfalse",
            "IS NOT FALSE");

    private static final Map<String, String> ORDERS =
            Map.of("asc", "ASC", "desc", "DESC", "nullsfirst", "NULLS FIRST", "nullslast", "NULLS LAST");

    private SqlText() {}

    static String of(PinotQuery query) {
        StringBuilder sql = new StringBuilder();
        new TreeMap<>(MapUtils.emptyIfNull(query.getQueryOptions()))
                .forEach((option, value) -> sql.append("SET ")
                        .append(name(option))
                        .append(" = ")
                        .append(quote(value))
                        .append(";\n"));
        List<Expression> selected = Objects.requireNonNull(query.getSelectList());
        boolean isDistinct = operator(selected.get(0)).equals("distinct");
        List<Expression> items = isDistinct ? operands(selected.get(0)) : selected;
        sql.append(query.isExplain() ? "EXPLAIN PLAN FOR " : "")
                .append(isDistinct ? "SELECT DISTINCT " : "SELECT ")
                .append(list(items, ", "));
        String table = Objects.requireNonNull(
                Objects.requireNonNull(query.getDataSource()).getTableName());
        sql.append("\nFROM ")
                .append(KeyPattern.split(table).stream().map(SqlText::name).collect(Collectors.joining(".")));
        if (query.getFilterExpression() != null) {
            sql.append("\nWHERE ").append(of(query.getFilterExpression()));
        }
        if (query.getGroupByList() != null) {
            sql.append("\nGROUP BY ").append(list(query.getGroupByList(), ", "));
        }
        if (query.getHavingExpression() != null) {
            sql.append("\nHAVING ").append(of(query.getHavingExpression()));
        }
        if (query.getOrderByList() != null && !query.getOrderByList().isEmpty()) {
            sql.append("\nORDER BY ")
                    .append(query.getOrderByList().stream()
                            .map(order -> order(order, isDistinct ? List.of() : items))
                            .collect(Collectors.joining(", ")));
        }
        if (query.isSetLimit()) {
            sql.append("\nLIMIT ").append(query.getLimit());
        }
        return query.getOffset() > 0 ? sql + "\nOFFSET " + query.getOffset() : sql.toString();
    }

    /** A selected item is named by its position, because an alias may hide a column in it. */
    private static String order(Expression order, List<Expression> items) {
        if (ORDERS.containsKey(operator(order))) {
            return order(operands(order).get(0), items) + " " + ORDERS.get(operator(order));
        }
        int position =
                items.stream().map(Trees::unnamed).collect(Collectors.toList()).indexOf(order);
        boolean hasStar = items.contains(RequestUtils.getIdentifierExpression("*"));
        return position < 0 || hasStar ? of(order) : Integer.toString(position + 1);
    }

    private static String of(Expression expression) {
        if (expression.isSetIdentifier()) {
            return name(Trees.identifier(expression));
        }
        if (expression.isSetLiteral()) {
            return literal(Trees.literal(expression));
        }
        String operator = operator(expression);
        List<Expression> operands = operands(expression);
        if (INFIX.containsKey(operator)) {
            return "(" + list(operands, " " + INFIX.get(operator) + " ") + ")";
        }
        if (POSTFIX.containsKey(operator)) {
            return "(" + of(operands.get(0)) + " " + POSTFIX.get(operator) + ")";
        }
        switch (operator) {
            case "as":
                return list(operands, " AS ");
            case "NOT":
                return "(NOT " + of(operands.get(0)) + ")";
            case "BETWEEN":
                return "(" + of(operands.get(0)) + " BETWEEN " + list(operands.subList(1, 3), " AND ") + ")";
            case "IN":
            case "NOT_IN":
                return "(" + of(operands.get(0)) + " " + operator.replace('_', ' ') + " ("
                        + list(operands.subList(1, operands.size()), ", ") + "))";
            case "cast":
                return "CAST(" + of(operands.get(0)) + " AS " + word(operands.get(1)) + ")";
            case "extract":
                return "EXTRACT(" + word(operands.get(0)) + " FROM " + of(operands.get(1)) + ")";
            case "timestampadd":
            case "timestampdiff":
                return operator + "(" + word(operands.get(0)) + ", " + list(operands.subList(1, operands.size()), ", ")
                        + ")";
            case "trim":
                return operands.size() == 3
                        ? "TRIM(" + word(operands.get(0)) + " " + list(operands.subList(1, 3), " FROM ") + ")"
                        : function(operator, operands);
            case "filter":
                return of(operands.get(0)) + " FILTER (WHERE " + of(operands.get(1)) + ")";
            case "item":
                return of(operands.get(0)) + "[" + of(operands.get(1)) + "]";
            case "arrayvalueconstructor":
                return "ARRAY[" + list(operands, ", ") + "]";
            case "case":
                return choice(operands);
            default:
                return function(operator, operands);
        }
    }

    private static String function(String operator, List<Expression> operands) {
        String comparison = PathPredicate.OPERATORS.get(operator);
        if (comparison != null && !operator.equals("REGEXP_LIKE")) {
            return "(" + list(operands, " " + comparison + " ") + ")";
        }
        return (operator.matches("\\w+") ? operator : name(operator)) + "(" + list(operands, ", ") + ")";
    }

    private static String choice(List<Expression> operands) {
        StringBuilder sql = new StringBuilder("CASE");
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            sql.append(" WHEN ").append(of(operands.get(i))).append(" THEN ").append(of(operands.get(i + 1)));
        }
        return sql + " ELSE " + of(operands.get(operands.size() - 1)) + " END";
    }

    private static String literal(@Nullable Object value) {
        if (value instanceof String) {
            // Pinot may read two apostrophes in a row as one, so they go into different literals.
            return Stream.of(((String) value).split("(?<=')(?=')", -1))
                    .map(SqlText::quote)
                    .reduce((left, right) -> "concat(" + left + ", " + right + ")")
                    .orElseThrow();
        }
        if (value instanceof byte[]) {
            return "X'" + BytesUtils.toHexString((byte[]) value) + "'";
        }
        if (value != null && value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> literal(Array.get(value, i)))
                    .collect(Collectors.joining(", ", "ARRAY[", "]"));
        }
        return String.valueOf(value).toUpperCase(Locale.ROOT);
    }

    /** A type or a unit, which the parser keeps as a string. */
    private static String word(Expression literal) {
        String word = String.valueOf(Trees.literal(literal));
        return word.matches("\\w+") ? word : name(word);
    }

    private static String list(List<Expression> expressions, String separator) {
        return expressions.stream().map(SqlText::of).collect(Collectors.joining(separator));
    }

    private static String name(String name) {
        String quoted = '"' + name.replace("\"", "\"\"") + '"';
        if (StringUtils.containsAny(name, '\n', '\r')) {
            // Only SQL's Unicode escapes can put a line break into a name.
            return "U&" + quoted.replace("\\", "\\005C").replace("\n", "\\000A").replace("\r", "\\000D");
        }
        return name.equals("*") ? name : quoted;
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
