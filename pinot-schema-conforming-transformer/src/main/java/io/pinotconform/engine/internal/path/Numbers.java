package io.pinotconform.engine.internal.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.pinotconform.json.Decimal;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The numbers at a path. Each is a Long if it is one, and otherwise a BigDecimal. */
public final class Numbers {
    /** From here on, a double no longer tells whole numbers apart. */
    private static final double MAX_SAFE = 0x1p53;

    private static final int MAX_DIGITS = 1000;

    private Numbers() {}

    /** Takes what a numeric column takes. Null for any other text. */
    static @Nullable Number parse(String text) {
        String stripped = text.strip();
        if (stripped.isEmpty() || stripped.charAt(0) > '9') {
            return null;
        }
        byte[] digits = stripped.getBytes(UTF_8);
        Decimal number = new Decimal();
        if (!number.parse(digits, 0, digits.length)) {
            return null;
        }
        if (number.isLong()) {
            return number.longValue();
        }
        // A number that has too many digits for a decimal may still have a nearest double.
        return number.plainDigits() <= MAX_DIGITS ? number.bigDecimalValue(MAX_DIGITS) : exact(number.doubleValue());
    }

    /** A float or a double stands for its shortest decimal, as in a restored record. Null if it is not finite. */
    public static @Nullable Number exact(Number number) {
        if (number instanceof Long || number instanceof Integer) {
            return number instanceof Long ? number : (Number) number.longValue();
        }
        if (number instanceof BigDecimal) {
            BigDecimal decimal = (BigDecimal) number;
            return isWhole(decimal) && decimal.toBigInteger().bitLength() < Long.SIZE
                    ? (Number) decimal.longValue()
                    : decimal;
        }
        return parse(
                number instanceof Float
                        ? NumberOutput.toString(number.floatValue(), true)
                        : NumberOutput.toString(number.doubleValue(), true));
    }

    /** Whole numbers compare exactly, and others as in a DOUBLE column. */
    static int compare(Number left, Number right) {
        if (left instanceof Long && right instanceof Long) {
            return Long.compare(left.longValue(), right.longValue());
        }
        // Adding zero makes a negative zero positive.
        int order = Double.compare(left.doubleValue() + 0.0, right.doubleValue() + 0.0);
        return order == 0 && isWhole(decimal(left)) && isWhole(decimal(right))
                ? decimal(left).compareTo(decimal(right))
                : order;
    }

    /** Whether a double can stand for it in a comparison. */
    public static boolean isSafe(Number number) {
        return Math.abs(number.doubleValue()) < MAX_SAFE;
    }

    public static boolean isSafe(long number) {
        return Math.abs((double) number) < MAX_SAFE;
    }

    /** Without an exponent or needless zeros. */
    static String text(Number number) {
        return number instanceof Long
                ? number.toString()
                : decimal(number).stripTrailingZeros().toPlainString();
    }

    public static BigDecimal decimal(Number number) {
        return number instanceof Long ? BigDecimal.valueOf(number.longValue()) : (BigDecimal) number;
    }

    private static boolean isWhole(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0;
    }
}
