package io.pinotconform.engine.internal.stored;

import io.pinotconform.config.PathPattern;
import io.pinotconform.engine.internal.json.Decimal;
import io.pinotconform.engine.internal.json.JsonScanner;
import io.pinotconform.engine.internal.json.JsonText;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A hash that is equal for records that are equal by the promise: key order, the spelling of a number, and dotted or
 * nested paths do not count. It drops paths by their patterns, not by the compiled plan, because it is the check on
 * that plan. It belongs to one thread.
 */
public final class RecordDigest {
    private static final long ROOT = 1;
    private static final long TEXT = 2;
    private static final long OTHER = 3;
    private static final long ELEMENT = 4;

    /** Odd, and the golden ratio's bits, so that multiplying by it spreads each bit. */
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final PathPattern[] _drops;
    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH + 1);
    private final Decimal _number = new Decimal();
    private byte[] _in = {};

    /** The end of the value that was hashed last. */
    private int _end;

    public RecordDigest(List<PathPattern> drops) {
        _drops = drops.toArray(PathPattern[]::new);
    }

    /** The hash of a JSON object, less its dropped paths. */
    public long of(byte[] record) {
        _in = record;
        _scanner.reset(record, record.length);
        return members(
                _scanner.skipSpace(0),
                ROOT,
                Stream.of(_drops).mapToLong(PathPattern::start).toArray());
    }

    /** The sum over the leaves. So an object that dropping has emptied adds nothing, as if it were gone. */
    private long members(int start, long path, long[] progress) {
        int p = _scanner.enter(start, 0);
        if (_scanner.at(p) == '}') {
            _end = p + 1;
            return 0;
        }
        // Of duplicate keys the last counts.
        Map<String, Long> hashes = new HashMap<>();
        while (p >= 0) {
            int keyEnd = _scanner.skipKey(p);
            String key = JsonText.decode(_in, p, keyEnd);
            hashes.put(key, member(key, _scanner.skipColon(keyEnd), path, progress));
            p = _scanner.nextItem(_end, '}');
        }
        _end = ~p;
        long sum = 0;
        for (long hash : hashes.values()) {
            sum += hash;
        }
        return sum;
    }

    private long member(String key, int value, long parent, long[] outer) {
        long path = parent;
        long[] progress = outer.length == 0 ? outer : outer.clone();
        for (String part : key.indexOf('.') < 0 ? List.of(key) : PathPattern.split(key)) {
            path = hash(part, path);
            for (int i = 0; i < progress.length; i++) {
                progress[i] = _drops[i].step(progress[i], part);
                if (_drops[i].isMatch(progress[i])) {
                    _end = _scanner.skipValue(value, 0);
                    return 0;
                }
            }
        }
        boolean hasMembers = _in[value] == '{' && _scanner.at(_scanner.skipSpace(value + 1)) != '}';
        return hasMembers ? members(value, path, progress) : mix(path, value(value, progress));
    }

    private long value(int start, long[] progress) {
        byte first = _in[start];
        if (first == '{') {
            return mix(OTHER, members(start, ROOT, progress));
        }
        if (first == '[') {
            return elements(start, progress);
        }
        _end = _scanner.skipScalar(start, first);
        if (first == '"') {
            return hash(JsonText.decode(_in, start, _end), TEXT);
        }
        if (_number.parse(_in, start, _end) && _number.isLong()) {
            return mix(ROOT, _number.longValue());
        }
        String text = JsonText.ascii(_in, start, _end);
        return hash(first == '-' || JsonText.isDigit(first) ? plain(text) : text, OTHER);
    }

    private static String plain(String number) {
        try {
            return new BigDecimal(number).stripTrailingZeros().toString();
        } catch (NumberFormatException | ArithmeticException e) {
            // No column takes such an exponent, so it is never respelt.
            return number;
        }
    }

    private long elements(int start, long[] progress) {
        long hash = ELEMENT;
        int p = _scanner.enter(start, 0);
        p = _scanner.at(p) == ']' ? ~(p + 1) : p;
        while (p >= 0) {
            hash = mix(hash, value(p, progress));
            p = _scanner.nextItem(_end, ']');
        }
        _end = ~p;
        return hash;
    }

    private static long hash(String text, long seed) {
        long hash = seed;
        for (int i = 0; i < text.length(); i++) {
            hash = Long.rotateLeft(hash * SPREAD, Integer.SIZE - 1) ^ text.charAt(i);
        }
        return mix(hash, text.length());
    }

    private static long mix(long first, long second) {
        long hash = (Long.rotateLeft(first * SPREAD, Integer.SIZE - 1) ^ second) * SPREAD;
        return (hash ^ hash >>> Integer.SIZE) * SPREAD;
    }
}
