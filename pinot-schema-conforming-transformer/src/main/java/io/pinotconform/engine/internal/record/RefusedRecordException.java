package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.RejectReason;
import io.pinotconform.json.BadJsonException;

/** A record is refused for another reason than its syntax. */
public final class RefusedRecordException extends BadJsonException {
    private static final long serialVersionUID = 1L;

    private final RejectReason _reason;

    public RefusedRecordException(RejectReason reason, String problem, String fix) {
        this(reason, NOWHERE, problem, fix);
    }

    private RefusedRecordException(RejectReason reason, int position, String problem, String fix) {
        super(position, problem, fix);
        _reason = reason;
    }

    public static RefusedRecordException notAnObject(int position) {
        return new RefusedRecordException(
                RejectReason.NOT_AN_OBJECT, position, "The record is not a JSON object", "Write it as {...}.");
    }

    static RefusedRecordException tooLarge(int position, int maxBytes) {
        return new RefusedRecordException(
                RejectReason.TOO_LARGE,
                position,
                "The record is longer than the " + maxBytes + " bytes of maxRecordBytes",
                "Split it, or raise maxRecordBytes.");
    }

    public static RejectReason reasonOf(BadJsonException fault) {
        if (fault instanceof RefusedRecordException) {
            return ((RefusedRecordException) fault)._reason;
        }
        return fault.isCutOff()
                ? RejectReason.CUT_OFF
                : fault.isTooDeep() ? RejectReason.TOO_DEEP : RejectReason.BROKEN_JSON;
    }
}
