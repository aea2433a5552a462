package io.pinotconform.query.scan;

import io.pinotconform.engine.internal.path.PathValue;
import org.jspecify.annotations.Nullable;

/** The distinct values at a path in one segment. In a consuming segment it grows. */
public interface ValueDictionary {
    @Nullable
    PathValue get(int id);

    /** True only if the value is a string, and not this one. */
    default boolean isOtherString(int id, byte[] utf8) {
        return false;
    }
}
