package io.pinotconform.engine.internal.column;

import io.pinotconform.json.ByteWords;
import io.pinotconform.json.JsonText;
import org.jspecify.annotations.Nullable;

/**
 * Gives one column's repeated short texts as the same string again. That saves making it, and saves Pinot hashing it.
 * A column whose values seldom repeat is soon left alone. It belongs to one thread.
 */
final class TextCache {
    /** A text of up to four words is known by those words, so that no bytes need be kept or compared. */
    private static final int MAX_BYTES = 4 * Long.BYTES;

    private static final int WORDS = 4;
    private static final int SLOT_BITS = 6;

    /** A hit earns one and a miss costs one. In debt the cache rests for {@link #REST} values, then tries again. */
    private static final int FULL_CREDIT = 128;

    private static final int REST = 1 << 13;

    private final long[] _words = new long[WORDS << SLOT_BITS];
    private final @Nullable String[] _texts = new String[1 << SLOT_BITS];
    private int _credit = FULL_CREDIT;

    /** The string of a range of printable ASCII. */
    String get(byte[] in, int from, int to) {
        int length = to - from;
        if (_credit < 0) {
            _credit = _credit == -1 ? FULL_CREDIT : _credit + 1;
            return JsonText.ascii(in, from, to);
        }
        if (length > MAX_BYTES) {
            return JsonText.ascii(in, from, to);
        }
        long first = ByteWords.head(in, from, to);
        long last = length > Long.BYTES ? ByteWords.at(in, to - Long.BYTES) : 0;
        long second = length > 2 * Long.BYTES ? ByteWords.at(in, from + Long.BYTES) : 0;
        long third = length > 2 * Long.BYTES ? ByteWords.at(in, to - 2 * Long.BYTES) : 0;
        int slot = (int) (((first + 31 * last + second) * ByteWords.MIXER) >>> (Long.SIZE - SLOT_BITS));
        long[] words = _words;
        int at = slot * WORDS;
        String text = _texts[slot];
        long difference =
                (words[at + 3] ^ last) | (words[at + 2] ^ third) | (words[at + 1] ^ second) | (words[at] ^ first);
        if (difference == 0 && text != null && text.length() == length) {
            _credit = Math.min(FULL_CREDIT, _credit + 1);
            return text;
        }
        _credit = _credit == 0 ? -REST : _credit - 1;
        words[at] = first;
        words[at + 1] = second;
        words[at + 2] = third;
        words[at + 3] = last;
        text = JsonText.ascii(in, from, to);
        _texts[slot] = text;
        return text;
    }
}
