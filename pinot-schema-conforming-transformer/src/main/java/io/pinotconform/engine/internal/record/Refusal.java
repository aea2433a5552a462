package io.pinotconform.engine.internal.record;

import io.pinotconform.json.BadJsonException;

/** Why a record gives no row. Each is the released {@code RejectReason} of its name, which explains it. */
public enum Refusal {
    BROKEN_JSON,
    CUT_OFF,
    NOT_AN_OBJECT,
    TOO_DEEP,
    TOO_LARGE,
    UNDECODABLE,
    BAD_PRIMARY_KEY,
    MISSING_FIELDS,
    MISFIT,
    BAD_COMPARISON_VALUE,
    BAD_DEDUP_TIME,
    BAD_DELETE_FLAG;

    public static Refusal of(BadJsonException fault) {
        if (fault instanceof RefusedRecordException) {
            return ((RefusedRecordException) fault).refusal();
        }
        return fault.isCutOff() ? CUT_OFF : fault.isTooDeep() ? TOO_DEEP : BROKEN_JSON;
    }
}
