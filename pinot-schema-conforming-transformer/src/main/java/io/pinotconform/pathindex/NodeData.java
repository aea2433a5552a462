package io.pinotconform.pathindex;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** The rows of a part that have something at a node, and their values. Immutable. */
final class NodeData {
    /** In the stream of ids: the row must be read, or its value is the next new one. Any other is an id plus 2. */
    static final int IN_ROW = 0;

    static final int NEW_VALUE = 1;
    static final int FIRST_ID = 2;

    /** Neither can be in JSON. The second parts the values that one row has inside arrays. */
    static final byte END = 0;

    static final byte NEXT = 1;

    /** Around the positions of such a value, unless it follows the one before. */
    static final char POSITIONS = '@';

    static final char AFTER_POSITION = ':';

    final IndexNode _node;
    final boolean _hasArrays;
    final int _values;

    /** The gaps between the rows, their ids, and the values. */
    final Supplier<List<ByteBuffer>> _streams;

    NodeData(IndexNode node, boolean hasArrays, int values, Supplier<List<ByteBuffer>> streams) {
        _node = node;
        _hasArrays = hasArrays;
        _values = values;
        _streams = streams;
    }

    /** Takes a row, and the id of its value or -1. */
    interface Entries {
        void add(int row, int id);
    }

    /** Takes a range of JSON values. */
    interface ValueTest {
        boolean holds(byte[] in, int from, int to);
    }

    /** Tests all values at once. */
    boolean valuesPass(ValueTest test) {
        ByteBuffer values = _streams.get().get(2);
        return test.holds(
                values.array(), values.arrayOffset() + values.position(), values.arrayOffset() + values.limit());
    }

    void forEachRowThatPasses(ValueTest test, IntConsumer action) {
        BitSet passing = values().passing(test);
        if (!passing.isEmpty()) {
            forEachRow((row, id) -> {
                if (id >= 0 && passing.get(id)) {
                    action.accept(row);
                }
            });
        }
    }

    NodeValues values() {
        return new NodeValues(_node, _streams.get().get(2), _values);
    }

    void forEachRow(Entries entries) {
        List<ByteBuffer> streams = _streams.get();
        ByteBuffer gaps = streams.get(0).duplicate();
        ByteBuffer ids = streams.get(1).duplicate();
        int row = -1;
        int next = 0;
        while (gaps.hasRemaining()) {
            row += ByteSink.readNumber(gaps);
            int code = ByteSink.readNumber(ids);
            entries.add(row, code == NEW_VALUE ? next++ : code == IN_ROW ? -1 : code - FIRST_ID);
        }
    }
}
