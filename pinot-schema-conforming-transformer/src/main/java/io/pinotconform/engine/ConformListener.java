package io.pinotconform.engine;

/** Hears what a {@link Conformer} does, on that conformer's thread. */
public interface ConformListener {
    /** A record became a row, with this many UTF-8 bytes in each extras column. */
    default void conformed(int indexableBytes, int unindexableBytes) {}

    /** The record's value for this column was not null, and did not fit. */
    default void misfit(String column) {}

    /**
     * The option {@code repairJson} corrected a record, which is then conformed as any other. A message that had to be
     * corrected before it could be split counts once.
     */
    default void repaired() {}

    /** A string at or below a path to parse was not JSON, and lost the part that may hold a dropped or hashed value. */
    default void cutString() {}

    /** A record was rejected, whether it is then thrown, stored in the reject column, or left out of an array. */
    default void rejected(Reject reject) {}
}
