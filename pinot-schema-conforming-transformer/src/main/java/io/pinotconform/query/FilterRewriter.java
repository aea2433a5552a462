package io.pinotconform.query;

import static io.pinotconform.query.Trees.call;
import static io.pinotconform.query.Trees.operands;
import static io.pinotconform.query.Trees.operator;

import io.pinotconform.engine.internal.path.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.EnumUtils;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.sql.FilterKind;
import org.apache.pinot.sql.parsers.SqlCompilationException;

/**
 * Rewrites the paths in a condition. Each NOT is pushed down to the predicates, so that a missing value stays unknown
 * without Pinot's null handling.
 */
final class FilterRewriter {
    /** Each comparison, and the one that says the same with its operands swapped. */
    private static final Map<String, String> MIRRORS = Map.of(
            "EQUALS", "EQUALS",
            "NOT_EQUALS", "NOT_EQUALS",
            "GREATER_THAN", "LESS_THAN",
            "GREATER_THAN_OR_EQUAL", "LESS_THAN_OR_EQUAL",
            "LESS_THAN", "GREATER_THAN",
            "LESS_THAN_OR_EQUAL", "GREATER_THAN_OR_EQUAL");

    private final QueryNames _names;
    private final ValueRewriter _values;

    FilterRewriter(QueryNames names, ValueRewriter values) {
        _names = names;
        _values = values;
    }

    /** For WHERE and FILTER, where {@link Negations} apply too. */
    Expression rows(Expression filter) {
        return rewrite(filter, true, true);
    }

    /** For WHEN and HAVING. */
    Expression condition(Expression condition) {
        return rewrite(condition, true, false);
    }

    /** For a condition that is selected, or given to a function: true, false or NULL. */
    Expression truthValue(Expression condition) {
        if (!_values.readsRows()) {
            return call("conformTruth", rewrite(condition, true, false), rewrite(condition, false, false));
        }
        return call(
                "case",
                rewrite(condition, true, false),
                RequestUtils.getLiteralExpression(true),
                rewrite(condition, false, false),
                RequestUtils.getLiteralExpression(false),
                RequestUtils.getLiteralExpression(RequestUtils.getNullLiteral()));
    }

    /** A condition that holds where this one has the given truth. */
    private Expression rewrite(Expression condition, boolean truth, boolean isRowFilter) {
        String operator = operator(condition);
        List<Expression> operands = operands(condition);
        Expression opposite = isRowFilter && !truth ? Negations.oppositeOf(condition, _names) : null;
        if (opposite != null) {
            return opposite;
        }
        if (!_names.hasPath(condition) && !(isRowFilter && Negations.areIn(condition, truth, _names))) {
            return withTruth(_names.withColumns(condition), truth);
        }
        if (operator.equals("NOT")) {
            return rewrite(operands.get(0), !truth, isRowFilter);
        }
        if (operator.equals("AND") || operator.equals("OR")) {
            return Trees.join(
                    operator.equals("AND") == truth ? FilterKind.AND : FilterKind.OR,
                    operands.stream()
                            .map(operand -> rewrite(operand, truth, isRowFilter))
                            .collect(Collectors.toList()));
        }
        if (!EnumUtils.isValidEnum(FilterKind.class, operator)) {
            return rewrite(call("EQUALS", condition, RequestUtils.getLiteralExpression(true)), truth, isRowFilter);
        }
        if (MIRRORS.containsKey(operator) && operands.get(0).isSetLiteral()) {
            return rewrite(call(MIRRORS.get(operator), operands.get(1), operands.get(0)), truth, isRowFilter);
        }
        PathSources path = _values.pathOf(operands.get(0));
        if (path != null && !PathPredicate.OPERATORS.containsKey(operator)) {
            throw new SqlCompilationException(operator + " needs a column with an index, and '"
                    + Trees.identifier(operands.get(0))
                    + "' is no column. On a path, use =, LIKE or REGEXP_LIKE.");
        }
        List<Expression> others = operands.subList(1, operands.size());
        boolean hasLiterals = others.stream().allMatch(Expression::isSetLiteral);
        if (path != null && hasLiterals) {
            return new PathPredicate(path, operator, others).is(truth);
        }
        Expression predicate = onValues(operator, operands, hasLiterals);
        if (truth || _values.readsRows() || operator.startsWith("IS_")) {
            return withTruth(predicate, truth);
        }
        // In HAVING, Pinot takes the NOT of an unknown for true.
        List<Expression> conditions = new ArrayList<>(List.of(call("NOT", predicate)));
        operands(predicate).stream()
                .filter(value -> !value.isSetLiteral())
                .forEach(value -> conditions.add(call("IS_NOT_NULL", value.deepCopy())));
        return Trees.join(FilterKind.AND, conditions);
    }

    /** A predicate that Pinot judges itself, on values that are read from paths. */
    private Expression onValues(String operator, List<Expression> operands, boolean hasLiterals) {
        boolean isComparison = MIRRORS.containsKey(operator);
        Reading type = _values.typeAmong(operands, Reading.STRING);
        if (isComparison && type == Reading.DOUBLE && _values.readsRows()) {
            Expression difference = _values.exactly(call("minus", operands));
            if (difference != null) {
                return call(operator, difference, RequestUtils.getLiteralExpression(0));
            }
        }
        List<Expression> values =
                operands.stream().map(operand -> _values.value(operand, type)).collect(Collectors.toList());
        if (isComparison && !hasLiterals && type == Reading.STRING) {
            // Pinot compares two expressions by subtracting them.
            boolean arePaths = operands.stream().allMatch(operand -> _names.pathOf(operand) != null);
            return call(
                    operator,
                    call(arePaths ? "conformCompare" : "strcmp", values),
                    RequestUtils.getLiteralExpression(0));
        }
        return call(operator, values);
    }

    private static Expression withTruth(Expression condition, boolean truth) {
        return truth ? condition : call("NOT", condition);
    }
}
