package io.pinotconform.engine;

import io.pinotconform.engine.internal.framing.Rejection;

/** A record that could not be accepted. */
public final class Reject {
    private final Rejection _rejection;

    Reject(Rejection rejection) {
        _rejection = rejection;
    }

    public RejectReason reason() {
        return _rejection.reason();
    }

    /** Why, at which byte, and what to do. It quotes nothing of the record. */
    public String message() {
        return _rejection.message();
    }

    /** The line of its file on which the record begins, from 1. It is 0 for a message. */
    public long line() {
        return _rejection.line();
    }

    /**
     * The record's text, up to {@code maxRecordBytes}. Dropped paths are left out of it if it is JSON. Malformed text
     * has no paths, so it is cut where it first names a dropped key.
     */
    public String text() {
        return _rejection.text();
    }

    /** The value of the reject column. */
    String toJson() {
        return _rejection.toJson();
    }
}
