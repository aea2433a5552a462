package io.pinotconform.engine.internal.path;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.internal.Jackson;
import io.pinotconform.engine.internal.column.EpochTime;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One predicate on a value, written as a JSON array such as {@code [">",100]} or {@code ["IN","a","b"]}. Each operand's
 * type says how the value is read, and <code>{"time":MILLIS}</code> is a time. It belongs to one thread.
 */
public final class PathPredicate {
    public static final int TRUE = 1;
    public static final int FALSE = 0;
    /** SQL's third truth value. It is a number, so that filters are right with null handling off too. */
    public static final int UNKNOWN = -1;

    public static final String IS_NOT_NULL = "IS NOT NULL";
    public static final String TIME = "time";

    private static final Map<String, IntPredicate> ORDERS = Map.of(
            "=",
            order -> order == 0,
            "<>",
            order -> order != 0,
            "<",
            order -> order < 0,
            "<=",
            order -> order <= 0,
            ">",
            order -> order > 0,
            ">=",
            order -> order >= 0);

    /** Null for {@link #IS_NOT_NULL}. */
    private final @Nullable ToIntFunction<PathValue> _test;

    private final @Nullable String _equalTo;

    public PathPredicate(String json) {
        List<JsonNode> operands = new ArrayList<>();
        try {
            Jackson.TREES.readTree(json).forEach(operands::add);
        } catch (IOException e) {
            throw malformed(json);
        }
        String operator = operands.isEmpty() ? "" : operands.remove(0).asText().toUpperCase(Locale.ROOT);
        int count = operands.size();
        _equalTo = operator.equals("=") && count == 1 ? operands.get(0).textValue() : null;
        if (operator.equals(IS_NOT_NULL) && count == 0) {
            _test = null;
        } else if (ORDERS.containsKey(operator) && count == 1) {
            _test = comparison(operator, operands.get(0));
        } else if (operator.equals("BETWEEN") && count == 2) {
            _test = not(any(List.of(comparison("<", operands.get(0)), comparison(">", operands.get(1)))));
        } else if ((operator.equals("IN") || operator.equals("NOT IN")) && count > 0) {
            _test = operator.equals("IN") ? in(operands) : not(in(operands));
        } else if ((operator.equals("LIKE") || operator.equals("REGEXP_LIKE")) && count > 0) {
            List<String> texts = operands.stream().map(JsonNode::asText).collect(Collectors.toList());
            Predicate<String> pattern =
                    operator.equals("LIKE") ? TextPatterns.like(texts.get(0)) : TextPatterns.regexp(texts);
            boolean hasNull = operands.stream().anyMatch(JsonNode::isNull);
            _test = value -> hasNull ? UNKNOWN : truth(pattern.test(value.text()));
        } else {
            throw malformed(json);
        }
    }

    private static IllegalArgumentException malformed(String json) {
        return new IllegalArgumentException("conformTest cannot read the test " + StringUtils.abbreviate(json, 100)
                + ". Write a JSON array of an operator and its operands, such as '[\">\",100]'.");
    }

    /** The one string for which it holds, or null if that is not known. */
    public @Nullable String equalTo() {
        return _equalTo;
    }

    /** {@link #TRUE} if any element passes, as with SQL's {@code ANY}. */
    public int apply(@Nullable PathValue value) {
        if (_test == null || value == null) {
            return _test == null ? truth(value != null) : UNKNOWN;
        }
        return value.isArray() ? any(value.elements(), _test) : _test.applyAsInt(value);
    }

    /** Compares two values, of which each may be an array. Numbers and times compare as such, and others as strings. */
    public static int relate(@Nullable PathValue left, String operator, @Nullable PathValue right) {
        IntPredicate order = ORDERS.get(operator);
        if (order == null) {
            throw new IllegalArgumentException("conformRelate takes one of =, <>, <, <=, > and >= between its values.");
        }
        boolean isEquality = operator.equals("=") || operator.equals("<>");
        return left == null || right == null
                ? UNKNOWN
                : any(
                        left.elements(),
                        first -> any(right.elements(), second -> holds(order, compare(first, second, isEquality))));
    }

    private static @Nullable Integer compare(PathValue left, PathValue right, boolean isEquality) {
        if (left.isoTime() != null || right.isoTime() != null) {
            return compareTime(left, right.time());
        }
        boolean hasNumber = left.kind() == PathValue.Kind.NUMBER || right.kind() == PathValue.Kind.NUMBER;
        Number first = left.number();
        Number second = right.number();
        if (first != null && second != null && (hasNumber || !isEquality)) {
            return Numbers.compare(first, second);
        }
        return hasNumber ? null : left.text().compareTo(right.text());
    }

    private static ToIntFunction<PathValue> comparison(String operator, JsonNode operand) {
        IntPredicate order = Objects.requireNonNull(ORDERS.get(operator));
        if (operand.isTextual()) {
            String text = operand.textValue();
            Number quoted = operator.equals("=") || operator.equals("<>") ? Numbers.parse(text) : null;
            return value -> holds(
                    order,
                    quoted != null && value.kind() == PathValue.Kind.NUMBER
                            ? compareNumber(value, quoted)
                            : (Integer) value.text().compareTo(text));
        }
        if (operand.isBoolean()) {
            return value -> {
                Boolean flag = value.flag();
                return holds(order, flag == null ? null : Boolean.compare(flag, operand.booleanValue()));
            };
        }
        if (operand.path(TIME).isNumber()) {
            Long millis = operand.path(TIME).longValue();
            return value -> holds(order, compareTime(value, millis));
        }
        Number limit = operand.isNumber() ? Numbers.parse(operand.asText()) : null;
        Long asTime = limit == null ? null : EpochTime.millisOf(limit);
        return value -> holds(order, value.number() == null ? compareTime(value, asTime) : compareNumber(value, limit));
    }

    private static @Nullable Integer compareNumber(PathValue value, @Nullable Number limit) {
        Number number = value.number();
        return number == null || limit == null ? null : Numbers.compare(number, limit);
    }

    private static @Nullable Integer compareTime(PathValue value, @Nullable Long millis) {
        Long time = value.time();
        return time == null || millis == null ? null : time.compareTo(millis);
    }

    /** A long list is mostly of strings or of whole numbers, and those are looked up. */
    private static ToIntFunction<PathValue> in(List<JsonNode> operands) {
        ToIntFunction<PathValue> each =
                any(operands.stream().map(operand -> comparison("=", operand)).collect(Collectors.toList()));
        if (operands.stream().allMatch(JsonNode::isTextual)) {
            Set<String> texts = operands.stream().map(JsonNode::textValue).collect(Collectors.toSet());
            boolean hasOtherSpelling = texts.stream().anyMatch(text -> {
                Number number = Numbers.parse(text);
                return number != null
                        && !(number instanceof Long && number.toString().equals(text));
            });
            return value -> hasOtherSpelling && value.kind() == PathValue.Kind.NUMBER
                    ? each.applyAsInt(value)
                    : truth(texts.contains(value.text()));
        }
        if (!operands.stream().allMatch(operand -> operand.isIntegralNumber() && operand.canConvertToLong())) {
            return each;
        }
        Set<Number> wholes = operands.stream().map(JsonNode::longValue).collect(Collectors.toSet());
        return value ->
                value.number() instanceof Long ? truth(wholes.contains(value.number())) : each.applyAsInt(value);
    }

    private static ToIntFunction<PathValue> any(List<ToIntFunction<PathValue>> tests) {
        return value -> any(tests, test -> test.applyAsInt(value));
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

    private static ToIntFunction<PathValue> not(ToIntFunction<PathValue> test) {
        return value -> {
            int truth = test.applyAsInt(value);
            return truth == UNKNOWN ? UNKNOWN : truth(truth == FALSE);
        };
    }

    private static int holds(IntPredicate order, @Nullable Integer comparison) {
        return comparison == null ? UNKNOWN : truth(order.test(comparison));
    }

    private static int truth(boolean value) {
        return value ? TRUE : FALSE;
    }
}
