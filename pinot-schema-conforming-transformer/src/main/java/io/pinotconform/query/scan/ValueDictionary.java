package io.pinotconform.query.scan;

import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.pathindex.IndexedPath;
import org.jspecify.annotations.Nullable;

/** The distinct values at a path in one segment. In a consuming segment it grows. */
public interface ValueDictionary {
    @Nullable
    PathValue get(int id);

    /** May tell, for this id and its neighbours, which are strings other than this one. */
    default void sieve(int id, byte[] utf8, IndexedPath.Runs runs) {}
}
