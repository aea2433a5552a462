package io.pinotconform.engine.internal.column;

import io.pinotconform.engine.internal.json.JsonBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where the JSON of a decoded row stands for bytes or for a time. JSON has no form for either, so without this a column
 * would take the bytes 04e2 for the number 400, and a time for a count of its own unit. It belongs to one thread.
 */
public final class NonJsonValues {
    private final JsonBuffer _json;
    private final Set<Integer> _bytes = new HashSet<>();
    private final Map<Integer, Instant> _times = new HashMap<>();

    NonJsonValues(JsonBuffer json) {
        _json = json;
    }

    void clear() {
        _bytes.clear();
        _times.clear();
    }

    /** The next value in the buffer is bytes. */
    void markBytes() {
        _bytes.add(_json.size());
    }

    /** The next value in the buffer is this time. */
    void markTime(Instant time) {
        _times.put(_json.size(), time);
    }

    /** Whether {@code in} is the row's JSON, and has any such value. The look-ups below hold only then. */
    public boolean areIn(byte[] in) {
        return in == _json.bytes() && !(_bytes.isEmpty() && _times.isEmpty());
    }

    boolean isBytesAt(int position) {
        return _bytes.contains(position);
    }

    @Nullable
    Instant timeAt(int position) {
        return _times.get(position);
    }
}
