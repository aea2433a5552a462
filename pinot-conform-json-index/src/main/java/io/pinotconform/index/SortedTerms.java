package io.pinotconform.index;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** The terms in memory that the records before a limit have, sorted. The terms must not change while it is used. */
final class SortedTerms implements TermCursor.Source {
    /** Below this, comparing whole entries costs less than a pass that takes their next bytes. */
    private static final int MIN_FOR_PREFIX_SORT = 24;

    /** The prefix sort recurses once for each run of this many bytes that entries share, up to this depth. */
    private static final int MAX_PREFIX_BYTES = 256;

    private final Terms _terms;
    private final int _limit;

    /** Each key as its complement (~), followed by its values. */
    private final int[] _order;

    private final long[] _prefixes;
    private int _size;

    SortedTerms(Terms terms, int limit) {
        _terms = terms;
        _limit = limit;
        int[] keys = new int[terms.keys().size()];
        Arrays.setAll(keys, key -> key);
        _order = new int[keys.length + terms.values().size()];
        _prefixes = new long[_order.length];
        sort(terms.keys(), keys, 0, keys.length, 0);
        for (int key : keys) {
            _order[_size++] = ~key;
            int first = _size;
            for (int value = terms.newestValue(key); value != ByteTable.ABSENT; value = terms.olderValue(value)) {
                if (terms.valuePostings().hasAnyBefore(value, limit)) {
                    _order[_size++] = value;
                }
            }
            sort(terms.values(), _order, first, _size, 0);
        }
    }

    /**
     * Sorts entries that agree in their first {@code skip} bytes. Each one's next four bytes and its id make a long,
     * so that most of the work is a sort of numbers that lie side by side.
     */
    private void sort(ByteTable table, int[] ids, int from, int to, int skip) {
        if (to - from < MIN_FOR_PREFIX_SORT || skip >= MAX_PREFIX_BYTES) {
            IntArrays.quickSort(
                    ids,
                    from,
                    to,
                    (a, b) -> TermCursor.compare(
                            table.page(a), table.from(a), table.to(a), table.page(b), table.from(b), table.to(b)));
            return;
        }
        int start = skip + sharedBytes(table, ids, from, to, skip);
        long[] prefixes = _prefixes;
        for (int i = from; i < to; i++) {
            prefixes[i] = (long) (prefix(table, ids[i], start) ^ Integer.MIN_VALUE) << Integer.SIZE | ids[i];
        }
        Arrays.sort(prefixes, from, to);
        for (int i = from; i < to; i++) {
            ids[i] = (int) prefixes[i];
        }
        for (int first = from, end; first < to; first = end) {
            end = first + 1;
            while (end < to && (prefixes[end] ^ prefixes[first]) >>> Integer.SIZE == 0) {
                end++;
            }
            if (end - first > 1) {
                sort(table, ids, first, end, start + Integer.BYTES);
            }
        }
    }

    private static int sharedBytes(ByteTable table, int[] ids, int from, int to, int skip) {
        byte[] page = table.page(ids[from]);
        int start = table.from(ids[from]) + skip;
        int shared = table.length(ids[from]) - skip;
        for (int i = from + 1; i < to && shared > 0; i++) {
            int id = ids[i];
            int other = Math.min(table.to(id), table.from(id) + skip);
            int same = Arrays.mismatch(page, start, start + shared, table.page(id), other, table.to(id));
            shared = same < 0 ? shared : same;
        }
        return Math.max(0, shared);
    }

    /** Past its end an entry has zeros. Those tie with NULs, which the comparison of whole entries then settles. */
    private static int prefix(ByteTable table, int id, int skip) {
        byte[] page = table.page(id);
        int to = table.to(id);
        int prefix = 0;
        for (int p = table.from(id) + skip, end = p + Integer.BYTES; p < end; p++) {
            prefix = prefix << Byte.SIZE | (p < to ? TermCursor.rank(page[p]) : 0);
        }
        return prefix;
    }

    @Override
    public TermCursor open() {
        return new Cursor();
    }

    private final class Cursor extends TermCursor {
        private int _next;
        private int _id;
        private int _keyLength;

        @Override
        boolean next() {
            while (_next < _size) {
                _id = _order[_next++];
                if (_id >= 0) {
                    copy(_terms.values(), _id, _keyLength + 1);
                    _term[_keyLength] = 0;
                    return true;
                }
                copy(_terms.keys(), ~_id, 0);
                _keyLength = _length;
                if (_terms.keyPostings().hasAnyBefore(~_id, _limit)) {
                    return true;
                }
            }
            return false;
        }

        private void copy(ByteTable table, int id, int at) {
            _length = at + table.length(id);
            _term = Growth.toHold(_term, _length);
            System.arraycopy(table.page(id), table.from(id), _term, at, table.length(id));
        }

        @Override
        void readRecords(RunSink sink) {
            if (_id >= 0) {
                _terms.valuePostings().forEachRun(_id, _limit, sink);
            } else {
                _terms.keyPostings().forEachRun(~_id, _limit, sink);
            }
        }
    }
}
