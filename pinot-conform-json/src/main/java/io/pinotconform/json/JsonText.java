package io.pinotconform.json;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Decodes JSON strings that the scanner has already checked, and tells whether a text is JSON. A range includes the
 * quotes.
 */
public final class JsonText {
    /** What may follow a backslash, besides u, and in the same order what each stands for. */
    static final String ESCAPE_LETTERS = "\"\\/bfnrt";

    static final String ESCAPED_CHARS = "\"\\/\b\f\n\r\t";

    private JsonText() {}

    public static boolean isSpace(int b) {
        return b == ' ' || b == '\n' || b == '\r' || b == '\t';
    }

    public static int skipSpace(byte[] in, int from, int to) {
        int p = from;
        while (p < to && isSpace(in[p])) {
            p++;
        }
        return p;
    }

    public static boolean isOneOf(int b, String ascii) {
        return ascii.indexOf(b) >= 0;
    }

    public static boolean isDigit(int b) {
        return b >= '0' && b <= '9';
    }

    /** Whether any text, checked or not, is the JSON of an object or an array, and nothing else. */
    public static boolean isContainer(String text) {
        return (text.startsWith("{") || text.startsWith("[")) && isJson(text);
    }

    public static boolean isJson(String text) {
        return flagsOf(text) >= 0;
    }

    public static boolean isCompactJson(String text) {
        int flags = flagsOf(text);
        return flags >= 0 && (flags & JsonScanner.SPACED) == 0;
    }

    /** The scanner's flags for a text that is one JSON value and nothing else; otherwise -1. */
    private static int flagsOf(String text) {
        return flagsOf(text.getBytes(StandardCharsets.UTF_8));
    }

    static int flagsOf(byte[] bytes) {
        JsonScanner scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
        scanner.reset(bytes, bytes.length);
        try {
            return scanner.skipValue(0, 0) == bytes.length ? scanner.takeFlags() : -1;
        } catch (BadJsonException fault) {
            return -1;
        }
    }

    public static boolean startsWithByteOrderMark(byte[] in, int from, int to) {
        return to - from >= 3 && in[from] == (byte) 0xEF && in[from + 1] == (byte) 0xBB && in[from + 2] == (byte) 0xBF;
    }

    /** The same as {@link #decode(byte[], int, int)}, but quicker where the scanner's flags say that it is plain. */
    public static String decode(byte[] in, int from, int to, int flags) {
        return (flags & (JsonScanner.ESCAPED | JsonScanner.NON_ASCII)) == 0
                ? ascii(in, from + 1, to - 1)
                : decode(in, from, to);
    }

    public static String decode(byte[] in, int from, int to) {
        int end = to - 1;
        int p = from + 1;
        int escape = ByteWords.indexOf(in, p, end, '\\');
        if (escape == end) {
            return new String(in, p, end - p, StandardCharsets.UTF_8);
        }
        StringBuilder text = new StringBuilder(end - p);
        while (escape < end) {
            if (escape > p) {
                text.append(new String(in, p, escape - p, StandardCharsets.UTF_8));
            }
            boolean unit = in[escape + 1] == 'u';
            text.append(unit ? hexUnit(in, escape + 2) : ESCAPED_CHARS.charAt(ESCAPE_LETTERS.indexOf(in[escape + 1])));
            p = escape + (unit ? 6 : 2);
            escape = ByteWords.indexOf(in, p, end, '\\');
        }
        return text.append(new String(in, p, end - p, StandardCharsets.UTF_8)).toString();
    }

    /** The text's own UTF-8 bytes, without quotes or escapes. */
    public static byte[] unescape(byte[] in, int from, int to) {
        byte[] out = new byte[to - from];
        int size = 0;
        int end = to - 1;
        for (int p = from + 1; p < end; ) {
            int escape = ByteWords.indexOf(in, p, end, '\\');
            System.arraycopy(in, p, out, size, escape - p);
            size += escape - p;
            if (escape < end) {
                if (in[escape + 1] == 'u') {
                    return decode(in, from, to).getBytes(StandardCharsets.UTF_8);
                }
                out[size++] = (byte) ESCAPED_CHARS.charAt(ESCAPE_LETTERS.indexOf(in[escape + 1]));
            }
            p = escape + 2;
        }
        return Arrays.copyOf(out, size);
    }

    /** A range that is known to be ASCII, as a string. This constructor is a plain copy, and is inlined. */
    @SuppressWarnings("deprecation")
    public static String ascii(byte[] in, int from, int to) {
        return new String(in, 0, from, to - from);
    }

    /** The position after the text that opens at {@code quote}. */
    public static int end(byte[] in, int quote) {
        int p = quote + 1;
        while (in[p] != '"') {
            p += in[p] == '\\' ? 2 : 1;
        }
        return p + 1;
    }

    static char hexUnit(byte[] in, int from) {
        int unit = 0;
        for (int p = from; p < from + 4; p++) {
            unit = unit << 4 | Character.digit(in[p], 16);
        }
        return (char) unit;
    }
}
