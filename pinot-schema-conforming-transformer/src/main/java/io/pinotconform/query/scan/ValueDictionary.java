package io.pinotconform.query.scan;

import io.pinotconform.engine.internal.path.PathValue;
import org.jspecify.annotations.Nullable;

/** The distinct values at a path in one segment. In a consuming segment it grows. */
public interface ValueDictionary {
    @Nullable
    PathValue get(int id);
}
