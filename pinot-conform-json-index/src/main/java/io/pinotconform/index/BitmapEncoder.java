package io.pinotconform.index;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Writes runs in the portable format of Roaring bitmaps, without building a bitmap first. It is reused for one bitmap
 * after another, and belongs to one thread.
 *
 * <p>A bitmap has a container for each block of 65,536 numbers: a list of runs, a sorted array or a bit set, whichever
 * is smallest. The header has a bit for each container that says whether it holds runs, then each one's block and
 * count, and from four containers on their offsets.
 */
final class BitmapEncoder implements RunSink {
    private static final VarHandle CHARS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int COOKIE_WITH_RUNS = 12347;
    private static final int MIN_CONTAINERS_WITH_OFFSETS = 4;
    private static final int BLOCK_BITS = 16;
    private static final int BLOCK_SIZE = 1 << BLOCK_BITS;
    private static final int MAX_ARRAY_VALUES = 4096;
    private static final int BIT_SET_BYTES = BLOCK_SIZE / Byte.SIZE;

    /** The open container: its block, its runs as pairs of bounds within the block, and its count. */
    private int _block;

    private int[] _runs = new int[16];
    private int _runInts;
    private int _count;

    /** For each closed container its block and count, then its offset in the body with a low bit for runs. */
    private int[] _containers = new int[8];

    private int _containerCount;
    private byte[] _body = new byte[64];
    private int _bodyBytes;
    private byte[] _out = new byte[64];

    @Override
    public void add(int from, int to) {
        for (int start = from; start < to; ) {
            int block = start >>> BLOCK_BITS;
            if (block != _block) {
                closeContainer();
                _block = block;
            }
            int low = start & (BLOCK_SIZE - 1);
            int length = Math.min(to - start, BLOCK_SIZE - low);
            if (_runInts == 0 || _runs[_runInts - 1] != low) {
                _runs = Growth.toHold(_runs, _runInts + 2);
                _runs[_runInts] = low;
                _runInts += 2;
            }
            _runs[_runInts - 1] = low + length;
            _count += length;
            start += length;
        }
    }

    private void closeContainer() {
        if (_count == 0) {
            return;
        }
        int runBytes = Character.BYTES * (1 + _runInts);
        int plainBytes = _count <= MAX_ARRAY_VALUES ? Character.BYTES * _count : BIT_SET_BYTES;
        boolean asRuns = runBytes < plainBytes;
        _containers = Growth.toHold(_containers, 2 * _containerCount + 2);
        _containers[2 * _containerCount] = _block | (_count - 1) << BLOCK_BITS;
        _containers[2 * _containerCount++ + 1] = _bodyBytes << 1 | (asRuns ? 1 : 0);
        int start = _bodyBytes;
        _bodyBytes += Math.min(runBytes, plainBytes);
        _body = Growth.toHold(_body, _bodyBytes);
        if (asRuns) {
            writeRuns(start);
        } else if (_count <= MAX_ARRAY_VALUES) {
            writeArray(start);
        } else {
            writeBitSet(start);
        }
        _runInts = 0;
        _count = 0;
    }

    private void writeRuns(int start) {
        CHARS.set(_body, start, (char) (_runInts / 2));
        for (int i = 0; i < _runInts; i += 2) {
            INTS.set(_body, start + Character.BYTES * (1 + i), _runs[i] | (_runs[i + 1] - _runs[i] - 1) << BLOCK_BITS);
        }
    }

    private void writeArray(int start) {
        int p = start;
        for (int i = 0; i < _runInts; i += 2) {
            for (int value = _runs[i]; value < _runs[i + 1]; value++, p += Character.BYTES) {
                CHARS.set(_body, p, (char) value);
            }
        }
    }

    private void writeBitSet(int start) {
        Arrays.fill(_body, start, start + BIT_SET_BYTES, (byte) 0);
        for (int i = 0; i < _runInts; i += 2) {
            int last = _runs[i + 1] - 1;
            for (int value = _runs[i]; value <= last; value = (value | 63) + 1) {
                long bits = -1L << value & (last > (value | 63) ? -1L : -1L >>> ~last);
                int p = start + (value >>> 6) * Long.BYTES;
                LONGS.set(_body, p, (long) LONGS.get(_body, p) | bits);
            }
        }
    }

    boolean isEmpty() {
        return _count == 0 && _containerCount == 0;
    }

    /** Ends a bitmap that is not empty. The bytes are valid until the next one ends. */
    ByteBuffer finish() {
        closeContainer();
        int count = _containerCount;
        int descriptions = Integer.BYTES + (count + 7) / Byte.SIZE;
        int offsets = descriptions + count * Integer.BYTES;
        int header = offsets + (count >= MIN_CONTAINERS_WITH_OFFSETS ? count * Integer.BYTES : 0);
        _out = Growth.toHold(_out, header + _bodyBytes);
        INTS.set(_out, 0, COOKIE_WITH_RUNS | (count - 1) << BLOCK_BITS);
        Arrays.fill(_out, Integer.BYTES, descriptions, (byte) 0);
        for (int i = 0; i < count; i++) {
            int place = _containers[2 * i + 1];
            _out[Integer.BYTES + i / Byte.SIZE] |= (byte) ((place & 1) << (i % Byte.SIZE));
            INTS.set(_out, descriptions + i * Integer.BYTES, _containers[2 * i]);
            if (header > offsets) {
                INTS.set(_out, offsets + i * Integer.BYTES, header + (place >>> 1));
            }
        }
        System.arraycopy(_body, 0, _out, header, _bodyBytes);
        ByteBuffer bitmap = ByteBuffer.wrap(_out, 0, header + _bodyBytes);
        _containerCount = 0;
        _bodyBytes = 0;
        return bitmap;
    }
}
