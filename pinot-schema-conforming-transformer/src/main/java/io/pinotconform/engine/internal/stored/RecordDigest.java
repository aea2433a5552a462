package io.pinotconform.engine.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.json.ByteWords;
import io.pinotconform.json.Decimal;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A hash that is equal for records that are equal, ignoring key order and the spelling of numbers. Dotted or nested
 * paths count only where spellings are kept. It drops paths by their patterns, not by the compiled plan, because it is
 * the check on that plan. It belongs to one thread.
 */
public final class RecordDigest {
    private static final long ROOT = 1;
    private static final long TEXT = 2;
    private static final long OTHER = 3;
    private static final long ELEMENT = 4;
    private static final long LEAF = 5;
    private static final long LITERAL = 6;

    /** Up to so many keys of an object, comparing each with each is quicker than a set. */
    private static final int FEW_MEMBERS = 32;

    /** Odd, and the golden ratio's bits, so that multiplying by it spreads each bit. */
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final KeyPattern[] _drops;
    private final boolean _spellingCounts;
    private final boolean _stringsCount;
    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH + 1);
    private final Decimal _number = new Decimal();
    private final long[] _start;
    private byte[] _in = {};

    /** A stack of the open objects' members: for each the hash of its key, and then its own. */
    private long[] _members = new long[2 * FEW_MEMBERS];

    private int _size;

    /** The end of the value that was hashed last. */
    private int _end;

    private boolean _hasDropped;

    public RecordDigest(List<KeyPattern> drops, boolean spellingCounts) {
        this(drops, spellingCounts, true);
    }

    /** Unless {@code stringsCount}, any two string values are equal. */
    RecordDigest(List<KeyPattern> drops, boolean spellingCounts, boolean stringsCount) {
        _stringsCount = stringsCount;
        _spellingCounts = spellingCounts;
        _drops = drops.toArray(KeyPattern[]::new);
        _start = drops.stream().mapToLong(KeyPattern::start).toArray();
    }

    /** The hash of a JSON object, less its dropped paths. */
    public long of(byte[] record) {
        _in = record;
        _scanner.reset(record, record.length);
        _size = 0;
        return members(_scanner.skipSpace(0), ROOT, _start);
    }

    /** Whether a JSON object has a dropped path, be it under a key that a later duplicate hides. */
    boolean dropsPartOf(byte[] record) {
        _hasDropped = false;
        of(record);
        return _hasDropped;
    }

    /** The sum over the leaves. So an object that dropping has emptied adds nothing, as if it were gone. */
    private long members(int start, long path, long[] progress) {
        int p = _scanner.firstItem(start, 0, '}');
        int first = _size;
        while (p >= 0) {
            int keyEnd = _scanner.skipKey(p);
            long key = text(p, keyEnd);
            int value = _scanner.skipColon(keyEnd);
            boolean isOneKey = ByteWords.indexOf(_in, p, keyEnd, '.') == keyEnd && !hasEscape(p, keyEnd);
            push(
                    key,
                    isOneKey && progress.length == 0
                            ? atPath(value, mix(path, key), progress)
                            : member(JsonText.decode(_in, p, keyEnd), value, path, progress));
            p = _scanner.nextItem(_end, '}');
        }
        _end = ~p;
        return popAndSum(first);
    }

    private void push(long key, long hash) {
        if (_size == _members.length) {
            _members = Arrays.copyOf(_members, _size * 2);
        }
        _members[_size++] = key;
        _members[_size++] = hash;
    }

    /** Of duplicate keys the last counts. */
    private long popAndSum(int first) {
        Set<Long> seen = _size - first > 2 * FEW_MEMBERS ? new HashSet<>() : null;
        long sum = 0;
        for (int i = _size - 2; i >= first; i -= 2) {
            sum += (seen == null ? isLastOfItsKey(i) : seen.add(_members[i])) ? _members[i + 1] : 0;
        }
        _size = first;
        return sum;
    }

    private boolean isLastOfItsKey(int member) {
        for (int i = member + 2; i < _size; i += 2) {
            if (_members[i] == _members[member]) {
                return false;
            }
        }
        return true;
    }

    private long member(String key, int value, long parent, long[] outer) {
        long path = parent;
        long[] progress = outer.clone();
        for (String part : key.indexOf('.') < 0 ? List.of(key) : KeyPattern.split(key)) {
            path = mix(path, hash(part));
            for (int i = 0; i < progress.length; i++) {
                progress[i] = _drops[i].step(progress[i], part);
                if (_drops[i].isMatch(progress[i])) {
                    _end = _scanner.skipValue(value, 0);
                    _hasDropped = true;
                    return 0;
                }
            }
        }
        return atPath(value, _spellingCounts ? mix(parent, hash(key)) : path, progress);
    }

    private long atPath(int value, long path, long[] progress) {
        boolean hasMembers = _in[value] == '{' && _scanner.at(_scanner.skipSpace(value + 1)) != '}';
        return hasMembers ? members(value, path, progress) : mix(mix(LEAF, path), value(value, progress));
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
            return _stringsCount ? text(start, _end) : TEXT;
        }
        if (_number.parse(_in, start, _end) && _number.isLong()) {
            return mix(ROOT, _number.longValue());
        }
        String text = JsonText.ascii(_in, start, _end);
        return mix(LITERAL, hash(first == '-' || JsonText.isDigit(first) ? plain(text) : text));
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
        int p = _scanner.firstItem(start, 0, ']');
        while (p >= 0) {
            hash = mix(hash, value(p, progress));
            p = _scanner.nextItem(_end, ']');
        }
        _end = ~p;
        return hash;
    }

    /** The hash of a quoted string. */
    private long text(int from, int to) {
        return hasEscape(from, to) ? hash(JsonText.decode(_in, from, to)) : hash(_in, from + 1, to - 1);
    }

    private boolean hasEscape(int from, int to) {
        return ByteWords.indexOf(_in, from, to, '\\') < to;
    }

    private static long hash(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        long hash = hash(bytes, 0, bytes.length);
        // UTF-8 has a question mark for half a surrogate pair.
        boolean isExact =
                ByteWords.indexOf(bytes, 0, bytes.length, '?') == bytes.length || new String(bytes, UTF_8).equals(text);
        return isExact ? hash : mix(hash, text.hashCode());
    }

    private static long hash(byte[] bytes, int from, int to) {
        return ByteWords.hash(bytes, from, to, mix(TEXT, to - from));
    }

    private static long mix(long first, long second) {
        long hash = (Long.rotateLeft(first * SPREAD, Integer.SIZE - 1) ^ second) * SPREAD;
        return (hash ^ hash >>> Integer.SIZE) * SPREAD;
    }
}
