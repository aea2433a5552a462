package io.pinotconform.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.Function;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.segment.spi.AggregationFunctionType;
import org.apache.pinot.sql.FilterKind;
import org.jspecify.annotations.Nullable;

/** Builds and takes apart Pinot's expression trees. */
final class Trees {
    private Trees() {}

    /** The lists are mutable, because Pinot's rewriters and optimizers change them. */
    static Expression call(String function, List<Expression> operands) {
        return RequestUtils.getFunctionExpression(
                RequestUtils.canonicalizeFunctionNamePreservingSpecialKey(function), new ArrayList<>(operands));
    }

    static Expression call(String function, Expression... operands) {
        return call(function, List.of(operands));
    }

    /** An AND or an OR, which is its only operand if it has just one. */
    static Expression join(FilterKind kind, List<Expression> operands) {
        return operands.size() == 1 ? operands.get(0) : call(kind.name(), operands);
    }

    static Expression equal(Expression left, int right) {
        return call(FilterKind.EQUALS.name(), left, RequestUtils.getLiteralExpression(right));
    }

    /** Empty unless it is a call. */
    static String operator(Expression expression) {
        Function call = expression.getFunctionCall();
        return call == null ? "" : Objects.requireNonNull(call.getOperator());
    }

    /** The expression must be a name. */
    static String identifier(Expression expression) {
        return Objects.requireNonNull(
                Objects.requireNonNull(expression.getIdentifier()).getName());
    }

    static List<Expression> operands(Expression expression) {
        return expression.isSetFunctionCall()
                ? ListUtils.emptyIfNull(expression.getFunctionCall().getOperands())
                : List.of();
    }

    static Expression withOperands(Expression call, List<Expression> operands) {
        return RequestUtils.getFunctionExpression(operator(call), new ArrayList<>(operands));
    }

    /** Null for SQL's NULL, and for what is no literal. */
    static @Nullable Object literal(Expression expression) {
        return expression.isSetLiteral() ? RequestUtils.getLiteralValue(expression.getLiteral()) : null;
    }

    /** The item of a SELECT list without its alias. */
    static Expression unnamed(Expression item) {
        return operator(item).equals("as") ? operands(item).get(0) : item;
    }

    static boolean isAggregation(Expression expression) {
        return expression.isSetFunctionCall() && AggregationFunctionType.isAggregationFunction(operator(expression));
    }
}
