package io.pinotconform.pathindex;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.engine.internal.reshape.StoredShape;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.ByteWords;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** A part that takes rows. It belongs to whoever holds the lock of its index. */
final class OpenPart implements Part {
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_ROWS = 1 << 16;

    /** Past these, keys are taken to be data, and their values are read from the rows. */
    private static final int MAX_PATHS = 8192;

    private static final int MAX_KEYS = 2048;
    private static final int MAX_KEY_CHARS = 512;
    private static final int MAX_DEPTH = 64;

    private final GrowingNode _root = new GrowingNode(null, IndexNode.Step.KEY, "");
    private final List<GrowingNode> _nodes = new ArrayList<>(List.of(_root));
    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
    private final RowDigest _digest = new RowDigest();

    /** By level, the position in each array that is open. */
    private final int[] _positions = new int[MAX_DEPTH + 1];

    private final List<GrowingNode> _inArrays = new ArrayList<>();
    private byte[] _in = ArrayUtils.EMPTY_BYTE_ARRAY;
    private int _row;
    private long _objects;
    private long _bytes;

    @Override
    public int rows() {
        return _row;
    }

    @Override
    public List<NodeData> select(Function<List<? extends IndexNode>, Collection<? extends IndexNode>> nodes) {
        return nodes.apply(_nodes).stream()
                .map(node -> ((GrowingNode) node).data())
                .collect(Collectors.toList());
    }

    boolean isFull() {
        return _bytes >= MAX_BYTES || _row >= MAX_ROWS;
    }

    SealedPart seal() {
        return SealedPart.of(_row, _digest.value(), select(all -> all));
    }

    /** Takes a row's text in UTF-8. Null stands for one that it has not seen. */
    void add(byte @Nullable [] text) {
        _digest.add(text);
        _in = text == null ? ArrayUtils.EMPTY_BYTE_ARRAY : StoredShape.removeFrom(text);
        _scanner.reset(_in, _in.length);
        try {
            value(_root, _scanner.skipSpace(0), 0);
        } catch (BadJsonException fault) {
            leaveInRow(_root, IndexNode.Step.ANY_KEYS);
        }
        for (GrowingNode node : _inArrays) {
            _bytes += node.endItems(_row);
            if (node.isMixed()) {
                leaveInRow(node, IndexNode.Step.ANY_KEYS);
            }
        }
        _inArrays.clear();
        _in = ArrayUtils.EMPTY_BYTE_ARRAY;
        _row++;
    }

    /** Returns where the value ends. */
    private int value(GrowingNode node, int start, int depth) {
        byte first = _scanner.at(start);
        if (first == '{') {
            return object(node, start, depth);
        }
        node._hasArrays |= first == '[';
        if (first == '[' && _scanner.at(_scanner.skipSpace(start + 1)) == '{') {
            return array(node, start, depth);
        }
        int end = _scanner.skipValue(start, depth);
        if (first == '[' && ByteWords.indexOf(_in, start, end, '{') < end) {
            return array(node, start, depth);
        }
        if (node._arrays == 0) {
            _bytes += node.addValue(_row, _in, start, end);
        } else {
            pending(node).addItem(_positions, _in, start, end);
        }
        return end;
    }

    private GrowingNode pending(GrowingNode node) {
        if (node.beginItem()) {
            _inArrays.add(node);
        }
        return node;
    }

    /** What holds an object is stored only by its members. Returns false if those are left in the row too. */
    private boolean enter(GrowingNode node, int depth) {
        if (node._arrays > 0) {
            pending(node).addObjectItem();
        } else if (depth > 0) {
            _bytes += node.addRow(_row);
        }
        if (depth >= MAX_DEPTH) {
            leaveInRow(node, IndexNode.Step.ANY_KEYS);
        }
        return depth < MAX_DEPTH;
    }

    private int array(GrowingNode node, int start, int depth) {
        if (_nodes.size() >= 2 * MAX_PATHS) {
            leaveInRow(_root, IndexNode.Step.ANY_KEYS);
        }
        if (!enter(node, depth) || _nodes.size() >= 2 * MAX_PATHS) {
            return _scanner.skipValue(start, depth);
        }
        GrowingNode elements = child(node, IndexNode.Step.ELEMENTS);
        int p = _scanner.enter(start, depth);
        for (int position = 0; p >= 0; position++) {
            _positions[node._arrays] = position;
            p = _scanner.nextItem(value(elements, p, depth + 1), ']');
        }
        return ~p;
    }

    private int object(GrowingNode node, int start, int depth) {
        if (!enter(node, depth)) {
            return _scanner.skipValue(start, depth);
        }
        int p = _scanner.enter(start, depth);
        if (_scanner.at(p) == '}') {
            return p + 1;
        }
        long object = _objects++;
        GrowingNode last = null;
        while (p >= 0) {
            GrowingNode member = last == null ? node._first : last._next;
            int value;
            if (member != null && standsAt(member._written, p)) {
                value = _scanner.skipSpace(p + member._written.length);
            } else {
                int keyEnd = _scanner.skipKey(p);
                value = _scanner.skipColon(keyEnd);
                member = member(node, p, keyEnd);
                if (last == null) {
                    node._first = member;
                } else {
                    last._next = member;
                }
            }
            if (member != null && member._object == object) {
                // The later of two equal keys takes back what the earlier held.
                leaveInRow(member, IndexNode.Step.ANY_KEYS);
                member = null;
            }
            if (member != null) {
                member._object = object;
                last = member;
            }
            p = _scanner.nextItem(
                    member == null ? _scanner.skipValue(value, depth + 1) : value(member, value, depth + 1), '}');
        }
        return ~p;
    }

    private boolean standsAt(byte[] key, int p) {
        return p + key.length <= _in.length && Arrays.equals(key, 0, key.length, _in, p, p + key.length);
    }

    /** Null if there is no room for it. */
    private @Nullable GrowingNode member(GrowingNode parent, int from, int to) {
        String key = new String(JsonText.unescape(_in, from, to), UTF_8);
        GrowingNode member = (GrowingNode) parent.members().get(key);
        if (member != null) {
            return member;
        }
        if (_nodes.size() >= MAX_PATHS || parent.members().size() >= MAX_KEYS || key.length() > MAX_KEY_CHARS) {
            leaveInRow(parent, IndexNode.isPlain(key) ? IndexNode.Step.OTHER_KEYS : IndexNode.Step.ANY_KEYS);
            return null;
        }
        member = add(parent, IndexNode.Step.KEY, key);
        member._written = ArrayUtils.add(Arrays.copyOfRange(_in, from, to), (byte) ':');
        _bytes += to - from;
        return member;
    }

    private void leaveInRow(GrowingNode parent, IndexNode.Step step) {
        _bytes += child(parent, step).addRow(_row);
    }

    private GrowingNode child(GrowingNode parent, IndexNode.Step step) {
        IndexNode child = parent.child(step);
        return child != null ? (GrowingNode) child : add(parent, step, "");
    }

    private GrowingNode add(GrowingNode parent, IndexNode.Step step, String key) {
        GrowingNode node = new GrowingNode(parent, step, key);
        parent.adopt(node);
        _nodes.add(node);
        return node;
    }
}
