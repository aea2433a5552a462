package io.pinotconform.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;

/**
 * The index in memory: which flattened records have each key, such as {@code .user.name}, and each value of a key. A
 * key or value may be known and be in no record, and then counts as absent.
 */
final class Terms {
    private static final int NO_OWNER = 0;

    private final ByteTable _keys = new ByteTable();
    private final ByteTable _values = new ByteTable();
    private final Postings _keyPostings = new Postings();
    private final Postings _valuePostings = new Postings();

    /** The values of a key are chained from the newest: by key its newest value, and by value the one before. */
    private int[] _newestValue = new int[8];

    private int[] _olderValue = new int[8];
    private long _textBytes;

    int key(byte[] in, int from, int to) {
        int known = _keys.size();
        int key = _keys.intern(NO_OWNER, in, from, to);
        if (key == known) {
            _keyPostings.open(key);
            _newestValue = Growth.toHold(_newestValue, key + 1);
            _newestValue[key] = ByteTable.ABSENT;
        }
        return key;
    }

    int value(int key, byte[] in, int from, int to) {
        int known = _values.size();
        int value = _values.intern(key, in, from, to);
        if (value == known) {
            _valuePostings.open(value);
            _olderValue = Growth.toHold(_olderValue, value + 1);
            _olderValue[value] = _newestValue[key];
            _newestValue[key] = value;
        }
        return value;
    }

    /** Notes that a run of records has the key with the value. */
    void add(int key, int value, int from, int to) {
        addKey(key, from, to);
        addValue(key, value, from, to);
    }

    private void addKey(int key, int from, int to) {
        if (_keyPostings.add(key, from, to)) {
            _textBytes += _keys.length(key);
        }
    }

    private void addValue(int key, int value, int from, int to) {
        if (_valuePostings.add(value, from, to)) {
            _textBytes += _keys.length(key) + 1 + _values.length(value);
        }
    }

    /** Adds a record as Pinot flattens it. */
    void add(Map<String, String> pairs, int record) {
        pairs.forEach((key, value) -> {
            addTerm(key, record);
            addTerm(key + JsonIndexCreator.KEY_VALUE_SEPARATOR + value, record);
        });
    }

    /** In the stored format a term is a key, or a key, a NUL and a value. So a key ends at its first NUL. */
    private void addTerm(String term, int record) {
        int separator = term.indexOf(JsonIndexCreator.KEY_VALUE_SEPARATOR);
        byte[] name = (separator < 0 ? term : term.substring(0, separator)).getBytes(UTF_8);
        int key = key(name, 0, name.length);
        if (separator < 0) {
            addKey(key, record, record + 1);
        } else {
            byte[] text = term.substring(separator + 1).getBytes(UTF_8);
            addValue(key, value(key, text, 0, text.length), record, record + 1);
        }
    }

    /** Gives the records of a term in the stored format's spelling. */
    void forEachRun(String term, RunSink sink) {
        int separator = term.indexOf(JsonIndexCreator.KEY_VALUE_SEPARATOR);
        int key = findKey(separator < 0 ? term : term.substring(0, separator));
        if (key == ByteTable.ABSENT) {
            return;
        }
        if (separator < 0) {
            _keyPostings.forEachRun(key, Integer.MAX_VALUE, sink);
            return;
        }
        int value = _values.find(key, term.substring(separator + 1).getBytes(UTF_8));
        if (value != ByteTable.ABSENT) {
            _valuePostings.forEachRun(value, Integer.MAX_VALUE, sink);
        }
    }

    int findKey(String key) {
        return _keys.find(NO_OWNER, key.getBytes(UTF_8));
    }

    /** The start of the key's chain of values, which ends with {@link ByteTable#ABSENT}. */
    int newestValue(int key) {
        return _newestValue[key];
    }

    int olderValue(int value) {
        return _olderValue[value];
    }

    ByteTable keys() {
        return _keys;
    }

    ByteTable values() {
        return _values;
    }

    Postings keyPostings() {
        return _keyPostings;
    }

    Postings valuePostings() {
        return _valuePostings;
    }

    /** The bytes of all terms in the stored format, which is what the option {@code maxBytesSize} limits. */
    long textBytes() {
        return _textBytes;
    }

    long heapBytes() {
        return _keys.heapBytes()
                + _values.heapBytes()
                + _keyPostings.heapBytes()
                + _valuePostings.heapBytes()
                + (long) (_newestValue.length + _olderValue.length) * Integer.BYTES;
    }
}
