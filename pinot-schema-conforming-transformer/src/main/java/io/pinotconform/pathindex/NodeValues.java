package io.pinotconform.pathindex;

import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.json.ByteWords;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonText;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one node, by id. Immutable. */
final class NodeValues {
    private final IndexNode _node;
    private final byte[] _bytes;
    private final int[] _starts;
    private final boolean _hasEscapes;

    NodeValues(IndexNode node, ByteBuffer stream, int count) {
        _node = node;
        _bytes = new byte[stream.remaining()];
        stream.duplicate().get(_bytes);
        _starts = new int[count + 1];
        for (int id = 0; id < count; id++) {
            _starts[id + 1] = ByteWords.indexOf(_bytes, _starts[id], _bytes.length, (char) NodeData.END) + 1;
        }
        _hasEscapes = ByteWords.indexOf(_bytes, 0, _bytes.length, '\\') < _bytes.length;
    }

    int size() {
        return _starts.length - 1;
    }

    int bytes() {
        return _bytes.length;
    }

    IndexNode node() {
        return _node;
    }

    /**
     * The first id from this one on whose value may be this string, or is no string. It decodes nothing. The node must
     * be in no array.
     */
    int skipOtherStrings(int from, byte[] utf8) {
        int id = from;
        while (id < size() && isOtherString(id, utf8)) {
            id++;
        }
        return id;
    }

    private boolean isOtherString(int id, byte[] utf8) {
        int from = _starts[id] + 1;
        int to = _starts[id + 1] - 2;
        if (_bytes[from - 1] != '"') {
            return false;
        }
        if (to - from < utf8.length) {
            return true;
        }
        if (!_hasEscapes) {
            // Ids and times differ at their ends.
            return to - from > utf8.length
                    || (from < to && _bytes[to - 1] != utf8[utf8.length - 1])
                    || !Arrays.equals(_bytes, from, to, utf8, 0, utf8.length);
        }
        int differs = Arrays.mismatch(_bytes, from, to, utf8, 0, utf8.length);
        return differs >= 0 && ByteWords.indexOf(_bytes, from, from + differs + 1, '\\') > from + differs;
    }

    /** The ids of the values that pass. */
    BitSet passing(NodeData.ValueTest test) {
        BitSet ids = new BitSet();
        for (int id = 0; id < size(); id++) {
            if (test.holds(_bytes, _starts[id], _starts[id + 1] - 1)) {
                ids.set(id);
            }
        }
        return ids;
    }

    /** The node must be in no array. */
    @Nullable
    PathValue value(int id) {
        return PathValue.of(_bytes, _starts[id], _starts[id + 1] - 1);
    }

    /**
     * The row's JSON with only this node's value in it. A search then finds there what it would find in the row.
     *
     * @param keepsPositions whether the other elements of each array leave a null behind
     */
    String document(int id, boolean keepsPositions) {
        JsonBuffer out = new JsonBuffer();
        write(_node.chain(), 0, items(id), keepsPositions, out);
        return out.toString();
    }

    /** One value, with its position in each array around it. */
    private static final class Item {
        final int[] _positions;
        final int _from;
        final int _to;

        Item(int[] positions, int from, int to) {
            _positions = positions;
            _from = from;
            _to = to;
        }
    }

    private List<Item> items(int id) {
        int end = _starts[id + 1] - 1;
        int[] positions = new int[_node._arrays];
        if (positions.length == 0) {
            return List.of(new Item(positions, _starts[id], end));
        }
        positions[positions.length - 1] = -1;
        List<Item> items = new ArrayList<>();
        for (int p = _starts[id]; p < end; ) {
            positions = positions.clone();
            positions[positions.length - 1]++;
            if (_bytes[p] == NodeData.POSITIONS) {
                p++;
                for (int level = 0; level < positions.length; level++) {
                    int stop = ByteWords.indexOf(_bytes, p, end, NodeData.AFTER_POSITION);
                    positions[level] = Integer.parseInt(JsonText.ascii(_bytes, p, stop));
                    p = stop + 1;
                }
            }
            int stop = ByteWords.indexOf(_bytes, p, end, (char) NodeData.NEXT);
            items.add(new Item(positions, p, stop));
            p = stop + 1;
        }
        return items;
    }

    private void write(List<IndexNode> chain, int step, List<Item> items, boolean keepsPositions, JsonBuffer out) {
        if (step == chain.size()) {
            out.append(_bytes, items.get(0)._from, items.get(0)._to);
            return;
        }
        IndexNode node = chain.get(step);
        if (node._step == IndexNode.Step.KEY) {
            out.append('{');
            out.appendText(node._key);
            out.append(':');
            write(chain, step + 1, items, keepsPositions, out);
            out.append('}');
            return;
        }
        out.append('[');
        int level = node._arrays - 1;
        for (int from = 0, next = 0; from < items.size(); next++) {
            int position = items.get(from)._positions[level];
            for (; keepsPositions && next < position; next++) {
                out.appendJson("null,");
            }
            int to = from + 1;
            while (to < items.size() && items.get(to)._positions[level] == position) {
                to++;
            }
            write(chain, step + 1, items.subList(from, to), keepsPositions, out);
            out.append(',');
            from = to;
        }
        out.close(']');
    }
}
