package io.pinotconform.engine;

import org.jspecify.annotations.Nullable;

/**
 * Steps over JSON tokens and values in UTF-8 bytes, and checks all that it passes: syntax, escapes and encoding.
 *
 * <p>Each method takes the position of a token's first byte and returns the position after it, or throws a
 * {@link Fault}. What it noticed on the way collects in {@link #takeFlags}. It belongs to one thread.
 */
final class JsonScanner {
    /** A text or key has a backslash escape. */
    static final int ESCAPED = 1;

    static final int NON_ASCII = 1 << 1;

    /** There is white space between tokens. */
    static final int SPACED = 1 << 2;

    /** Valid JSON that other readers mishandle: half a surrogate pair, or a token past Jackson's default limits. */
    static final int HAZARD = 1 << 3;

    /** A part of a key ends in the watched word. */
    static final int WATCHED = 1 << 4;

    // Jackson's StreamReadConstraints.
    private static final int MAX_NUMBER_DIGITS = 1000;
    private static final int MAX_KEY_CHARS = 50_000;
    private static final int MAX_TEXT_CHARS = 20_000_000;

    private static final long QUOTES = '"' * Words.ONES;
    private static final long BACKSLASHES = '\\' * Words.ONES;
    private static final long SPACES = ' ' * Words.ONES;

    private final int _maxDepth;
    private final @Nullable KeyWatch _watch;
    private byte[] _in = {};
    private int _end;
    private int _flags;
    private double _arrayProduct;

    JsonScanner(int maxDepth, @Nullable KeyWatch watch) {
        _maxDepth = maxDepth;
        _watch = watch;
    }

    void reset(byte[] in, int end) {
        _in = in;
        _end = end;
        _flags = 0;
        _arrayProduct = 1;
    }

    /** Gives the flags raised since the last call. */
    int takeFlags() {
        int flags = _flags;
        _flags = 0;
        return flags;
    }

    /** At least the product of the lengths of the non-empty arrays passed since {@link #reset}. */
    double arrayProduct() {
        return _arrayProduct;
    }

    void countArray(int length) {
        _arrayProduct *= length;
    }

    /** The byte at a position. Past the end it is NUL, which JSON allows nowhere. */
    byte at(int p) {
        return p < _end ? _in[p] : 0;
    }

    /** Skips the value at {@code p}, which has {@code depth} containers around it. */
    int skipValue(int p, int depth) {
        byte first = at(p);
        if (first == '"') {
            return skipText(p);
        }
        if (first == '{') {
            return skipObject(p, depth);
        }
        return first == '[' ? skipArray(p, depth) : skipScalar(p, first);
    }

    private int skipObject(int start, int depth) {
        int p = enter(start, depth);
        if (at(p) == '}') {
            return p + 1;
        }
        do {
            p = nextItem(skipValue(skipColon(skipKey(p)), depth + 1), '}');
        } while (p >= 0);
        return ~p;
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
    int enter(int p, int depth) {
        if (depth >= _maxDepth) {
            throw Fault.tooDeep(p, _maxDepth);
        }
        return skipSpace(p + 1);
    }

    /** From the end of an item to the next one. If there is none, the complement (~) of the container's end. */
    int nextItem(int itemEnd, char closing) {
        int p = skipSpace(itemEnd);
        byte next = at(p);
        if (next == ',') {
            return skipSpace(p + 1);
        }
        if (next != closing) {
            throw expected(p, closing == '}' ? "',' or '}'" : "',' or ']'");
        }
        return ~(p + 1);
    }

    /** From the end of a key to its value. */
    int skipColon(int keyEnd) {
        int p = skipSpace(keyEnd);
        if (at(p) != ':') {
            throw expected(p, "':'");
        }
        return skipSpace(p + 1);
    }

    int skipSpace(int p) {
        return at(p) > ' ' ? p : skipSomeSpace(p);
    }

    private int skipSomeSpace(int start) {
        int p = start;
        while (JsonText.isSpace(at(p))) {
            _flags |= SPACED;
            p++;
        }
        return p;
    }

    int skipKey(int p) {
        if (at(p) != '"') {
            throw expected(p, "a key in double quotes");
        }
        int stop = nextStop(p + 1);
        if (at(stop) != '"' || stop - p > MAX_KEY_CHARS) {
            return skipUnusualKey(p, stop);
        }
        watch(_in, p + 1, stop);
        return stop + 1;
    }

    private int skipUnusualKey(int p, int stop) {
        int end = skipRestOfText(stop);
        if (end - p > MAX_KEY_CHARS && JsonText.decode(_in, p, end).length() > MAX_KEY_CHARS) {
            _flags |= HAZARD;
        }
        if (Words.indexOf(_in, stop, end, '\\') == end) {
            watch(_in, p + 1, end - 1);
        } else {
            byte[] key = JsonText.unescape(_in, p, end);
            watch(key, 0, key.length);
        }
        return end;
    }

    private void watch(byte[] key, int from, int to) {
        if (_watch != null && _watch.endsPartOf(key, from, to)) {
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

    /** The first quote, backslash, control character or non-ASCII byte; or the end. */
    private int nextStop(int start) {
        byte[] in = _in;
        int p = start;
        for (int last = _end - Long.BYTES; p <= last; p += Long.BYTES) {
            // A subtraction sets a byte's high bit if that byte was too small. Borrows only mark later bytes.
            long word = Words.at(in, p);
            long stops = (((word ^ QUOTES) - Words.ONES) | ((word ^ BACKSLASHES) - Words.ONES) | (word - SPACES) | word)
                    & Words.HIGH_BITS;
            if (stops != 0) {
                return p + Words.firstMarked(stops);
            }
        }
        while (at(p) >= ' ' && in[p] != '"' && in[p] != '\\') {
            p++;
        }
        return p;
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

    private int skipScalar(int p, byte first) {
        switch (first) {
            case 't':
                return skipWord(p, "true");
            case 'f':
                return skipWord(p, "false");
            case 'n':
                return skipWord(p, "null");
            default:
                return skipNumber(p);
        }
    }

    private int skipWord(int p, String word) {
        for (int i = 1; i < word.length(); i++) {
            if (at(p + i) != word.charAt(i)) {
                throw expected(p + i, "true, false or null");
            }
        }
        return p + word.length();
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
        while (JsonText.isDigit(at(p))) {
            p++;
        }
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

    Fault expected(int p, String what) {
        return broken(p, "Broken JSON: expected " + what, "Correct it where it is written.");
    }

    private Fault notUtf8(int p) {
        return broken(p, "The text is not valid UTF-8", "Write or convert it as UTF-8.");
    }

    private Fault broken(int p, String problem, String fix) {
        return p >= _end
                ? Fault.unfinished(RejectReason.CUT_OFF, _end)
                : new Fault(RejectReason.BROKEN_JSON, p, problem, fix);
    }
}
