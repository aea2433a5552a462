package io.pinotconform.engine;

/** Why a record gave no row. */
public enum RejectReason {
    /** The bytes are not JSON in UTF-8. */
    BROKEN_JSON,
    /** The message or the file ends in the middle of the record. */
    CUT_OFF,
    /** The record is JSON, but not an object. */
    NOT_AN_OBJECT,
    /** The record is nested deeper than {@code maxDepth}. */
    TOO_DEEP,
    /** The record is longer than {@code maxRecordBytes}. */
    TOO_LARGE,
    /** The decoder that ours wraps could not read the message. */
    UNDECODABLE,
    /** The primary key of an upsert or dedup table is missing, or does not fit its column. */
    BAD_PRIMARY_KEY,
    /** The record has fewer non-null paths than {@code requiredFields} asks for. */
    MISSING_FIELDS,
    /** A value does not fit its column, and {@code onMisfit} is {@code reject}. */
    MISFIT,
    /** An upsert table's comparison column is missing or does not fit, or the record fills more than one of several. */
    BAD_COMPARISON_VALUE,
    /** The time by which a dedup table lets keys expire is missing, or does not fit its column. */
    BAD_DEDUP_TIME,
    /** The value for an upsert table's {@code deleteRecordColumn} does not fit it. */
    BAD_DELETE_FLAG,
    /** A transform function or the filter of a table without {@code continueOnError} fails on a stream's record. */
    TRANSFORM_FAILED
}
