package io.pinotconform.engine;

/** A record gave no row. The conformer, and a stream of records, can go on with the next. */
public final class RejectedRecordException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Reject _reject;

    RejectedRecordException(Reject reject) {
        this(reject.message(), reject);
    }

    /** With a message that also says where the record came from. */
    public RejectedRecordException(String message, Reject reject) {
        super(message, null, false, false);
        _reject = reject;
    }

    public Reject reject() {
        return _reject;
    }
}
