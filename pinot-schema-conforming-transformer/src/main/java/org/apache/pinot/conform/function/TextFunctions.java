package org.apache.pinot.conform.function;

import io.pinotconform.config.Internal;
import io.pinotconform.engine.internal.path.Numbers;
import java.math.BigDecimal;
import org.apache.pinot.spi.annotations.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** For a path that has been read as a string already, as a GROUP BY key has. It is public for Pinot alone. */
@Internal
public final class TextFunctions {
    private TextFunctions() {}

    @ScalarFunction
    public static @Nullable Double conformNumber(String text) {
        BigDecimal number = Numbers.in(text);
        return number == null || Double.isInfinite(number.doubleValue()) ? null : number.doubleValue();
    }

    @ScalarFunction
    public static int conformCompare(String left, String right) {
        return Numbers.compareTexts(left, right);
    }
}
