package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.restore.Pairs;
import org.apache.pinot.spi.annotations.ScalarFunction;

/** The SQL functions that take what {@link PairFunction} gives. */
public final class RestoreFunctions {
    private RestoreFunctions() {}

    @ScalarFunction
    public static String conformRestore(String extras, String columns) {
        return Pairs.restore(extras, columns);
    }

    /** Pinot's own {@code CONCAT} differs between its engines and releases. */
    @ScalarFunction
    public static String conformConcat(String first, String second) {
        return first + second;
    }
}
