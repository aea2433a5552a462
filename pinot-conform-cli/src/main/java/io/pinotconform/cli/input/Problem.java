package io.pinotconform.cli.input;

/**
 * A line or row that is no record. The message quotes nothing of it, and {@code raw} holds no dropped value wherever
 * paths can be told.
 */
public record Problem(String reason, String message, String raw, boolean isNotUtf8) {
    public Problem(String reason, String message, String raw) {
        this(reason, message, raw, false);
    }
}
