package io.pinotconform.cli.load;

import org.jspecify.annotations.Nullable;

/**
 * Which records become rows, and how the rows are split into segments.
 *
 * @param dedupe null to keep records that share a primary key
 * @param segmentMegabytes null for what the heap allows
 */
public record LoadSettings(
        RejectLimit maxRejects,
        @Nullable Keep dedupe,
        int rowsPerSegment,
        @Nullable Integer segmentMegabytes) {
    public static final int DEFAULT_ROWS_PER_SEGMENT = 5_000_000;
    public static final LoadSettings DEFAULTS =
            new LoadSettings(RejectLimit.NONE, null, DEFAULT_ROWS_PER_SEGMENT, null);

    /** Which of the records with one primary key becomes a row. */
    public enum Keep {
        FIRST,
        LAST
    }

    Sizing sizing() {
        Runtime runtime = Runtime.getRuntime();
        return Sizing.of(runtime.maxMemory(), runtime.availableProcessors(), rowsPerSegment, segmentMegabytes);
    }
}
