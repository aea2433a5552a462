package io.pinotconform.index;

import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Adds rows of JSON to {@link Terms}, in one pass over their bytes. It belongs to one thread.
 *
 * <p>A row on which Pinot's flattening could do something subtle is flattened by Pinot instead: one with a repeated
 * key, with two paths that flatten to one key, with too many combinations, or that Jackson may refuse.
 */
final class Flattener {
    /** Deeper rows are left to Pinot, which keeps this class's recursion well within a thread's stack. */
    private static final int MAX_DEPTH = 200;

    private final JsonIndexConfig _config;
    private final boolean _combines;
    private final int _maxLevels;
    private final Terms _terms = new Terms();
    private final PathTree _paths;
    private final Tape _tape;
    private final ScalarText _scalars;
    private final JsonScanner _scanner = new JsonScanner(MAX_DEPTH);

    /** By key, the number of the last row that had it in the high half, and the path that led there in the low. */
    private long[] _keyUses = new long[8];

    private byte[] _in = {};
    private int _rows;
    private int _objects;
    private boolean _needsPinotFallback;
    private int _nextRecord;

    Flattener(JsonIndexConfig config, int firstRecord) {
        _config = config;
        _combines = !config.isDisableCrossArrayUnnest();
        _maxLevels = config.getMaxLevels() > 0 ? config.getMaxLevels() : Integer.MAX_VALUE;
        _paths = new PathTree(config, _terms);
        _tape = new Tape(_terms, _combines);
        _scalars = new ScalarText(_terms, config.getMaxValueLength());
        _nextRecord = firstRecord;
    }

    Terms terms() {
        return _terms;
    }

    /** The number that the next flattened record will have. */
    int nextRecord() {
        return _nextRecord;
    }

    long heapBytes() {
        return _terms.heapBytes() + _paths.heapBytes() + (long) _keyUses.length * Long.BYTES;
    }

    /**
     * Adds a row, given as text and in UTF-8. For a row that Pinot cannot flatten it throws what Pinot throws and adds
     * nothing, or under {@code skipInvalidJson} adds Pinot's stand-in record and returns false.
     */
    boolean add(String json, byte[] utf8) throws IOException {
        int records = read(utf8);
        if (!_needsPinotFallback) {
            _tape.post(reserve(records));
            return true;
        }
        List<Map<String, String>> flattened = JsonUtils.flatten(json, _config);
        add(flattened);
        // Pinot marks the stand-in by its identity.
        @SuppressWarnings("ReferenceEquality")
        boolean isValid = flattened != JsonUtils.SKIPPED_FLATTENED_RECORD;
        return isValid;
    }

    void add(List<Map<String, String>> records) {
        int record = reserve(records.size());
        for (Map<String, String> pairs : records) {
            _terms.add(pairs, record++);
        }
    }

    private int reserve(int records) {
        if (_nextRecord + records < 0) {
            throw new IllegalStateException("The segment's JSON flattens to more than " + Integer.MAX_VALUE
                    + " records, which is more than a JSON index holds. Make the segments smaller.");
        }
        _nextRecord += records;
        return _nextRecord - records;
    }

    private int read(byte[] in) {
        _in = in;
        _rows++;
        _needsPinotFallback = false;
        _tape.clear();
        _scanner.reset(in, in.length);
        try {
            long read = readValue(_scanner.skipSpace(0), PathTree.ROOT, 0);
            takeFlags();
            _needsPinotFallback |= _scanner.skipSpace(end(read)) != in.length;
            return records(read);
        } catch (BadJsonException e) {
            _needsPinotFallback = true;
            return 0;
        }
    }

    /** The methods that read a value return the position after it, and the number of records that it gives. */
    private long result(int end, long records) {
        _needsPinotFallback |= records > Integer.MAX_VALUE;
        return Math.min(records, Integer.MAX_VALUE) << Integer.SIZE | end;
    }

    private static int end(long result) {
        return (int) result;
    }

    private static int records(long result) {
        return (int) (result >>> Integer.SIZE);
    }

    private long readValue(int start, int path, int depth) {
        byte first = _scanner.at(start);
        if (first == '{' || first == '[') {
            if (depth == _maxLevels || _needsPinotFallback) {
                return _scanner.skipValue(start, depth);
            }
            return first == '{' ? readObject(start, path, depth) : readArray(start, path, depth);
        }
        int end = _scanner.skipScalar(start, first);
        int flags = takeFlags();
        if (first == 'n' || _needsPinotFallback) {
            return end;
        }
        int key = use(_paths.key(path), path);
        _tape.addScalar(key, _scalars.value(key, _in, start, end, flags));
        return 1L << Integer.SIZE | end;
    }

    private long readObject(int start, int path, int depth) {
        int p = _scanner.enter(start, depth);
        if (_scanner.at(p) == '}') {
            return p + 1L;
        }
        // A number that wraps around can at worst send a row to Pinot.
        int number = ++_objects;
        int object = _tape.openObject();
        long several = 0;
        int anySingle = 0;
        int member = path;
        while (p >= 0) {
            int keyEnd = _scanner.skipKey(p);
            member = member(path, member, p, keyEnd);
            _needsPinotFallback |= _paths.isRepeatedIn(number, member);
            int valueStart = _scanner.skipColon(keyEnd);
            long read = _paths.isExcluded(member)
                    ? _scanner.skipValue(valueStart, depth + 1)
                    : readValue(valueStart, member, depth + 1);
            if (records(read) > 1) {
                several = together(several, records(read));
            } else {
                anySingle |= records(read);
            }
            p = _scanner.nextItem(end(read), '}');
        }
        long read = result(~p, several > 0 ? several : anySingle);
        _tape.close(object, records(read));
        return read;
    }

    private int member(int object, int previous, int keyStart, int keyEnd) {
        if ((takeFlags() & JsonScanner.ESCAPED) == 0) {
            return _paths.member(object, previous, _in, keyStart + 1, keyEnd - 1);
        }
        byte[] key = JsonText.unescape(_in, keyStart, keyEnd);
        int member = _paths.member(object, previous, key, 0, key.length);
        _needsPinotFallback |= _paths.hasNul(member);
        return member;
    }

    private long together(long records, int more) {
        if (!_combines || records == 0) {
            return records + more;
        }
        _needsPinotFallback |= records * more >= JsonUtils.MAX_COMBINATIONS;
        return Math.min(records * more, Integer.MAX_VALUE);
    }

    private long readArray(int start, int path, int depth) {
        int element = _paths.element(path);
        int p = _scanner.enter(start, depth);
        if (_scanner.at(p) == ']' || _paths.isExcluded(element)) {
            return _scanner.skipValue(start, depth);
        }
        int array = _tape.openArray();
        long records = 0;
        for (int position = 0; p >= 0; position++) {
            // An element flattens as an object would that held its value and its position.
            int pair = _tape.openObject();
            long read = readValue(p, element, depth + 1);
            if (records(read) > 0) {
                int key = use(_paths.positionKey(path), ~path);
                _tape.addScalar(key, _scalars.position(key, position));
                records += records(read);
            }
            _tape.close(pair, records(read));
            p = _scanner.nextItem(end(read), ']');
        }
        long read = result(~p, records);
        _tape.close(array, records(read));
        return read;
    }

    /** Notes the path by which this row reaches the key, and returns the key. */
    private int use(int key, int path) {
        if (key >= _keyUses.length) {
            _keyUses = Growth.toHold(_keyUses, key + 1);
        }
        long use = (long) _rows << Integer.SIZE | Integer.toUnsignedLong(path);
        long last = _keyUses[key];
        _needsPinotFallback |= last != use && (last ^ use) >>> Integer.SIZE == 0;
        _keyUses[key] = use;
        return key;
    }

    private int takeFlags() {
        int flags = _scanner.takeFlags();
        _needsPinotFallback |= (flags & JsonScanner.HAZARD) != 0;
        return flags;
    }
}
