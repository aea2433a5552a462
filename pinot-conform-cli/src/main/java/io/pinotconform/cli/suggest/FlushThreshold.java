package io.pinotconform.cli.suggest;

import static io.pinotconform.cli.output.Console.count;

import io.pinotconform.cli.profile.Profile;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.apache.pinot.spi.stream.StreamConfig;

/**
 * The rows that a server consumes for a table before it commits them. Pinot's threshold by size would not do: it goes
 * by the compressed segment, which says little about the memory of a consuming one.
 */
final class FlushThreshold {

    private static final long JSON_BYTES = 100_000_000;

    /** Pinot divides the threshold among a server's partitions, and each needs a row. */
    private static final long MIN_ROWS = 100;

    private static final MathContext TWO_DIGITS = new MathContext(2, RoundingMode.DOWN);

    private FlushThreshold() {}

    static long rowsFor(Profile profile) {
        long rows = new BigDecimal(JSON_BYTES / meanBytes(profile), TWO_DIGITS).longValue();
        return Math.max(MIN_ROWS, Math.min(rows, StreamConfig.DEFAULT_FLUSH_THRESHOLD_ROWS));
    }

    static String reasonFor(Profile profile) {
        return "a server commits after " + count(rowsFor(profile), "row") + " of about "
                + count(meanBytes(profile), "byte") + ", which bounds the memory of its consuming segments";
    }

    private static long meanBytes(Profile profile) {
        return Math.max(1, profile.bytes() / Math.max(1, profile.records()));
    }
}
