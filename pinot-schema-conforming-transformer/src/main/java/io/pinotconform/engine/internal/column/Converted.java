package io.pinotconform.engine.internal.column;

import org.jspecify.annotations.Nullable;

/**
 * What a {@link Converter} returns: null for a misfit, the value itself if it is exact, or else an instance of this
 * class around the value. So the usual result costs no allocation.
 */
public final class Converted {
    private final Object _value;
    private final Fit _fit;

    private Converted(Object value, Fit fit) {
        _value = value;
        _fit = fit;
    }

    /** The result with this fit, or with its own if that is worse. */
    static @Nullable Object atBest(Fit fit, @Nullable Object result) {
        Object value = value(result);
        return value == null || fit(result).worse(fit) == fit(result) ? result : new Converted(value, fit);
    }

    public static Fit fit(@Nullable Object result) {
        return result instanceof Converted ? ((Converted) result)._fit : result == null ? Fit.MISFIT : Fit.EXACT;
    }

    /** Null for a misfit. */
    public static @Nullable Object value(@Nullable Object result) {
        return result instanceof Converted ? ((Converted) result)._value : result;
    }
}
