package io.pinotconform.json;

/** Stops the work on one record. It has no stack trace, because bad input is ordinary, and never quotes the input. */
public class BadJsonException extends RuntimeException {
    /** The position of a fault that belongs to the whole record. */
    public static final int NOWHERE = -1;

    private static final long serialVersionUID = 1L;

    private enum Kind {
        CUT_OFF,
        TOO_DEEP,
        NOT_UTF8,
        OTHER
    }

    private final Kind _kind;
    private final int _position;
    private final String _problem;
    private final String _fix;

    protected BadJsonException(int position, String problem, String fix) {
        this(Kind.OTHER, position, problem, fix);
    }

    private BadJsonException(Kind kind, int position, String problem, String fix) {
        super(problem, null, false, false);
        _kind = kind;
        _position = position;
        _problem = problem;
        _fix = fix;
    }

    public static BadJsonException expected(int position, String what) {
        return new BadJsonException(
                position,
                "Malformed JSON: expected " + what,
                "Correct its writer: JSON has no comments, single quotes, trailing commas or NaN.");
    }

    /** The JSON is incomplete, because the input ends or because something else follows. */
    public static BadJsonException unfinished(int position, boolean inputEnds) {
        return new BadJsonException(
                inputEnds ? Kind.CUT_OFF : Kind.OTHER,
                position,
                "The JSON ends before it is complete",
                "Check what cut it, and send it again whole.");
    }

    public static BadJsonException tooDeep(int position, int maxDepth) {
        return new BadJsonException(
                Kind.TOO_DEEP,
                position,
                "The record is nested deeper than the " + maxDepth + " levels of maxDepth",
                "Flatten it, or raise maxDepth.");
    }

    static BadJsonException notUtf8(int position) {
        return new BadJsonException(Kind.NOT_UTF8, position, "The text is not valid UTF-8", "Convert it to UTF-8.");
    }

    /** Whether the input ends inside the JSON. */
    public boolean isCutOff() {
        return _kind == Kind.CUT_OFF;
    }

    public boolean isTooDeep() {
        return _kind == Kind.TOO_DEEP;
    }

    public boolean isNotUtf8() {
        return _kind == Kind.NOT_UTF8;
    }

    /** The index in the input array of the offending byte, or {@link #NOWHERE}. */
    public int position() {
        return _position;
    }

    /** Why, where and what to do, with the offset counted from {@code origin}. */
    public String describe(int origin) {
        return _problem + (_position == NOWHERE ? "" : ", at byte offset " + (_position - origin)) + ". " + _fix;
    }
}
