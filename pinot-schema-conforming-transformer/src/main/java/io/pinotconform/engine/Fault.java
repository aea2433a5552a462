package io.pinotconform.engine;

/** Stops the work on one record. It has no stack trace, because bad input is ordinary, and never quotes the input. */
final class Fault extends RuntimeException {
    /** The position of a fault that belongs to the whole record. */
    static final int NOWHERE = -1;

    private static final long serialVersionUID = 1L;

    private final RejectReason _reason;
    private final int _position;
    private final String _problem;
    private final String _fix;

    Fault(RejectReason reason, int position, String problem, String fix) {
        super(problem, null, false, false);
        _reason = reason;
        _position = position;
        _problem = problem;
        _fix = fix;
    }

    static Fault expected(int position, String what) {
        return new Fault(
                RejectReason.BROKEN_JSON,
                position,
                "Broken JSON: expected " + what,
                "Correct its writer: JSON has no comments, single quotes, trailing commas or NaN.");
    }

    static Fault unfinished(RejectReason reason, int position) {
        return new Fault(
                reason, position, "The JSON ends before it is complete", "Check what cut it, and send it again whole.");
    }

    static Fault tooDeep(int position, int maxDepth) {
        return new Fault(
                RejectReason.TOO_DEEP,
                position,
                "The record is nested deeper than the " + maxDepth + " levels of maxDepth",
                "Flatten it, or raise maxDepth.");
    }

    RejectReason reason() {
        return _reason;
    }

    /** The index in the input array of the offending byte, or {@link #NOWHERE}. */
    int position() {
        return _position;
    }

    /** Why, where and what to do, with the offset counted from {@code origin}. */
    String describe(int origin) {
        return _problem + (_position == NOWHERE ? "" : ", at byte offset " + (_position - origin)) + ". " + _fix;
    }
}
