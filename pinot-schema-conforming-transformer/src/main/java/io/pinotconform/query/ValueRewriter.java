package io.pinotconform.query;

import static io.pinotconform.query.Trees.call;
import static io.pinotconform.query.Trees.operands;
import static io.pinotconform.query.Trees.operator;

import io.pinotconform.engine.internal.path.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.sql.FilterKind;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the paths in an expression that gives a value. It serves one query, and changes no tree that it is given.
 */
final class ValueRewriter {
    private static final Set<String> EXACT_ARITHMETIC = Set.of("plus", "minus", "times");
    private static final Set<String> CHOICES =
            Set.of("coalesce", "least", "greatest", "nullif", "isdistinctfrom", "isnotdistinctfrom");

    private final QueryNames _names;

    /** Above the aggregation, a path can be had only from a group's key. These are the keys, before and after. */
    private final Map<Expression, Expression> _groupKeys;

    /** Pinot ignores the FILTER of an aggregation unless the SELECT list has one, so none is added elsewhere. */
    private final boolean _mayAddFilter;

    private final FilterRewriter _filters;

    ValueRewriter(QueryNames names, Map<Expression, Expression> groupKeys, boolean mayAddFilter) {
        _mayAddFilter = mayAddFilter;
        _names = names;
        _groupKeys = groupKeys;
        _filters = new FilterRewriter(names, this);
    }

    FilterRewriter filters() {
        return _filters;
    }

    boolean readsRows() {
        return _groupKeys.isEmpty();
    }

    /** Null unless the expression is the name of a path. Once the rows are grouped, it is read from its key. */
    @Nullable
    PathSources pathOf(Expression expression) {
        PathSources path = _names.pathOf(expression);
        Expression key = _groupKeys.get(expression);
        return path == null || key == null
                ? path
                : new PathSources(List.of(new PathSources.Source(call("conformObject", key), "")));
    }

    /** If the expression is a path, or a choice among paths, it is read as {@code wanted}. */
    Expression value(Expression expression, Reading wanted) {
        Expression key = _groupKeys.get(expression);
        PathSources path = pathOf(expression);
        if (key != null && (path == null || wanted == Reading.STRING)) {
            return key.deepCopy();
        }
        if (path != null) {
            return path.read(wanted);
        }
        if (!_names.hasPath(expression)) {
            return _names.withColumns(expression);
        }
        String function = operator(expression);
        List<Expression> operands = operands(expression);
        if (!readsRows() && (Trees.isAggregation(expression) || function.equals("filter"))) {
            return new ValueRewriter(_names, Map.of(), _mayAddFilter).value(expression, wanted);
        }
        if (function.equals("filter")) {
            Expression aggregation = new ValueRewriter(_names, Map.of(), true).value(operands.get(0), wanted);
            return filtered(aggregation, _filters.rows(operands.get(1)));
        }
        if (function.equals("count") && _names.pathOf(operands.get(0)) != null) {
            // With null handling off, Pinot would count every row.
            Expression isPresent = call("IS_NOT_NULL", operands);
            return _mayAddFilter
                    ? filtered(call(function, RequestUtils.getIdentifierExpression("*")), _filters.rows(isPresent))
                    : call(
                            "sum",
                            call(
                                    "case",
                                    _filters.condition(isPresent),
                                    RequestUtils.getLiteralExpression(1),
                                    RequestUtils.getLiteralExpression(0)));
        }
        if (function.equals("case")) {
            return choice(expression, wanted);
        }
        if (EnumUtils.isValidEnum(FilterKind.class, function)) {
            return _filters.truthValue(expression);
        }
        Reading common = CHOICES.contains(function) ? typeAmong(operands, wanted) : null;
        List<Expression> rewritten = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            rewritten.add(value(operands.get(i), common == null ? ArgumentTypes.of(expression, i) : common));
        }
        return castOfPath(expression) == null ? Trees.withOperands(expression, rewritten) : rewritten.get(0);
    }

    /** The reading that does all the work of a CAST, or null. */
    private @Nullable Reading castOfPath(Expression expression) {
        boolean isCast = operator(expression).equals("cast")
                && _names.pathOf(operands(expression).get(0)) != null;
        Reading type = isCast ? ArgumentTypes.of(expression, 0) : Reading.STRING;
        return type == Reading.STRING ? null : type;
    }

    /** An aggregation has at most one FILTER. */
    private static Expression filtered(Expression aggregation, Expression filter) {
        if (!operator(aggregation).equals("filter")) {
            return call("filter", aggregation, filter);
        }
        return call(
                "filter",
                operands(aggregation).get(0),
                call("AND", operands(aggregation).get(1), filter));
    }

    /** The operands of a CASE are pairs of a condition and a result, and then the last result. */
    private Expression choice(Expression expression, Reading wanted) {
        List<Expression> operands = operands(expression);
        IntPredicate isResult = i -> i % 2 == 1 || i == operands.size() - 1;
        Reading type = typeAmong(
                IntStream.range(0, operands.size())
                        .filter(isResult)
                        .mapToObj(operands::get)
                        .collect(Collectors.toList()),
                wanted);
        List<Expression> rewritten = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            rewritten.add(isResult.test(i) ? value(operands.get(i), type) : _filters.condition(operands.get(i)));
        }
        return Trees.withOperands(expression, rewritten);
    }

    /** The type of the first that has one of its own, which a path has not. */
    Reading typeAmong(List<Expression> siblings, Reading otherwise) {
        for (Expression sibling : siblings) {
            Object literal = Trees.literal(sibling);
            Reading type = literal != null
                    ? ArgumentTypes.ofClass(literal.getClass())
                    : sibling.isSetFunctionCall() ? ArgumentTypes.resultOf(sibling) : _names.typeOfColumn(sibling);
            if (type != null) {
                return type.isWhole() ? Reading.DOUBLE : type;
            }
        }
        return otherwise;
    }

    /** Sums and products of paths, literals and whole numbers, with no digit lost. Null for anything else. */
    @Nullable
    Expression exactly(Expression expression) {
        PathSources path = _names.pathOf(expression);
        if (path != null || expression.isSetLiteral()) {
            return path == null ? expression.deepCopy() : path.read(Reading.DECIMAL);
        }
        Reading type = expression.isSetIdentifier() ? _names.typeOfColumn(expression) : castOfPath(expression);
        if (type != null && type.isWhole()) {
            return call("cast", value(expression, type), RequestUtils.getLiteralExpression("BIG_DECIMAL"));
        }
        if (!EXACT_ARITHMETIC.contains(operator(expression))) {
            return null;
        }
        List<Expression> rewritten = new ArrayList<>();
        for (Expression operand : operands(expression)) {
            Expression exact = exactly(operand);
            if (exact == null) {
                return null;
            }
            rewritten.add(exact);
        }
        return Trees.withOperands(expression, rewritten);
    }
}
