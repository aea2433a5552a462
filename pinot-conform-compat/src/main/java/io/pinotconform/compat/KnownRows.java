package io.pinotconform.compat;

import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** An INT function that may know its result for a whole segment, so that a filter on it need not scan. */
public interface KnownRows {
    /**
     * Null if it does not know.
     *
     * @param rows the number of rows that the query sees
     */
    @Nullable
    ImmutableRoaringBitmap rowsWhere(IntPredicate result, int rows);
}
