package io.pinotconform.engine.internal.inspect;

import io.pinotconform.config.ConformConfig;
import io.pinotconform.engine.internal.framing.DropRules;
import java.nio.charset.StandardCharsets;

/** Makes a record safe to quote in a log or a report. Immutable. */
public final class Redactor {
    private final DropRules _rules;

    public Redactor(ConformConfig config) {
        _rules = new DropRules(config);
    }

    /** The record's text without the values of {@code fieldPathsToDrop}. */
    public String redact(byte[] record) {
        return new String(_rules.redact(record, true), StandardCharsets.UTF_8);
    }
}
