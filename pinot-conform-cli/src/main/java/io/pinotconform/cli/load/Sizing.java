package io.pinotconform.cli.load;

import com.google.common.primitives.Longs;
import org.jspecify.annotations.Nullable;

/** How large a segment may be, in rows and in bytes of JSON, and how many are built at once. */
public record Sizing(int rows, long bytes, int builders) {
    private static final long MB = 1 << 20;
    /** What an index builder takes whatever the segment's size. */
    private static final long BUILDER_HEAP = 64 * MB;
    /** Dictionaries and indexes keep each distinct value as several objects. */
    private static final int HEAP_PER_JSON_BYTE = 8;
    /** Cores stay idle rather than build smaller segments than this. */
    private static final long PREFERRED_BYTES = 24 * MB;

    private static final long MIN_BYTES = 4 * MB;
    private static final long MAX_BYTES = 512 * MB;

    static Sizing of(long heap, int cores, int rows, @Nullable Integer megabytes) {
        long wanted = megabytes == null ? PREFERRED_BYTES : megabytes * MB;
        int builders =
                (int) Longs.constrainToRange(budget(heap) / (BUILDER_HEAP + wanted * HEAP_PER_JSON_BYTE), 1, cores);
        return new Sizing(
                rows, megabytes == null ? Math.min(affordableBytes(heap, builders), MAX_BYTES) : wanted, builders);
    }

    /** The JSON of the largest segment that each of so many builders can build at once. */
    public static long affordableBytes(long heap, int builders) {
        return Math.max(MIN_BYTES, (budget(heap) / builders - BUILDER_HEAP) / HEAP_PER_JSON_BYTE);
    }

    /** The last quarter is for reading, sorting keys and the garbage collector. */
    private static long budget(long heap) {
        return heap / 4 * 3;
    }
}
