package io.pinotconform.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import org.apache.pinot.spi.utils.JsonUtils;

/** Finds the term of a scalar, spelt as Pinot's index spells it. It belongs to one thread. */
final class ScalarText {
    private static final byte[] SKIPPED = JsonUtils.SKIPPED_VALUE_REPLACEMENT.getBytes(UTF_8);

    /** A decimal of this many digits is the shortest form of its nearest double. */
    private static final int EXACT_DIGITS = 15;

    /** {@link Double#toString} writes no exponent from 0.001 up to this many digits before the point. */
    private static final int MAX_PLAIN_WHOLE_DIGITS = 7;

    private final Terms _terms;
    private final int _maxLength;
    private final byte[] _digits = new byte[10];

    ScalarText(Terms terms, int maxValueLength) {
        _terms = terms;
        _maxLength = maxValueLength > 0 ? maxValueLength : Integer.MAX_VALUE;
    }

    /** For a checked scalar other than null, with the scanner's flags for it. */
    int value(int key, byte[] in, int from, int to, int flags) {
        byte first = in[from];
        if (first == '"') {
            if ((flags & JsonScanner.ESCAPED) == 0) {
                return limited(key, in, from + 1, to - 1);
            }
            byte[] text = JsonText.unescape(in, from, to);
            return limited(key, text, 0, text.length);
        }
        return first > '9' ? limited(key, in, from, to) : number(key, in, from, to);
    }

    /** A whole number stays as it is. Any other is spelt as Java spells its double. */
    private int number(int key, byte[] in, int from, int to) {
        int start = in[from] == '-' ? from + 1 : from;
        int point = skipDigits(in, start, to);
        if (point == to) {
            return limited(key, in, in[start] == '0' ? start : from, to);
        }
        if (in[point] == '.' && skipDigits(in, point + 1, to) == to) {
            int end = to;
            while (end > point + 2 && in[end - 1] == '0') {
                end--;
            }
            boolean isTiny = in[start] == '0' && end > point + 3 && in[point + 1] == '0' && in[point + 2] == '0';
            if (point - start <= MAX_PLAIN_WHOLE_DIGITS
                    && end - start - 1 <= EXACT_DIGITS
                    && !(isTiny && in[point + 3] == '0')) {
                return limited(key, in, from, end);
            }
        }
        byte[] text = Double.toString(Double.parseDouble(JsonText.ascii(in, from, to)))
                .getBytes(UTF_8);
        return limited(key, text, 0, text.length);
    }

    private static int skipDigits(byte[] in, int from, int to) {
        int p = from;
        while (p < to && JsonText.isDigit(in[p])) {
            p++;
        }
        return p;
    }

    private int limited(int key, byte[] in, int from, int to) {
        // The limit is in UTF-16 units, of which there are never more than bytes.
        if (to - from > _maxLength && new String(in, from, to - from, UTF_8).length() > _maxLength) {
            return _terms.value(key, SKIPPED, 0, SKIPPED.length);
        }
        return _terms.value(key, in, from, to);
    }

    /** For an element's position in its array. */
    int position(int key, int position) {
        int start = _digits.length;
        int rest = position;
        do {
            _digits[--start] = (byte) ('0' + rest % 10);
            rest /= 10;
        } while (rest > 0);
        return _terms.value(key, _digits, start, _digits.length);
    }
}
