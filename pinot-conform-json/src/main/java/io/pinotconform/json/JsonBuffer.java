package io.pinotconform.json;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A reused buffer that compact JSON is written to, in UTF-8. It belongs to one thread. */
public final class JsonBuffer {
    private static final int INITIAL_BYTES = 1 << 10;

    /** A buffer that one large record grew past this is let go. */
    private static final int MAX_KEPT_BYTES = 1 << 20;

    /** The longest form of one char: a backslash, a u and four digits. */
    private static final int MAX_CHAR_BYTES = 6;

    private static final int MAX_LONG_BYTES = 20;

    /** From here an array for the text costs less than going char by char. */
    private static final int MIN_BULK_CHARS = 16;

    private byte[] _bytes = new byte[INITIAL_BYTES];
    private int _size;
    private int _mostExpected;

    public JsonBuffer clear() {
        return clear(0);
    }

    /** If it gets large, it grows to this size at once, since each step needs the old array beside the new. */
    public JsonBuffer clear(int mostExpected) {
        _mostExpected = mostExpected;
        if (_bytes.length > MAX_KEPT_BYTES) {
            _bytes = new byte[INITIAL_BYTES];
        }
        _size = 0;
        return this;
    }

    public byte[] bytes() {
        return _bytes;
    }

    public int size() {
        return _size;
    }

    public void truncate(int size) {
        _size = size;
    }

    public void append(char ascii) {
        reserve(1);
        _bytes[_size++] = (byte) ascii;
    }

    public void append(byte[] in, int from, int to) {
        reserve(to - from);
        System.arraycopy(in, from, _bytes, _size, to - from);
        _size += to - from;
    }

    /** Appends what is JSON already. */
    public void appendJson(String json) {
        byte[] bytes = json.getBytes(StandardCharsets.UTF_8);
        append(bytes, 0, bytes.length);
    }

    public void appendLong(long value) {
        reserve(MAX_LONG_BYTES);
        _size = NumberOutput.outputLong(value, _bytes, _size);
    }

    /** Ends a container whose items were each written with a comma after them. */
    public void close(char bracket) {
        if (_bytes[_size - 1] == ',') {
            _size--;
        }
        append(bracket);
    }

    /** Appends checked JSON without its white space and, if asked, with no more escapes than it needs. */
    public void appendCompact(byte[] in, int from, int to, boolean unescape) {
        int copied = from;
        int p = from;
        while (p < to) {
            if (in[p] == '"') {
                int end = JsonText.end(in, p);
                if (unescape) {
                    append(in, copied, p);
                    appendText(JsonText.decode(in, p, end));
                    copied = end;
                }
                p = end;
            } else if (JsonText.isSpace(in[p])) {
                append(in, copied, p);
                copied = ++p;
            } else {
                p++;
            }
        }
        append(in, copied, to);
    }

    /** Appends a JSON text. Half a surrogate pair, which UTF-8 cannot hold, is escaped. */
    public void appendText(String text) {
        int length = text.length();
        if (length >= MIN_BULK_CHARS && appendIfPlain(text)) {
            return;
        }
        append('"');
        int i = 0;
        while (i < length) {
            reserve(length - i + MAX_CHAR_BYTES);
            byte[] bytes = _bytes;
            int shift = _size - i;
            for (; i < length; i++) {
                char c = text.charAt(i);
                if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                    break;
                }
                bytes[shift + i] = (byte) c;
            }
            _size = shift + i;
            if (i < length) {
                int codePoint = text.codePointAt(i);
                appendUnusual(codePoint);
                i += Character.charCount(codePoint);
            }
        }
        append('"');
    }

    /** The JDK encodes a whole text much faster than a loop can. It writes '?' for half a surrogate pair. */
    private boolean appendIfPlain(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        int length = encoded.length;
        long stops = JsonScanner.textStops(ByteWords.at(encoded, length - Long.BYTES));
        long marks = ByteWords.marksOf(ByteWords.at(encoded, length - Long.BYTES), '?');
        for (int p = 0; p < length - Long.BYTES; p += Long.BYTES) {
            long word = ByteWords.at(encoded, p);
            stops |= JsonScanner.textStops(word);
            marks |= ByteWords.marksOf(word, '?');
        }
        if (stops != 0 || (marks != 0 && !JsonText.ascii(encoded, 0, length).equals(text))) {
            return false;
        }
        reserve(length + 2);
        _bytes[_size] = '"';
        System.arraycopy(encoded, 0, _bytes, _size + 1, length);
        _size += length + 2;
        _bytes[_size - 1] = '"';
        return true;
    }

    /** Appends one character of a string, escaped if it must be. */
    void appendUnusual(int codePoint) {
        int letter = JsonText.ESCAPED_CHARS.indexOf(codePoint);
        if (letter >= 0) {
            append('\\');
            append(JsonText.ESCAPE_LETTERS.charAt(letter));
        } else if (codePoint < ' ' || Character.getType(codePoint) == Character.SURROGATE) {
            append('\\');
            append('u');
            for (int shift = 12; shift >= 0; shift -= 4) {
                append(Character.forDigit(codePoint >> shift & 0xF, 16));
            }
        } else {
            appendJson(Character.toString(codePoint));
        }
    }

    private void reserve(int more) {
        if (_size + more > _bytes.length) {
            grow(more);
        }
    }

    private void grow(int more) {
        int needed = _size + more;
        boolean isExpected = needed > MAX_KEPT_BYTES && needed <= _mostExpected;
        _bytes = Arrays.copyOf(
                _bytes, isExpected ? _mostExpected : Math.max(needed, _bytes.length + (_bytes.length >> 1)));
    }

    @Override
    public String toString() {
        return new String(_bytes, 0, _size, StandardCharsets.UTF_8);
    }
}
