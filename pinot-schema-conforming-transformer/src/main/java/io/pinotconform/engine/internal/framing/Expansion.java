package io.pinotconform.engine.internal.framing;

import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.record.RefusedRecordException;
import io.pinotconform.json.BadJsonException;

/** Holds what one message expands to within {@code maxExpandedBytes}. Past it, a {@link BadJsonException} is thrown. */
final class Expansion {
    /** About the heap of a row with few columns. */
    private static final int ROW_BYTES = 512;

    /** A file's records are taken one at a time, so a large message may expand in proportion to its size. */
    private static final int FILE_FACTOR = 100;

    private Expansion() {}

    /** For a message whose rows are all held at once. The bytes are those of enclosing members, in all its records. */
    static void checkHeld(long records, long copiedBytes, int maxExpandedBytes) {
        if (records > 1 && records * ROW_BYTES + copiedBytes > maxExpandedBytes) {
            throw tooLarge(
                    "The message's rows, at " + ROW_BYTES + " bytes each and a copy of any enclosing fields, take more"
                            + " than",
                    maxExpandedBytes);
        }
    }

    static void checkInFile(long messageBytes, long copiedBytes, int maxExpandedBytes) {
        if (copiedBytes > maxExpandedBytes && copiedBytes > FILE_FACTOR * messageBytes) {
            throw tooLarge(
                    "Copying the message's enclosing fields into each of its records takes " + copiedBytes
                            + " bytes, which is more than " + FILE_FACTOR + " times its size and than",
                    maxExpandedBytes);
        }
    }

    private static BadJsonException tooLarge(String problem, int maxExpandedBytes) {
        return new RefusedRecordException(
                RejectReason.TOO_LARGE,
                problem + " the " + maxExpandedBytes + " bytes of maxExpandedBytes",
                "Put fewer records or smaller enclosing fields in a message, or raise maxExpandedBytes.");
    }
}
