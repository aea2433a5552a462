package io.pinotconform.engine;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Finds a word in keys. It skips as Horspool's search does, so most keys cost one or two looks. Immutable. */
final class KeyWatch {
    private final byte[] _word;

    /** For each byte value, how far the word's end must move to line it up with that byte. */
    private final int[] _shifts = new int[256];

    KeyWatch(String word) {
        _word = word.getBytes(StandardCharsets.UTF_8);
        Arrays.fill(_shifts, _word.length);
        for (int i = 0; i < _word.length; i++) {
            _shifts[_word[i] & 0xFF] = _word.length - 1 - i;
        }
    }

    byte lastByte() {
        return _word[_word.length - 1];
    }

    /** Whether the word ends the key, or a dot-separated part of it. */
    boolean endsPartOf(byte[] key, int from, int to) {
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

    private boolean endsPartAt(byte[] key, int end, int to) {
        return (end == to || key[end] == '.') && Arrays.equals(key, end - _word.length, end, _word, 0, _word.length);
    }
}
