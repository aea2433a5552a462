package io.pinotconform.engine.internal.reshape;

/** Reshaping has made a record too long, or its shape too large. */
public final class TooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean _isShape;

    private TooLargeException(boolean isShape) {
        super(null, null, false, false);
        _isShape = isShape;
    }

    static TooLargeException ofRecord() {
        return new TooLargeException(false);
    }

    static TooLargeException ofShape() {
        return new TooLargeException(true);
    }

    public boolean isShape() {
        return _isShape;
    }
}
