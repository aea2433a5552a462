package io.pinotconform.query;

import static io.pinotconform.query.Trees.call;
import static io.pinotconform.query.Trees.operands;
import static io.pinotconform.query.Trees.operator;

import java.util.List;
import java.util.Map;
import org.apache.pinot.common.request.Expression;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@code NOT (a = 1)} on a single-value column into {@code a <> 1}. Pinot lets the first match nulls in a segment
 * that has no such value, so a path would count other rows once it has a column.
 */
final class Negations {
    private static final Map<String, String> OPPOSITES = Map.of(
            "EQUALS",
            "NOT_EQUALS",
            "NOT_EQUALS",
            "EQUALS",
            "IN",
            "NOT_IN",
            "NOT_IN",
            "IN",
            "LESS_THAN",
            "GREATER_THAN_OR_EQUAL",
            "GREATER_THAN_OR_EQUAL",
            "LESS_THAN",
            "GREATER_THAN",
            "LESS_THAN_OR_EQUAL",
            "LESS_THAN_OR_EQUAL",
            "GREATER_THAN");

    private Negations() {}

    /** Whether the filter, which should have the given truth, negates a predicate that has an opposite. */
    static boolean areIn(Expression filter, boolean truth, QueryNames names) {
        String operator = operator(filter);
        if (operator.equals("AND") || operator.equals("OR") || operator.equals("NOT")) {
            return operands(filter).stream()
                    .anyMatch(operand -> areIn(operand, truth != operator.equals("NOT"), names));
        }
        return !truth && oppositeOf(filter, names) != null;
    }

    /** Null unless the predicate compares a single-value column with literals. */
    static @Nullable Expression oppositeOf(Expression predicate, QueryNames names) {
        List<Expression> operands = operands(names.withColumns(predicate));
        if (operands.size() < 2
                || !names.isSingleValueColumn(operands(predicate).get(0))
                || operands.stream().skip(1).anyMatch(operand -> Trees.literal(operand) == null)) {
            return null;
        }
        if (operator(predicate).equals("BETWEEN")) {
            return call(
                    "OR",
                    call("LESS_THAN", operands.get(0), operands.get(1)),
                    call("GREATER_THAN", operands.get(0).deepCopy(), operands.get(2)));
        }
        String opposite = OPPOSITES.get(operator(predicate));
        return opposite == null ? null : call(opposite, operands);
    }
}
