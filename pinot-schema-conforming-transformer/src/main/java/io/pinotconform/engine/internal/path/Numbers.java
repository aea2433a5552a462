package io.pinotconform.engine.internal.path;

import io.pinotconform.json.JsonBuffer;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** How numbers at a path compare: whole numbers exactly, and others as a DOUBLE column would. */
public final class Numbers {
    private Numbers() {}

    /** Each is a Long or a BigDecimal. */
    static int compare(Object left, Object right) {
        if (left instanceof Long && right instanceof Long) {
            return Long.compare((Long) left, (Long) right);
        }
        BigDecimal first = decimal(left);
        BigDecimal second = decimal(right);
        // Adding zero makes a negative zero positive.
        return isWhole(first) && isWhole(second)
                ? first.compareTo(second)
                : Double.compare(first.doubleValue() + 0.0, second.doubleValue() + 0.0);
    }

    /** The number that a string holds, or null. */
    private static @Nullable BigDecimal in(String text) {
        JsonBuffer json = new JsonBuffer();
        json.appendText(text);
        Object number = Reading.newExactReader().apply(Found.of(json.toString()));
        return number == null ? null : decimal(number);
    }

    /** As numbers if both hold one, and otherwise as strings. */
    public static int compareTexts(String left, String right) {
        BigDecimal first = in(left);
        BigDecimal second = in(right);
        return Integer.signum(first == null || second == null ? left.compareTo(right) : compare(first, second));
    }

    static BigDecimal decimal(Object number) {
        return number instanceof Long ? BigDecimal.valueOf((Long) number) : (BigDecimal) number;
    }

    private static boolean isWhole(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0;
    }
}
