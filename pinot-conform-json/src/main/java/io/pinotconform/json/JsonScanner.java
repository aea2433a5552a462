package io.pinotconform.json;

import org.jspecify.annotations.Nullable;

/**
 * Steps over JSON tokens and values in UTF-8 bytes, and checks all that it passes: syntax, escapes and encoding.
 *
 * <p>Each method takes the position of a token's first byte and returns the position after it, or throws a
 * {@link BadJsonException}. What it noticed on the way collects in {@link #takeFlags}. It belongs to one thread.
 */
public final class JsonScanner {
    /** A text or key has a backslash escape. */
    public static final int ESCAPED = 1;

    public static final int NON_ASCII = 1 << 1;

    /** There is white space between tokens. */
    public static final int SPACED = 1 << 2;

    /** Valid JSON that other readers mishandle: half a surrogate pair, or a token past Jackson's default limits. */
    public static final int HAZARD = 1 << 3;

    /** A key passes the scanner's {@link KeyTest}. */
    public static final int WATCHED = 1 << 4;

    // Jackson's StreamReadConstraints.
    private static final int MAX_NUMBER_DIGITS = 1000;
    private static final int MAX_KEY_CHARS = 50_000;
    private static final int MAX_TEXT_CHARS = 20_000_000;

    /** Most keys end within this many bytes, and are read and watched in one go. */
    private static final int SHORT_KEY_BYTES = 4 * Long.BYTES;

    private static final long QUOTES = '"' * ByteWords.ONES;
    private static final long BACKSLASHES = '\\' * ByteWords.ONES;
    private static final long SPACES = ' ' * ByteWords.ONES;

    private static final long TRUE = ByteWords.of("true");
    private static final long FALSE = ByteWords.of("false");
    private static final long NULL = ByteWords.of("null");
    private static final long ZEROS = '0' * ByteWords.ONES;

    /** Added to a byte past '9', this sets its high bit. */
    private static final long PAST_NINE = (0x80 - ':') * ByteWords.ONES;

    /** The deepest nesting that Jackson reads. */
    public static final int MAX_DEPTH = 1000;

    private final @Nullable KeyTest _watch;

    /** The marker byte, repeated through a word. */
    private final long _watchedBytes;

    private int _maxDepth;
    private byte[] _in = {};
    private int _end;
    private int _flags;
    private double _arrayProduct;
    private int _deepest;
    private int _longestKey;

    public JsonScanner(int maxDepth) {
        this(maxDepth, null, (byte) '"');
    }

    /** Every key that the test matches must hold {@code markerByte}, so that other keys need no test. */
    public JsonScanner(int maxDepth, @Nullable KeyTest watch, byte markerByte) {
        _maxDepth = maxDepth;
        _watch = watch;
        _watchedBytes = (markerByte & 0xFF) * ByteWords.ONES;
    }

    public void limitDepth(int maxDepth) {
        _maxDepth = maxDepth;
    }

    /** A key in place of an array's next element shows that the one before, which ends there, closed too early. */
    public void refuseKeyAt(int p, int elementEnd) {
        if (isKeyAt(p)) {
            throw BadJsonException.expected(elementEnd - 1, "no closing bracket before a further key");
        }
    }

    private boolean isKeyAt(int p) {
        try {
            return at(p) == '"' && at(skipSpace(skipKey(p))) == ':';
        } catch (BadJsonException fault) {
            return false;
        }
    }

    public void reset(byte[] in, int end) {
        _in = in;
        _end = end;
        _flags = 0;
        _arrayProduct = 1;
        _deepest = 0;
        _longestKey = SHORT_KEY_BYTES;
    }

    /** Gives the flags raised since the last call. */
    public int takeFlags() {
        int flags = _flags;
        _flags = 0;
        return flags;
    }

    /** At least the product of the lengths of the non-empty arrays passed since {@link #reset}. */
    public double arrayProduct() {
        return _arrayProduct;
    }

    /** The most containers that were open at once since {@link #reset}. */
    public int depth() {
        return _deepest + 1;
    }

    /** At least the bytes of the longest key since {@link #reset}. */
    public int longestKey() {
        return _longestKey;
    }

    public void countArray(int length) {
        _arrayProduct *= length;
    }

    /** The byte at a position. Past the end it is NUL, which JSON allows nowhere. */
    public byte at(int p) {
        return p < _end ? _in[p] : 0;
    }

    /** Skips the value at {@code p}, which has {@code depth} containers around it. */
    public int skipValue(int p, int depth) {
        byte first = at(p);
        if (first == '{') {
            return skipObject(p, depth);
        }
        return first == '[' ? skipArray(p, depth) : skipScalar(p, first);
    }

    /** Objects inside objects only need counting, so this one loop takes them all without a call for each. */
    private int skipObject(int start, int depth) {
        int open = 0;
        int p = start;
        while (true) {
            byte first = at(p);
            if (first == '"') {
                p = nextItem(skipText(p), '}');
            } else if (first == '{') {
                p = enter(p, depth + open++);
                p = at(p) == '}' ? ~(p + 1) : p;
            } else {
                p = nextItem(first == '[' ? skipArray(p, depth + open) : skipNumberOrWord(p, first), '}');
            }
            while (p < 0) {
                if (--open == 0) {
                    return ~p;
                }
                p = nextItem(~p, '}');
            }
            p = skipColon(skipKey(p));
        }
    }

    private int skipArray(int start, int depth) {
        int p = enter(start, depth);
        if (at(p) == ']') {
            return p + 1;
        }
        int length = 0;
        do {
            p = nextItem(skipValue(p, depth + 1), ']');
            length++;
        } while (p >= 0);
        countArray(length);
        return ~p;
    }

    /** From an opening bracket to the first item, or to the closing bracket. */
    public int enter(int p, int depth) {
        if (depth >= _maxDepth) {
            throw BadJsonException.tooDeep(p, _maxDepth);
        }
        _deepest = Math.max(_deepest, depth);
        return skipSpace(p + 1);
    }

    /** From a container's start to its first item. If there is none, the complement (~) of the container's end. */
    public int firstItem(int start, int depth, char closing) {
        int p = enter(start, depth);
        return at(p) == closing ? ~(p + 1) : p;
    }

    /** From the end of an item to the next one. If there is none, the complement (~) of the container's end. */
    public int nextItem(int itemEnd, char closing) {
        byte next = at(itemEnd);
        if (next == ',') {
            return skipSpace(itemEnd + 1);
        }
        return next == closing ? ~(itemEnd + 1) : nextItemAfterSpace(itemEnd, closing);
    }

    private int nextItemAfterSpace(int itemEnd, char closing) {
        int p = skipSomeSpace(itemEnd);
        if (p == itemEnd) {
            throw expected(p, closing == '}' ? "',' or '}'" : "',' or ']'");
        }
        return nextItem(p, closing);
    }

    /** From the end of a key to its value. */
    public int skipColon(int keyEnd) {
        return skipSpace((at(keyEnd) == ':' ? keyEnd : findColon(keyEnd)) + 1);
    }

    private int findColon(int keyEnd) {
        int p = skipSomeSpace(keyEnd);
        if (at(p) != ':') {
            throw expected(p, "':'");
        }
        return p;
    }

    public int skipSpace(int p) {
        return at(p) > ' ' ? p : skipSomeSpace(p);
    }

    private int skipSomeSpace(int start) {
        int end = JsonText.skipSpace(_in, start, _end);
        _flags |= end == start ? 0 : SPACED;
        return end;
    }

    public int skipKey(int p) {
        byte[] in = _in;
        if (p + SHORT_KEY_BYTES < _end && in[p] == '"') {
            int from = p + 1;
            long stops = keyStops(ByteWords.at(in, from));
            while (stops == 0 && from - p < SHORT_KEY_BYTES - Long.BYTES) {
                from += Long.BYTES;
                stops = keyStops(ByteWords.at(in, from));
            }
            if (stops != 0 && in[from + ByteWords.firstMarked(stops)] == '"') {
                return from + ByteWords.firstMarked(stops) + 1;
            }
        }
        return skipAnyKey(p);
    }

    private long keyStops(long word) {
        return textStops(word) | (((word ^ _watchedBytes) - ByteWords.ONES) & ByteWords.HIGH_BITS);
    }

    private int skipAnyKey(int p) {
        if (at(p) != '"') {
            throw expected(p, "a key in double quotes");
        }
        int stop = nextStop(p + 1);
        if (at(stop) != '"' || stop - p > MAX_KEY_CHARS) {
            return skipUnusualKey(p, stop);
        }
        _longestKey = Math.max(_longestKey, stop - p);
        watch(_in, p + 1, stop);
        return stop + 1;
    }

    private int skipUnusualKey(int p, int stop) {
        int end = skipRestOfText(stop);
        _longestKey = Math.max(_longestKey, end - p);
        if (end - p > MAX_KEY_CHARS && JsonText.decode(_in, p, end).length() > MAX_KEY_CHARS) {
            _flags |= HAZARD;
        }
        if (ByteWords.indexOf(_in, stop, end, '\\') == end) {
            watch(_in, p + 1, end - 1);
        } else {
            byte[] key = JsonText.unescape(_in, p, end);
            watch(key, 0, key.length);
        }
        return end;
    }

    private void watch(byte[] key, int from, int to) {
        if (_watch != null && _watch.matches(key, from, to)) {
            _flags |= WATCHED;
        }
    }

    private int skipText(int p) {
        int stop = nextStop(p + 1);
        int end = at(stop) == '"' ? stop + 1 : skipRestOfText(stop);
        if (end - p > MAX_TEXT_CHARS) {
            _flags |= HAZARD;
        }
        return end;
    }

    /** Marks quotes, backslashes, control characters and non-ASCII bytes. Marks after the first may be false. */
    static long textStops(long word) {
        // A subtraction sets a byte's high bit if that byte was too small. Borrows only reach later bytes.
        return (((word ^ QUOTES) - ByteWords.ONES) | ((word ^ BACKSLASHES) - ByteWords.ONES) | (word - SPACES) | word)
                & ByteWords.HIGH_BITS;
    }

    /** The first byte that {@link #textStops} marks, or the end. */
    private int nextStop(int start) {
        byte[] in = _in;
        int p = start;
        while (_end - p >= Long.BYTES) {
            long stops = textStops(ByteWords.at(in, p));
            if (stops != 0) {
                return p + ByteWords.firstMarked(stops);
            }
            p += Long.BYTES;
        }
        return nextStopNearEnd(p);
    }

    private int nextStopNearEnd(int p) {
        // The padding is NUL, which stops too.
        return p >= _end ? p : p + ByteWords.firstMarked(textStops(ByteWords.head(_in, p, _end)));
    }

    private int skipRestOfText(int stop) {
        int p = stop;
        for (byte b = at(p); b != '"'; b = at(p)) {
            if (b == '\\') {
                p = skipEscape(p);
            } else if (b < 0) {
                p = skipMultiByte(p);
            } else if (b < ' ') {
                throw expected(p, "a closing quote, or an escape in place of the control character");
            } else {
                p = nextStop(p);
            }
        }
        return p + 1;
    }

    private int skipEscape(int p) {
        _flags |= ESCAPED;
        byte kind = at(p + 1);
        if (kind != 'u') {
            if (JsonText.ESCAPE_LETTERS.indexOf(kind) < 0) {
                throw expected(p + 1, "one of \"\\/bfnrtu after the backslash");
            }
            return p + 2;
        }
        char unit = hexUnit(p + 2);
        if (Character.isHighSurrogate(unit)
                && at(p + 6) == '\\'
                && at(p + 7) == 'u'
                && Character.isLowSurrogate(hexUnit(p + 8))) {
            return p + 12;
        }
        if (Character.isSurrogate(unit)) {
            _flags |= HAZARD;
        }
        return p + 6;
    }

    private char hexUnit(int start) {
        for (int p = start; p < start + 4; p++) {
            if (Character.digit(at(p), 16) < 0) {
                throw expected(p, "four hex digits after \\u");
            }
        }
        return JsonText.hexUnit(_in, start);
    }

    /** The second byte's range rules out overlong forms, surrogates and code points past U+10FFFF (RFC 3629). */
    private int skipMultiByte(int start) {
        _flags |= NON_ASCII;
        int lead = at(start) & 0xFF;
        if (lead < 0xC2 || lead > 0xF4) {
            throw notUtf8(start);
        }
        int min = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int max = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        int end = start + (lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
        for (int p = start + 1; p < end; p++) {
            int next = at(p) & 0xFF;
            if (next < min || next > max) {
                throw notUtf8(p);
            }
            min = 0x80;
            max = 0xBF;
        }
        return end;
    }

    /** Skips a value that is no container, and whose first byte is given. */
    public int skipScalar(int p, byte first) {
        return first == '"' ? skipText(p) : skipNumberOrWord(p, first);
    }

    private int skipNumberOrWord(int p, byte first) {
        if (first != 't' && first != 'f' && first != 'n') {
            return skipNumber(p);
        }
        long word = first == 't' ? TRUE : first == 'f' ? FALSE : NULL;
        int end = p + (first == 'f' ? 5 : 4);
        long wrong = ByteWords.head(_in, p, Math.min(end, _end)) ^ word;
        if (wrong != 0) {
            throw expected(p + ByteWords.firstMarked(wrong), "true, false or null");
        }
        return end;
    }

    private int skipNumber(int start) {
        int p = at(start) == '-' ? start + 1 : start;
        p = at(p) == '0' ? p + 1 : skipDigits(p, "a value");
        if (at(p) == '.') {
            p = skipDigits(p + 1, "a digit after the point");
        }
        if ((at(p) | ' ') == 'e') {
            p = skipDigits(at(p + 1) == '+' || at(p + 1) == '-' ? p + 2 : p + 1, "a digit in the exponent");
        }
        if (p - start > MAX_NUMBER_DIGITS && countDigits(start, p) > MAX_NUMBER_DIGITS) {
            _flags |= HAZARD;
        }
        return p;
    }

    private int skipDigits(int start, String what) {
        int p = start;
        int digits;
        do {
            long word = _end - p >= Long.BYTES ? ByteWords.at(_in, p) : ByteWords.head(_in, p, Math.max(p, _end));
            digits = ByteWords.firstMarked(((word + PAST_NINE) | (word - ZEROS) | word) & ByteWords.HIGH_BITS);
            p += digits;
        } while (digits == Long.BYTES);
        if (p == start) {
            throw expected(p, what);
        }
        return p;
    }

    private int countDigits(int from, int to) {
        int digits = 0;
        for (int p = from; p < to; p++) {
            digits += JsonText.isDigit(_in[p]) ? 1 : 0;
        }
        return digits;
    }

    public BadJsonException expected(int p, String what) {
        return unlessCutOff(BadJsonException.expected(p, what));
    }

    private BadJsonException notUtf8(int p) {
        return unlessCutOff(BadJsonException.notUtf8(p));
    }

    private BadJsonException unlessCutOff(BadJsonException fault) {
        return fault.position() >= _end ? BadJsonException.unfinished(_end, true) : fault;
    }
}
