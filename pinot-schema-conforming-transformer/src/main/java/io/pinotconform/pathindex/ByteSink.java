package io.pinotconform.pathindex;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;

/** Bytes that only grow, so that a reader can keep a view of them. */
final class ByteSink {
    private static final int LOW_BITS = 0x7F;

    private byte[] _bytes = ArrayUtils.EMPTY_BYTE_ARRAY;
    private int _size;

    byte[] bytes() {
        return _bytes;
    }

    int size() {
        return _size;
    }

    /** No view may be in use. */
    void clear() {
        _size = 0;
    }

    ByteBuffer view() {
        return ByteBuffer.wrap(_bytes, 0, _size);
    }

    void add(int oneByte) {
        reserve(1);
        _bytes[_size++] = (byte) oneByte;
    }

    void add(byte[] in, int from, int to) {
        reserve(to - from);
        System.arraycopy(in, from, _bytes, _size, to - from);
        _size += to - from;
    }

    void add(ByteBuffer view) {
        reserve(view.remaining());
        view.duplicate().get(_bytes, _size, view.remaining());
        _size += view.remaining();
    }

    /** Seven bits a byte, the lowest first. The high bit says that more follow. */
    void addNumber(int number) {
        int rest = number;
        for (; rest > LOW_BITS; rest >>>= 7) {
            add(rest | ~LOW_BITS);
        }
        add(rest);
    }

    static int readNumber(ByteBuffer in) {
        int number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            number |= (next & LOW_BITS) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }

    private void reserve(int more) {
        if (_bytes.length - _size < more) {
            _bytes = Arrays.copyOf(_bytes, Math.max(_size + more + Long.BYTES, _size + _size / 2));
        }
    }
}
