package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.plan.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one value of a record went, and why. */
public final class PlacedValue {
    private final String _path;
    private final List<String> _columns;
    private final Verdict _verdict;
    private final @Nullable String _json;

    PlacedValue(String path, List<String> columns, Verdict verdict, @Nullable String json) {
        _path = path;
        _columns = columns;
        _verdict = verdict;
        _json = json;
    }

    public String path() {
        return _path;
    }

    /** The columns that got it, the extras among them. */
    public List<String> columns() {
        return _columns;
    }

    public Verdict verdict() {
        return _verdict;
    }

    /** The value as compact JSON, less dropped paths. Null if it is no longer part of the record. */
    public @Nullable String json() {
        return _json;
    }
}
