package io.pinotconform.engine.internal.framing;

import java.io.IOException;

/** A file begins as UTF-16 or as binary data does. */
public final class NotUtf8Exception extends IOException {
    /** The message without its fix, for a caller that can offer another. */
    public static final String PROBLEM = "The file is UTF-16 or binary, but JSON must be UTF-8.";

    private static final long serialVersionUID = 1L;

    NotUtf8Exception() {
        super(PROBLEM + " Save it as UTF-8.");
    }
}
