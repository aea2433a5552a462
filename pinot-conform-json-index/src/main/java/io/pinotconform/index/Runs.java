package io.pinotconform.index;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** A set of records or rows during a query, as the rising bounds of its runs. */
final class Runs implements RunSink {
    /** Up to this many runs are sorted to make a union. More are marked in a bit set of all records. */
    private static final int MAX_SORTED_RUNS = 1 << 10;

    private int[] _bounds = new int[8];
    private int _size;

    static Runs upTo(int end) {
        Runs all = new Runs();
        all.add(0, end);
        return all;
    }

    /** Of runs that come in any order. */
    static Runs union(Consumer<RunSink> source) {
        Union union = new Union();
        source.accept(union);
        return union.toRuns();
    }

    static RunSink into(RoaringBitmap bitmap) {
        return (from, to) -> {
            if (to - from == 1) {
                bitmap.add(from);
            } else {
                bitmap.add((long) from, to);
            }
        };
    }

    /** Adds a run that begins no earlier than the last one. */
    @Override
    public void add(int from, int to) {
        if (_size > 0 && from <= _bounds[_size - 1]) {
            _bounds[_size - 1] = Math.max(to, _bounds[_size - 1]);
        } else if (from < to) {
            if (_size == _bounds.length) {
                _bounds = Arrays.copyOf(_bounds, _size * 2);
            }
            _bounds[_size] = from;
            _bounds[_size + 1] = to;
            _size += 2;
        }
    }

    boolean isEmpty() {
        return _size == 0;
    }

    void forEachRun(RunSink sink) {
        for (int i = 0; i < _size; i += 2) {
            sink.add(_bounds[i], _bounds[i + 1]);
        }
    }

    Runs and(Runs other) {
        Runs both = new Runs();
        for (int i = 0, j = 0; i < _size && j < other._size; ) {
            int from = Math.max(_bounds[i], other._bounds[j]);
            int to = Math.min(_bounds[i + 1], other._bounds[j + 1]);
            if (from < to) {
                both.add(from, to);
            }
            if (to == _bounds[i + 1]) {
                i += 2;
            } else {
                j += 2;
            }
        }
        return both;
    }

    Runs or(Runs other) {
        Runs either = new Runs();
        for (int i = 0, j = 0; i < _size || j < other._size; ) {
            if (j == other._size || (i < _size && _bounds[i] < other._bounds[j])) {
                either.add(_bounds[i], _bounds[i + 1]);
                i += 2;
            } else {
                either.add(other._bounds[j], other._bounds[j + 1]);
                j += 2;
            }
        }
        return either;
    }

    Runs andNot(Runs other) {
        Runs gaps = new Runs();
        for (int j = 0; j <= other._size; j += 2) {
            gaps.add(j == 0 ? 0 : other._bounds[j - 1], j == other._size ? Integer.MAX_VALUE : other._bounds[j]);
        }
        return and(gaps);
    }

    RoaringBitmap toBitmap() {
        return toMutableBitmap().toRoaringBitmap();
    }

    /** Encoding all runs at once is quicker than adding them to a bitmap one by one. */
    MutableRoaringBitmap toMutableBitmap() {
        if (isEmpty()) {
            return new MutableRoaringBitmap();
        }
        BitmapEncoder encoder = new BitmapEncoder();
        forEachRun(encoder);
        MutableRoaringBitmap bitmap = new MutableRoaringBitmap();
        try {
            bitmap.deserialize(encoder.finish());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bitmap;
    }

    private static final class Union implements RunSink {
        private long[] _few = new long[8];
        private int _count;
        private final BitSet _many = new BitSet();

        @Override
        public void add(int from, int to) {
            if (_count < MAX_SORTED_RUNS) {
                _few = Growth.toHold(_few, _count + 1);
                _few[_count++] = (long) from << Integer.SIZE | to;
            } else {
                _many.set(from, to);
            }
        }

        Runs toRuns() {
            Runs few = new Runs();
            Arrays.sort(_few, 0, _count);
            for (int i = 0; i < _count; i++) {
                few.add((int) (_few[i] >>> Integer.SIZE), (int) _few[i]);
            }
            Runs many = new Runs();
            for (int from = _many.nextSetBit(0), to; from >= 0; from = _many.nextSetBit(to)) {
                to = _many.nextClearBit(from);
                many.add(from, to);
            }
            return many.isEmpty() ? few : few.or(many);
        }
    }
}
