package io.pinotconform.engine.internal.column;

import io.pinotconform.json.JsonBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where the JSON of a decoded row stands for bytes or for a time. JSON has no form for either, so without this a column
 * would take the bytes 04e2 for the number 400, and a time for a count of its own unit. It belongs to one thread.
 */
public final class NonJsonValues {
    private final JsonBuffer _json;
    private final Set<Integer> _bytes = new HashSet<>();
    private final Map<Integer, Instant> _times = new HashMap<>();
    private byte @Nullable [] _reshaped;
    private IntUnaryOperator _originOf = IntUnaryOperator.identity();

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

    /**
     * Call it for each record that may be reshaped. The function maps a position in {@code reshaped} to one in {@code
     * in}.
     */
    public void follow(byte[] in, byte @Nullable [] reshaped, IntUnaryOperator originOf) {
        _reshaped = in == _json.bytes() ? reshaped : null;
        _originOf = _reshaped == null ? IntUnaryOperator.identity() : originOf;
    }

    /** Whether {@code in} is the row's JSON, and has any such value. The look-ups below hold only then. */
    public boolean areIn(byte[] in) {
        return (in == _json.bytes() || in == _reshaped) && !(_bytes.isEmpty() && _times.isEmpty());
    }

    boolean isBytesAt(int position) {
        return _bytes.contains(_originOf.applyAsInt(position));
    }

    @Nullable
    Instant timeAt(int position) {
        return _times.get(_originOf.applyAsInt(position));
    }
}
