package io.pinotconform.engine.internal.path;

import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The one order of the values at a path: numbers by value, then times by instant, then other strings. */
public final class ValueOrder {
    /** These sort before and after every key. */
    static final String FIRST = "0";

    static final String LAST = "9";

    private static final char NUMBER = '1';
    private static final char TIME = '2';
    private static final char STRING = '3';

    /** Added to an exponent or to epoch seconds, these give a positive number of a fixed width. */
    private static final int EXPONENT_BIAS = 50_000;

    private static final long SECONDS_BIAS = 5_000_000_000_000L;
    private static final int NANOS_BIAS = 1_000_000_000;

    /** Ends what is compared of a key. It sorts before any digit. */
    private static final char END = ' ';

    private ValueOrder() {}

    /** A string that sorts as the value does. */
    static String keyOf(PathValue value) {
        Number number = value.number();
        if (number != null) {
            return NUMBER + keyOf(Numbers.decimal(number).stripTrailingZeros());
        }
        Instant time = value.isoTime();
        return time == null
                ? STRING + value.text()
                : "" + TIME + (time.getEpochSecond() + SECONDS_BIAS) + (time.getNano() + NANOS_BIAS);
    }

    private static String keyOf(BigDecimal number) {
        if (number.signum() == 0) {
            return "1";
        }
        String magnitude = (number.precision() - number.scale() + EXPONENT_BIAS)
                + number.unscaledValue().abs().toString();
        if (number.signum() > 0) {
            return "2" + magnitude;
        }
        StringBuilder reversed = new StringBuilder("0");
        magnitude.chars().forEach(digit -> reversed.append((char) ('9' - digit + '0')));
        // Of two negative numbers, the one whose digits go on is the smaller.
        return reversed.append('~').toString();
    }

    public static int compare(PathValue left, PathValue right) {
        return Integer.signum(keyOf(left).compareTo(keyOf(right)));
    }

    /**
     * The least or greatest key among a value's elements, for {@code MIN} or {@code MAX}. Both prefer a number to a
     * time, and a time to a string. It leaves out the numbers that a double can stand for, which Pinot aggregates
     * faster.
     */
    static @Nullable String extremeOf(PathValue value, boolean isMax) {
        String best = null;
        for (PathValue element : value.elements()) {
            Number number = element.number();
            String key = number != null && Numbers.isSafe(number) ? null : extremeKey(element, isMax);
            if (key != null && (best == null || (key.compareTo(best) > 0) == isMax)) {
                best = key;
            }
        }
        return best;
    }

    private static String extremeKey(PathValue value, boolean isMax) {
        String key = keyOf(value);
        char kind = key.charAt(0);
        return (isMax ? (char) (NUMBER + STRING - kind) : kind)
                + key.substring(1)
                + (kind == STRING ? "" : END + value.text());
    }

    /**
     * The result of {@code MIN} or {@code MAX}, from that of the doubles and that of the keys of {@link #extremeOf}.
     */
    public static @Nullable PathValue extreme(@Nullable Number nearest, @Nullable String key, boolean isMax) {
        PathValue number = PathValue.ofSql(nearest);
        if (key == null) {
            return number;
        }
        boolean isString = key.charAt(0) == (isMax ? NUMBER : STRING);
        PathValue other = PathValue.ofString(key.substring(isString ? 1 : key.indexOf(END) + 1));
        Number exact = other.number();
        if (exact == null) {
            return number == null ? other : number;
        }
        boolean isIt = nearest == null
                || exact.doubleValue() == nearest.doubleValue()
                || (exact.doubleValue() > nearest.doubleValue()) == isMax;
        return isIt ? PathValue.ofSql(exact) : number;
    }
}
