package io.pinotconform.engine.internal.path;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.context.RequestContextUtils;
import org.apache.pinot.common.request.context.predicate.RegexpLikePredicate;
import org.apache.pinot.common.utils.regex.Matcher;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/**
 * One predicate on a path, written as a JSON array such as {@code [">",100]} or {@code ["IN","a","b"]}. Each operand's
 * type says how the path is read. It belongs to one thread.
 */
public final class PathTest {
    public static final String FUNCTION = "conformTest";

    public static final int TRUE = 1;
    public static final int FALSE = 0;

    /** SQL's third truth value. It is a number, so that filters are right with null handling off too. */
    public static final int UNKNOWN = -1;

    public static final String IS_NOT_NULL = "IS NOT NULL";

    private static final Map<String, IntPredicate> ORDERS = Map.of(
            "=", order -> order == 0,
            "<>", order -> order != 0,
            "<", order -> order < 0,
            "<=", order -> order <= 0,
            ">", order -> order > 0,
            ">=", order -> order >= 0);

    private final Function<Found, @Nullable Object> _numbers = Reading.newExactReader();
    private final Function<Found, @Nullable Object> _booleans = Reading.BOOLEAN.newScalarReader();

    /** Null for {@link #IS_NOT_NULL}. */
    private final @Nullable ToIntFunction<Found> _test;

    public PathTest(String json) {
        List<JsonNode> operands = new ArrayList<>();
        try {
            JsonUtils.stringToJsonNode(json).forEach(operands::add);
        } catch (IOException e) {
            throw malformed(json);
        }
        String operator = operands.isEmpty() ? "" : operands.remove(0).asText().toUpperCase(Locale.ROOT);
        int count = operands.size();
        if (operator.equals(IS_NOT_NULL) && count == 0) {
            _test = null;
        } else if (ORDERS.containsKey(operator) && count == 1) {
            _test = comparison(operator, operands.get(0));
        } else if (operator.equals("BETWEEN") && count == 2) {
            _test = not(any(List.of(comparison("<", operands.get(0)), comparison(">", operands.get(1)))));
        } else if (operator.matches("(NOT )?IN") && count > 0) {
            _test = operator.equals("IN") ? in(operands) : not(in(operands));
        } else if (operator.matches("(REGEXP_)?LIKE") && count > 0) {
            _test = pattern(operator, operands);
        } else {
            throw malformed(json);
        }
    }

    private static IllegalArgumentException malformed(String json) {
        return new IllegalArgumentException(FUNCTION + " cannot read the test " + StringUtils.abbreviate(json, 100)
                + ". Write a JSON array of an operator and its operands, such as '[\">\",100]'.");
    }

    /** {@link #TRUE} if any element passes, as with SQL's {@code ANY}. */
    public int apply(PathValue value) {
        if (_test == null || value.isMissing()) {
            return _test == null ? truth(!value.isMissing()) : UNKNOWN;
        }
        return any(value.elements(), _test);
    }

    private ToIntFunction<Found> comparison(String operator, JsonNode operand) {
        IntPredicate order = Objects.requireNonNull(ORDERS.get(operator));
        if (operand.isTextual()) {
            return found -> truth(order.test(found.text().compareTo(operand.textValue())));
        }
        if (operand.isBoolean()) {
            return found -> {
                Object flag = _booleans.apply(found);
                return flag == null
                        ? UNKNOWN
                        : truth(order.test(Boolean.compare((Boolean) flag, operand.booleanValue())));
            };
        }
        if (!operand.isNumber()) {
            return found -> UNKNOWN;
        }
        Object limit = isLong(operand) ? (Object) operand.longValue() : operand.decimalValue();
        return found -> {
            Object number = _numbers.apply(found);
            return number == null ? UNKNOWN : truth(order.test(Numbers.compare(number, limit)));
        };
    }

    private static boolean isLong(JsonNode operand) {
        return operand.isIntegralNumber() && operand.canConvertToLong();
    }

    /** A long list is mostly of strings or of whole numbers, and those are looked up. */
    private ToIntFunction<Found> in(List<JsonNode> operands) {
        if (operands.stream().allMatch(JsonNode::isTextual)) {
            Set<String> texts = operands.stream().map(JsonNode::textValue).collect(Collectors.toSet());
            return found -> truth(texts.contains(found.text()));
        }
        ToIntFunction<Found> each =
                any(operands.stream().map(operand -> comparison("=", operand)).collect(Collectors.toList()));
        if (!operands.stream().allMatch(PathTest::isLong)) {
            return each;
        }
        Set<Object> wholes = operands.stream().map(JsonNode::longValue).collect(Collectors.toSet());
        return found -> {
            Object number = _numbers.apply(found);
            return number instanceof Long ? truth(wholes.contains(number)) : each.applyAsInt(found);
        };
    }

    /** Pinot builds the pattern, because its releases differ on whether {@code LIKE} minds letter case. */
    private static ToIntFunction<Found> pattern(String operator, List<JsonNode> operands) {
        List<Expression> arguments = new ArrayList<>(List.of(RequestUtils.getIdentifierExpression("value")));
        operands.forEach(operand -> arguments.add(RequestUtils.getLiteralExpression(operand.asText())));
        RegexpLikePredicate predicate = (RegexpLikePredicate)
                RequestContextUtils.getFilter(RequestUtils.getFunctionExpression(operator, arguments))
                        .getPredicate();
        Matcher matcher = predicate.getPattern().matcher("");
        return found -> truth(matcher.reset(found.text()).find());
    }

    private static ToIntFunction<Found> any(List<ToIntFunction<Found>> tests) {
        return found -> any(tests, test -> test.applyAsInt(found));
    }

    private static <T> int any(List<T> items, ToIntFunction<T> test) {
        int result = FALSE;
        for (T item : items) {
            int truth = test.applyAsInt(item);
            if (truth == TRUE) {
                return TRUE;
            }
            result = Math.min(result, truth);
        }
        return result;
    }

    private static ToIntFunction<Found> not(ToIntFunction<Found> test) {
        return found -> {
            int truth = test.applyAsInt(found);
            return truth == UNKNOWN ? UNKNOWN : truth(truth == FALSE);
        };
    }

    private static int truth(boolean value) {
        return value ? TRUE : FALSE;
    }
}
