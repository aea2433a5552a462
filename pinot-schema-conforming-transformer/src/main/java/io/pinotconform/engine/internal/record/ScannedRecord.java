package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.reshape.Shape;
import io.pinotconform.json.JsonBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A JSON object that has been checked, as a range of bytes. It is valid for as long as they stay unchanged. */
public final class ScannedRecord {
    private final byte[] _bytes;
    private final int _start;
    private final int _end;
    private final boolean _spaced;
    private final boolean _deep;
    private final @Nullable Shape _shape;

    ScannedRecord(byte[] bytes, int start, int end, boolean spaced, boolean deep) {
        this(bytes, start, end, spaced, deep, null);
    }

    private ScannedRecord(byte[] bytes, int start, int end, boolean spaced, boolean deep, @Nullable Shape shape) {
        _shape = shape;
        _bytes = bytes;
        _start = start;
        _end = end;
        _spaced = spaced;
        _deep = deep;
    }

    public byte[] bytes() {
        return _bytes;
    }

    public int start() {
        return _start;
    }

    public int end() {
        return _end;
    }

    /** Whether it has white space between its tokens. */
    public boolean isSpaced() {
        return _spaced;
    }

    /** Whether it is nested too deeply for an ordinary thread's stack. */
    boolean isDeep() {
        return _deep;
    }

    /** How the record was written before it was reshaped, if the table keeps that. */
    @Nullable
    Shape shape() {
        return _shape;
    }

    ScannedRecord withShape(@Nullable Shape shape) {
        return new ScannedRecord(_bytes, _start, _end, _spaced, _deep, shape);
    }

    /** A copy, without white space. */
    public byte[] toCompactJson() {
        if (!_spaced) {
            return Arrays.copyOfRange(_bytes, _start, _end);
        }
        JsonBuffer compact = new JsonBuffer();
        compact.appendCompact(_bytes, _start, _end, false);
        return Arrays.copyOf(compact.bytes(), compact.size());
    }
}
