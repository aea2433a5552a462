package io.pinotconform.engine.internal.inspect;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.internal.framing.DropRules;
import io.pinotconform.engine.internal.reshape.TextRedactor;
import java.nio.charset.StandardCharsets;

/** Makes a record safe to quote in a log or a report. Threads may share it. */
public final class Redactor {
    private final DropRules _rules;
    private final TextRedactor _text;

    public Redactor(BlockOptions config) {
        _rules = new DropRules(config);
        _text = new TextRedactor(config.reshape().patternsToRedact());
    }

    /** One value, such as a cell, without the matches of {@code patternsToRedact}. */
    public String redactValue(String value) {
        return _text.redact(value);
    }

    /** The record's text without dropped, hashed or redacted values. */
    public String redact(byte[] record) {
        return new String(_rules.redact(record, true), StandardCharsets.UTF_8);
    }
}
