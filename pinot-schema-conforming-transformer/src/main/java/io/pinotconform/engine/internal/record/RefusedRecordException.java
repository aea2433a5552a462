package io.pinotconform.engine.internal.record;

import io.pinotconform.json.BadJsonException;

/** A record is refused for another reason than its syntax. */
public final class RefusedRecordException extends BadJsonException {
    private static final long serialVersionUID = 1L;

    private final Refusal _refusal;

    public RefusedRecordException(Refusal refusal, String problem, String fix) {
        this(refusal, NOWHERE, problem, fix);
    }

    private RefusedRecordException(Refusal refusal, int position, String problem, String fix) {
        super(position, problem, fix);
        _refusal = refusal;
    }

    public static RefusedRecordException notAnObject(int position) {
        return new RefusedRecordException(
                Refusal.NOT_AN_OBJECT, position, "The record is not a JSON object", "Write it as {...}.");
    }

    static RefusedRecordException tooLarge(int position, int maxBytes) {
        return new RefusedRecordException(
                Refusal.TOO_LARGE,
                position,
                "The record is longer than the " + maxBytes + " bytes of maxRecordBytes",
                "Split it, or raise maxRecordBytes.");
    }

    Refusal refusal() {
        return _refusal;
    }
}
