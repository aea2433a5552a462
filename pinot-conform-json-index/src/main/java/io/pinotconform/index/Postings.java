package io.pinotconform.index;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * For each id, the flattened records that have it, as runs of consecutive numbers. The latest run is two ints, which is
 * all that a value needs if it occurs once or in every record. Earlier runs are packed as variable-length numbers: the
 * gap before the run with a bit that says whether a length follows.
 */
final class Postings {
    private static final int MAX_RUN_BYTES = 10;
    private static final int ARRAY_HEADER_BYTES = 16;

    // An id's ints lie side by side.
    private static final int FROM = 0;
    private static final int TO = 1;
    private static final int INTS = 2;

    // A packed array begins with two ints, so that an id without one does not pay for them: the end of its last run,
    // and the position after its last byte.
    private static final VarHandle INT_AT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final int PACKED_TO = 0;
    private static final int PACKED_END = Integer.BYTES;
    private static final int FIRST_RUN = 2 * Integer.BYTES;

    private int[] _lists = new int[8 * INTS];
    private byte[] @Nullable [] _packed = new byte[8][];
    private long _packedHeap;

    /** Call it for each new id before {@link #add}. */
    void open(int id) {
        if (id == _packed.length) {
            _packed = Arrays.copyOf(_packed, Growth.next(id, id + 1));
            _lists = Arrays.copyOf(_lists, _packed.length * INTS);
        }
    }

    /** Adds a run that begins no earlier than the id's last one did. Returns whether it is the id's first. */
    boolean add(int id, int from, int to) {
        int[] lists = _lists;
        int at = id * INTS;
        int lastTo = lists[at + TO];
        if (from > lastTo) {
            if (lastTo != 0) {
                pack(id, lists[at + FROM], lastTo);
            }
            lists[at + FROM] = from;
        }
        lists[at + TO] = to;
        return lastTo == 0;
    }

    private void pack(int id, int from, int to) {
        byte[] packed = _packed[id];
        int size = end(packed);
        if (packed == null || packed.length - size < MAX_RUN_BYTES) {
            packed = grow(id, packed, size);
        }
        int gap = from - (int) INT_AT.get(packed, PACKED_TO);
        int extra = to - from - 1;
        size = write(packed, size, gap << 1 | (extra == 0 ? 0 : 1));
        INT_AT.set(packed, PACKED_END, extra == 0 ? size : write(packed, size, extra));
        INT_AT.set(packed, PACKED_TO, to);
    }

    private static int end(byte @Nullable [] packed) {
        return packed == null ? FIRST_RUN : (int) INT_AT.get(packed, PACKED_END);
    }

    private byte[] grow(int id, byte @Nullable [] old, int size) {
        int length = Growth.next(size, size + 2 * Long.BYTES);
        byte[] packed = old == null ? new byte[length] : Arrays.copyOf(old, length);
        _packedHeap += old == null ? ARRAY_HEADER_BYTES + length : length - old.length;
        _packed[id] = packed;
        return packed;
    }

    private static int write(byte[] out, int start, int unsigned) {
        int p = start;
        int rest = unsigned;
        for (; (rest & ~0x7F) != 0; rest >>>= 7) {
            out[p++] = (byte) (rest | 0x80);
        }
        out[p] = (byte) rest;
        return p + 1;
    }

    /** Whether the id is in a record before this one. */
    boolean hasAnyBefore(int id, int limit) {
        int at = id * INTS;
        if (_lists[at + TO] <= limit) {
            return _lists[at + TO] != 0;
        }
        byte[] packed = _packed[id];
        return (packed == null ? _lists[at + FROM] : (int) read(packed, FIRST_RUN) >>> 1) < limit;
    }

    /** Gives the id's records before {@code limit}. */
    void forEachRun(int id, int limit, RunSink sink) {
        int at = id * INTS;
        byte[] packed = _packed[id];
        int size = end(packed);
        int to = 0;
        for (int p = FIRST_RUN; packed != null && p < size; ) {
            long number = read(packed, p);
            int from = to + ((int) number >>> 1);
            to = from + 1;
            p = (int) (number >>> Integer.SIZE);
            if ((number & 1) != 0) {
                number = read(packed, p);
                to += (int) number;
                p = (int) (number >>> Integer.SIZE);
            }
            if (from >= limit) {
                return;
            }
            sink.add(from, Math.min(to, limit));
        }
        if (_lists[at + FROM] < Math.min(_lists[at + TO], limit)) {
            sink.add(_lists[at + FROM], Math.min(_lists[at + TO], limit));
        }
    }

    /** The number at a position in the low half, and the position after it in the high half. */
    private static long read(byte[] in, int start) {
        int p = start;
        int number = in[p] & 0x7F;
        for (int shift = 7; in[p++] < 0; shift += 7) {
            number |= (in[p] & 0x7F) << shift;
        }
        return (long) p << Integer.SIZE | Integer.toUnsignedLong(number);
    }

    long heapBytes() {
        return _packedHeap + (long) _packed.length * (INTS + 1) * Integer.BYTES;
    }
}
