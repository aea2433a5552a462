package io.pinotconform.engine;

import io.pinotconform.engine.internal.record.PlacedValue;
import org.jspecify.annotations.Nullable;

/** Where one value of a record went, and why. For people to read: the wording may change. */
public final class Placement {
    private final PlacedValue _placed;

    Placement(PlacedValue placed) {
        _placed = placed;
    }

    public String path() {
        return _placed.path();
    }

    /** The columns that got it, joined by " + ". Empty if it went nowhere. */
    public String destination() {
        return String.join(" + ", _placed.columns());
    }

    public String reason() {
        return _placed.verdict().reason();
    }

    /** The value as compact JSON, less dropped paths. Null if it went nowhere. */
    public @Nullable String value() {
        return _placed.json();
    }
}
