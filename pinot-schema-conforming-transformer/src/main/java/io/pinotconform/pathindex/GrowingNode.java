package io.pinotconform.pathindex;

import io.pinotconform.json.ByteWords;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** A node that takes rows. It belongs to whoever holds the lock of its index. */
final class GrowingNode extends IndexNode {
    /** Nobody can choose values that collide. */
    private static final long SEED = new SecureRandom().nextLong();

    /** If so many values hardly repeat, looking them up is not worth its time. */
    private static final int TRIAL_VALUES = 1024;

    private static final int MIN_REPEATS = TRIAL_VALUES / 16;

    /** Its key as it was first written, with the quotes and the colon. */
    byte[] _written = ArrayUtils.EMPTY_BYTE_ARRAY;

    /** What came first inside it last time, and what came after it. Most rows repeat that. */
    @Nullable
    GrowingNode _first;

    @Nullable
    GrowingNode _next;

    /** The object in which its key stood last. */
    long _object = -1;

    boolean _hasArrays;

    private final ByteSink _gaps = new ByteSink();
    private final ByteSink _ids = new ByteSink();
    private final ByteSink _values = new ByteSink();
    private int _lastRow = -1;
    private int _lastId = -1;
    private int _count;
    private int _repeats;
    private int[] _starts = {0};

    /** The high half of a value's hash, and its id plus one. Null if values are not looked up. */
    private long @Nullable [] _slots = new long[2];

    /** Inside arrays: the row's values so far, where the last one stood, and whether one was an object. */
    private final ByteSink _items = new ByteSink();

    private final int[] _positions;
    private boolean _isPending;
    private boolean _hasObject;
    private boolean _hasValue;

    GrowingNode(@Nullable IndexNode parent, IndexNode.Step step, String key) {
        super(parent, step, key);
        _positions = new int[_arrays];
    }

    /** What it holds now. */
    NodeData data() {
        List<ByteBuffer> streams = List.of(_gaps.view(), _ids.view(), _values.view());
        return new NodeData(this, _hasArrays, _count, () -> streams);
    }

    /** Says that the row must be read for this node. Returns the bytes that this took. */
    int addRow(int row) {
        if (row != _lastRow) {
            addEntry(row, NodeData.IN_ROW);
        }
        return 2;
    }

    private void addEntry(int row, int code) {
        _gaps.addNumber(row - _lastRow);
        _ids.addNumber(code);
        _lastRow = row;
    }

    /** Returns the bytes that this took. */
    int addValue(int row, byte[] in, int from, int to) {
        int id = _lastId >= 0 && holds(_lastId, in, from, to) ? _lastId : findOrReserve(in, from, to);
        if (id >= 0) {
            _lastId = id;
            _repeats++;
            addEntry(row, id + NodeData.FIRST_ID);
            return 2;
        }
        _values.add(in, from, to);
        _values.add(NodeData.END);
        _lastId = _count++;
        _starts = _count < _starts.length ? _starts : Arrays.copyOf(_starts, 2 * _count);
        _starts[_count] = _values.size();
        addEntry(row, NodeData.NEW_VALUE);
        return to - from + Long.BYTES;
    }

    private boolean holds(int id, byte[] in, int from, int to) {
        return _starts[id + 1] - 1 - _starts[id] == to - from
                && Arrays.equals(_values.bytes(), _starts[id], _starts[id + 1] - 1, in, from, to);
    }

    /** The value's id, or else -1, and it is to get the next. */
    private int findOrReserve(byte[] in, int from, int to) {
        long[] slots = _slots;
        if (slots == null) {
            return -1;
        }
        int hash = (int) (ByteWords.hash(in, from, to, SEED) >>> Integer.SIZE);
        int slot = hash & (slots.length - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            if ((int) (slots[slot] >>> Integer.SIZE) == hash && holds((int) slots[slot] - 1, in, from, to)) {
                return (int) slots[slot] - 1;
            }
        }
        slots[slot] = ((long) hash << Integer.SIZE) | (_count + 1);
        if (_count + 1 >= slots.length * 3 / 4) {
            _slots = _count >= TRIAL_VALUES && _repeats < MIN_REPEATS ? null : doubled(slots);
        }
        return -1;
    }

    private static long[] doubled(long[] slots) {
        long[] more = new long[2 * slots.length];
        for (long entry : slots) {
            int slot = (int) (entry >>> Integer.SIZE) & (more.length - 1);
            while (entry != 0 && more[slot] != 0) {
                slot = (slot + 1) & (more.length - 1);
            }
            more[slot] |= entry;
        }
        return more;
    }

    /** Returns whether it is the row's first, after which {@link #endItems} must be called. */
    boolean beginItem() {
        if (_isPending) {
            return false;
        }
        _isPending = true;
        _hasObject = false;
        _hasValue = false;
        _items.clear();
        Arrays.fill(_positions, 0);
        _positions[_arrays - 1] = -1;
        return true;
    }

    void addObjectItem() {
        _hasObject = true;
    }

    /** Whether the row's items include values, which are not stored because others are objects. */
    boolean isMixed() {
        return _hasObject && _hasValue;
    }

    void addItem(int[] positions, byte[] in, int from, int to) {
        _hasValue |= in[from] != 'n' && !(in[from] == '[' && to - from == 2);
        _positions[_arrays - 1]++;
        if (_items.size() > 0) {
            _items.add(NodeData.NEXT);
        }
        if (!Arrays.equals(_positions, 0, _arrays, positions, 0, _arrays)) {
            _items.add(NodeData.POSITIONS);
            for (int level = 0; level < _arrays; level++) {
                _positions[level] = positions[level];
                Integer.toString(positions[level]).chars().forEach(_items::add);
                _items.add(NodeData.AFTER_POSITION);
            }
        }
        _items.add(in, from, to);
    }

    /** Returns the bytes that this took. */
    int endItems(int row) {
        _isPending = false;
        return _hasObject ? addRow(row) : addValue(row, _items.bytes(), 0, _items.size());
    }
}
