package io.pinotconform.engine.internal.reshape;

/** Reshaping has made a record too long. */
public final class TooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooLargeException() {
        super(null, null, false, false);
    }
}
