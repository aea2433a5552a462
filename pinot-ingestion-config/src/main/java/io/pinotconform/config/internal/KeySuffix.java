package io.pinotconform.config.internal;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The rule of {@code unindexableFieldSuffix}: a key is suffixed if the suffix ends it, or a dot-separated part of it.
 * The search skips as Horspool's does, so most keys cost one or two looks. Immutable.
 */
public final class KeySuffix {
    private final byte[] _word;

    /** For each byte value, how far the word's end must move to line it up with that byte. */
    private final int[] _shifts = new int[256];

    public KeySuffix(String word) {
        _word = word.getBytes(StandardCharsets.UTF_8);
        Arrays.fill(_shifts, _word.length);
        for (int i = 0; i < _word.length; i++) {
            _shifts[_word[i] & 0xFF] = _word.length - 1 - i;
        }
    }

    public byte lastByte() {
        return _word[_word.length - 1];
    }

    /** Whether the word ends the key, or a dot-separated part of it. */
    public boolean endsPartOf(byte[] key, int from, int to) {
        int last = from + _word.length - 1;
        while (last < to) {
            int shift = _shifts[key[last] & 0xFF];
            if (shift == 0 && endsPartAt(key, last + 1, to)) {
                return true;
            }
            last += Math.max(shift, 1);
        }
        return false;
    }

    /** Whether any key of a dotted path is suffixed. */
    public boolean isIn(String path) {
        byte[] bytes = path.getBytes(StandardCharsets.UTF_8);
        return endsPartOf(bytes, 0, bytes.length);
    }

    private boolean endsPartAt(byte[] key, int end, int to) {
        return (end == to || key[end] == '.') && Arrays.equals(key, end - _word.length, end, _word, 0, _word.length);
    }
}
