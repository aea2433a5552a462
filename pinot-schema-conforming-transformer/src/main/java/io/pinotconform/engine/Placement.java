package io.pinotconform.engine;

import org.jspecify.annotations.Nullable;

/** Where one value of a record went, and why. For people to read: the wording may change. */
public final class Placement {
    private final String _path;
    private final String _destination;
    private final String _reason;
    private final @Nullable String _value;

    Placement(String path, String destination, String reason, @Nullable String value) {
        _path = path;
        _destination = destination;
        _reason = reason;
        _value = value;
    }

    public String path() {
        return _path;
    }

    /** The columns that got it, joined by " + ". Empty if it went nowhere. */
    public String destination() {
        return _destination;
    }

    public String reason() {
        return _reason;
    }

    /** The value as compact JSON, less dropped paths. Null if it went nowhere. */
    public @Nullable String value() {
        return _value;
    }
}
