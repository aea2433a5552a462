package io.pinotconform.cli.input;

import io.pinotconform.config.internal.BlockOptions;

/**
 * The most bytes of one row that a reader of a binary format holds. It is no less than the default of maxRecordBytes,
 * because a row's XML is longer than its JSON, and a reject's text is made from the whole of it.
 */
record ReadLimit(int bytes) {
    private static final int MIN_BYTES = 16 << 20;

    static ReadLimit of(BlockOptions config) {
        return new ReadLimit(Math.max(MIN_BYTES, config.limits().maxRecordBytes()));
    }

    String exceededBy(String subject) {
        return subject + " is longer than the read limit of " + bytes + " bytes. Shorten it, or raise maxRecordBytes"
                + " above its size.";
    }

    /** Thrown through a library, by the stream that it reads or writes. */
    static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }
}
