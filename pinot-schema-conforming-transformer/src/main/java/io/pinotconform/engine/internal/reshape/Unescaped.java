package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.json.JsonText;
import java.util.BitSet;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A text with one layer of its escapes read: percent-encoding, written-out backslash escapes, HTML's character
 * references, and a terminal's colours, which become spaces. It knows where each of its characters was written.
 */
public final class Unescaped {
    /** A text that was encoded more often than this is searched only this far down. */
    public static final int MAX_LAYERS = 4;

    /** The names that HTML 5 added for the punctuation of addresses. */
    private static final Map<String, Character> NAMES = Map.of(
            "&commat;",
            '@',
            "&period;",
            '.',
            "&hyphen;",
            '-',
            "&dash;",
            '-',
            "&plus;",
            '+',
            "&lowbar;",
            '_',
            "&percnt;",
            '%',
            "&apos;",
            '\'');

    static final char ESCAPE = 0x1B;

    private static final Pattern COLOUR = Pattern.compile("\\[[\\d;]{0,40}+m");
    private static final int MAX_NAME_CHARS = 10;
    private static final int MAX_NUMBER_DIGITS = 8;
    private static final int HEX = 16;
    private static final int NONE = -1;

    private final String _written;
    private final StringBuilder _text = new StringBuilder(0);

    /** The positions in the written text that begin no char of their own. */
    private final BitSet _continued = new BitSet();

    private int _copied;

    private Unescaped(String written) {
        _written = written;
    }

    /** Null if the text has no escape. */
    public static @Nullable Unescaped of(String written) {
        if (written.indexOf('%') < 0
                && written.indexOf('\\') < 0
                && written.indexOf('&') < 0
                && written.indexOf(ESCAPE) < 0) {
            return null;
        }
        Unescaped result = new Unescaped(written);
        for (int p = 0; p < written.length(); p = Math.max(p + 1, result._copied)) {
            char first = written.charAt(p);
            if (first == '%') {
                result.readPercent(p);
            } else if (first == ESCAPE) {
                int end = endOfColour(written, p + 1);
                result.put(p, end, end < 0 ? NONE : ' ');
            } else if (first == '&') {
                result.readReference(p);
            } else if (first == '\\' && (p == result._copied || written.charAt(p - 1) != '\\')) {
                result.readBackslashes(p);
            }
        }
        if (result._copied == 0) {
            return null;
        }
        result._text.append(written, result._copied, written.length());
        return result;
    }

    /** The end of the colour code that follows an {@link #ESCAPE} here, or -1. */
    static int endOfColour(String text, int start) {
        Matcher colour = COLOUR.matcher(text).region(start, text.length());
        return colour.lookingAt() ? colour.end() : NONE;
    }

    public String text() {
        return _text.toString();
    }

    /**
     * Turns positions in {@link #text} into all those at which these characters were written. It holds neither text, so
     * that the layers of a huge one are not all in memory.
     */
    UnaryOperator<BitSet> asWritten() {
        BitSet continued = _continued;
        return found -> {
            BitSet written = new BitSet(0);
            for (int p = 0, index = -1; index < found.length(); p++) {
                index += continued.get(p) ? 0 : 1;
                if (found.get(index)) {
                    written.set(p);
                }
            }
            return written;
        };
    }

    private void readPercent(int start) {
        if (at(start + 1) == 'u') {
            put(start, start + 6, number(start + 2, start + 6, HEX));
        } else {
            readBytes(start, "%");
        }
    }

    /** Each quoting of a text doubles its backslashes, so any number of them counts as one. */
    private void readBackslashes(int start) {
        int letter = start;
        while (at(letter) == '\\') {
            letter++;
        }
        char kind = at(letter);
        if (kind == 'x') {
            readBytes(start, _written.substring(start, letter + 1));
        } else if (kind == 'u' && at(letter + 1) == '{') {
            int end = endOfDigits(letter + 2, HEX);
            put(start, end + 1, at(end) == '}' ? number(letter + 2, end, HEX) : NONE);
        } else if (kind == 'u' || kind == 'U') {
            int end = letter + (kind == 'u' ? 5 : 9);
            put(start, end, number(letter + 1, end, HEX));
        } else if (JsonText.isOneOf(kind, "nrt\"'/")
                // Before a letter, these two more likely begin a name, as in CORP\bob.
                || (JsonText.isOneOf(kind, "bf") && JsonText.isDigit(at(letter + 1)))) {
            put(start, letter + 1, "\n\r\t\"'/\b\f".charAt("nrt\"'/bf".indexOf(kind)));
        }
    }

    /** The bytes of one character in UTF-8, each as the prefix and two digits, or else a letter in Latin-1. */
    private void readBytes(int start, String prefix) {
        int width = prefix.length() + 2;
        int first = byteAt(start, prefix);
        if (first < 0xC0) {
            put(start, start + width, first < 0x80 ? first : NONE);
            return;
        }
        byte[] bytes = new byte[first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) byteAt(start + i * width, prefix);
        }
        int decoded = new String(bytes, UTF_8).codePointAt(0);
        boolean isUtf8 = decoded != 0xFFFD;
        put(start, start + width * (isUtf8 ? bytes.length : 1), isUtf8 ? decoded : first);
    }

    private int byteAt(int start, String prefix) {
        int digits = start + prefix.length();
        return _written.startsWith(prefix, start) ? number(digits, digits + 2, HEX) : NONE;
    }

    // Its successor is in a library that a Pinot server need not have.
    @SuppressWarnings("deprecation")
    private void readReference(int start) {
        if (at(start + 1) == '#') {
            int radix = JsonText.isOneOf(at(start + 2), "xX") ? HEX : 10;
            int digits = start + (radix == HEX ? 3 : 2);
            int end = endOfDigits(digits, radix);
            put(start, at(end) == ';' ? end + 1 : end, number(digits, end, radix));
            return;
        }
        int end = start + 1;
        while (end - start < MAX_NAME_CHARS && Character.isLetterOrDigit(at(end))) {
            end++;
        }
        if (at(end) == ';') {
            String name = _written.substring(start, end + 1);
            String value = NAMES.containsKey(name)
                    ? String.valueOf(NAMES.get(name))
                    : org.apache.commons.lang3.StringEscapeUtils.unescapeHtml4(name);
            put(start, end + 1, value.length() == 1 ? value.charAt(0) : NONE);
        }
    }

    private int endOfDigits(int start, int radix) {
        int end = start;
        while (end - start < MAX_NUMBER_DIGITS && digitAt(end, radix) >= 0) {
            end++;
        }
        return end;
    }

    /** The code point that the digits give, or {@link #NONE}. */
    private int number(int start, int end, int radix) {
        int value = start < end ? 0 : NONE;
        for (int p = start; p < end; p++) {
            int digit = digitAt(p, radix);
            value = value * radix + digit;
            if (digit < 0 || value > Character.MAX_CODE_POINT) {
                return NONE;
            }
        }
        return value;
    }

    private int digitAt(int index, int radix) {
        return at(index) < 0x80 ? Character.digit(at(index), radix) : NONE;
    }

    private char at(int index) {
        return index < _written.length() ? _written.charAt(index) : 0;
    }

    /** Takes a range for a code point, unless that is {@link #NONE}. */
    private void put(int start, int end, int codePoint) {
        if (codePoint != NONE) {
            _text.ensureCapacity(_written.length());
            _text.append(_written, _copied, start).appendCodePoint(codePoint);
            _continued.set(start + Character.charCount(codePoint), end);
            _copied = end;
        }
    }
}
