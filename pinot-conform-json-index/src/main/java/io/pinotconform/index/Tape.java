package io.pinotconform.index;

/**
 * One row's values, in the order of its text, and the flattened records that each lies in.
 *
 * <p>Pinot flattens a row into records. An array gives the records of its elements, one after the other. In an object,
 * the members that give one record are repeated in every record; those that give several follow each other or, unless
 * {@code disableCrossArrayUnnest} is set, are combined in every way. So each value lies in runs of consecutive records,
 * and no record needs to be built.
 */
final class Tape {
    private static final int OBJECT = -1;
    private static final int ARRAY = -2;

    // An entry's ints lie side by side. A scalar has a key and a value. A container has its kind in place of a key.
    private static final int KEY = 0;
    private static final int VALUE = 1;
    private static final int RECORDS = 2;
    private static final int END = 3;
    private static final int INTS = 4;

    /** A tape that one large row grew past this is let go. */
    private static final int MAX_KEPT_INTS = 1 << 16;

    private final Terms _terms;
    private final boolean _combines;
    private int[] _entries = new int[16 * INTS];
    private int _size;

    Tape(Terms terms, boolean combines) {
        _terms = terms;
        _combines = combines;
    }

    void clear() {
        _size = 0;
        if (_entries.length > MAX_KEPT_INTS) {
            _entries = new int[16 * INTS];
        }
    }

    void addScalar(int key, int value) {
        int at = add(key);
        _entries[at + VALUE] = value;
        _entries[at + RECORDS] = 1;
        _entries[at + END] = _size;
    }

    /** Returns the entry, for {@link #close}. */
    int openObject() {
        return add(OBJECT);
    }

    int openArray() {
        return add(ARRAY);
    }

    private int add(int key) {
        int at = _size;
        _size += INTS;
        if (_size > _entries.length) {
            _entries = Growth.toHold(_entries, _size);
        }
        _entries[at + KEY] = key;
        return at;
    }

    /** Ends a container that gives this many records. One that gives none is taken off the tape. */
    void close(int container, int records) {
        if (records == 0) {
            _size = container;
        } else {
            _entries[container + RECORDS] = records;
            _entries[container + END] = _size;
        }
    }

    /** Adds the row to the terms, with this number for its first record. */
    void post(int firstRecord) {
        if (_size > 0) {
            post(0, firstRecord, 1);
        }
    }

    /** Each record of the entry stands for {@code width} consecutive records of the row. */
    private void post(int entry, int first, int width) {
        int[] entries = _entries;
        int records = entries[entry + RECORDS];
        int end = entries[entry + END];
        if (records == 1) {
            for (int at = entry; at < end; at += INTS) {
                if (entries[at + KEY] >= 0) {
                    _terms.add(entries[at + KEY], entries[at + VALUE], first, first + width);
                }
            }
            return;
        }
        boolean isObject = entries[entry + KEY] == OBJECT;
        int all = records * width;
        int next = first;
        int period = all;
        for (int item = entry + INTS; item < end; item = entries[item + END]) {
            int own = entries[item + RECORDS];
            if (isObject && own == 1) {
                post(item, first, all);
            } else if (isObject && _combines) {
                // The members count through their records as the digits of a number do, the first one slowest.
                for (int start = first; start < first + all; start += period) {
                    post(item, start, period / own);
                }
                period /= own;
            } else {
                post(item, next, width);
                next += own * width;
            }
        }
    }
}
