package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.Numbers;
import org.apache.pinot.spi.annotations.ScalarFunction;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** For paths that have been read already, as a GROUP BY key has. It is public for Pinot alone. */
public final class TextFunctions {
    private TextFunctions() {}

    /** An object that holds the text at the empty path, so that the path functions can read it as any type. */
    @ScalarFunction(nullableParameters = true)
    public static String conformObject(@Nullable String text) {
        return JsonUtils.newObjectNode().put("", text).toString();
    }

    /** A condition's value. Pinot's CASE cannot give a NULL once the rows are grouped. */
    @ScalarFunction(nullableParameters = true)
    public static @Nullable Boolean conformTruth(@Nullable Boolean isTrue, @Nullable Boolean isFalse) {
        boolean isKnown = Boolean.TRUE.equals(isTrue) || Boolean.TRUE.equals(isFalse);
        return isKnown ? Boolean.TRUE.equals(isTrue) : null;
    }

    @ScalarFunction
    public static int conformCompare(String left, String right) {
        return Numbers.compareTexts(left, right);
    }
}
