package io.pinotconform.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * The paths that the rows have had, as a tree of numbered nodes. What the index's options say about a path, and its
 * flattened key, are worked out once for each node.
 */
final class PathTree {
    static final int ROOT = 0;

    /** The owner of the root's entry in the table. A member is owned by its object, an element by its ~array. */
    private static final int NO_PARENT = Integer.MIN_VALUE;

    private static final byte[] NO_NAME = {};
    private static final int UNKNOWN = -1;

    // A node's ints lie side by side.
    private static final int FLAGS = 0;
    private static final int KEY = 1;
    private static final int POSITION_KEY = 2;
    private static final int ELEMENT = 3;
    private static final int LAST_OBJECT = 4;
    private static final int FIRST_MEMBER = 5;
    private static final int NEXT_MEMBER = 6;
    private static final int INTS = 7;

    private static final int EXCLUDED = 1;
    /** The node is one of the {@code includePaths}, or lies below one. */
    private static final int INCLUDED = 1 << 1;

    private static final int HAS_NUL = 1 << 2;

    private final JsonIndexConfig _config;
    private final Terms _terms;
    private final ByteTable _names = new ByteTable();
    private int[] _nodes = new int[8 * INTS];

    PathTree(JsonIndexConfig config, Terms terms) {
        _config = config;
        _terms = terms;
        node(NO_PARENT, NO_NAME, 0, 0);
    }

    /**
     * The node of an object's member, by its key in plain UTF-8. Producers write their keys in the same order again
     * and again, so the member that came after {@code previous} last time is tried first. For the first member,
     * {@code previous} is the object.
     */
    int member(int object, int previous, byte[] in, int from, int to) {
        int link = previous * INTS + (previous == object ? FIRST_MEMBER : NEXT_MEMBER);
        int member = _nodes[link];
        if (!_names.is(member, object, in, from, to)) {
            member = node(object, in, from, to);
            _nodes[link] = member;
        }
        return member;
    }

    /** The node that all elements of an array share. */
    int element(int array) {
        if (_nodes[array * INTS + ELEMENT] == UNKNOWN) {
            int element = node(~array, NO_NAME, 0, 0);
            _nodes[array * INTS + ELEMENT] = element;
        }
        return _nodes[array * INTS + ELEMENT];
    }

    private int node(int owner, byte[] in, int from, int to) {
        int known = _names.size();
        int node = _names.intern(owner, in, from, to);
        if (node == known) {
            _nodes = Growth.toHold(_nodes, (node + 1) * INTS);
            int at = node * INTS;
            _nodes[at + KEY] = UNKNOWN;
            _nodes[at + POSITION_KEY] = UNKNOWN;
            _nodes[at + ELEMENT] = UNKNOWN;
            if (node != ROOT) {
                _nodes[at + FLAGS] = selection(node) | (hasNul(in, from, to) ? HAS_NUL : 0);
            }
        }
        return node;
    }

    private static boolean hasNul(byte[] in, int from, int to) {
        return IntStream.range(from, to).anyMatch(p -> in[p] == 0);
    }

    private int selection(int node) {
        boolean isElement = _names.owner(node) < 0;
        Set<String> fields = _config.getExcludeFields();
        if (isElement ? _config.isExcludeArray() : fields != null && fields.contains(_names.text(node))) {
            return EXCLUDED;
        }
        Set<String> included = _config.getIncludePaths();
        Set<String> excluded = _config.getExcludePaths();
        if (has(parent(node), INCLUDED)) {
            return INCLUDED;
        }
        if (included == null && excluded == null) {
            return 0;
        }
        String path = "$" + spell(node, JsonUtils.ARRAY_PATH);
        if (included == null) {
            return excluded != null && excluded.contains(path) ? EXCLUDED : 0;
        }
        if (included.contains(path)) {
            return INCLUDED;
        }
        return included.stream().anyMatch(each -> each.startsWith(path)) ? 0 : EXCLUDED;
    }

    private int parent(int node) {
        int owner = _names.owner(node);
        return owner < 0 ? ~owner : owner;
    }

    private String spell(int node, String element) {
        Deque<String> steps = new ArrayDeque<>();
        for (int step = node; step != ROOT; step = parent(step)) {
            steps.push(_names.owner(step) < 0 ? element : JsonUtils.KEY_SEPARATOR + _names.text(step));
        }
        return String.join("", steps);
    }

    boolean isExcluded(int node) {
        return has(node, EXCLUDED);
    }

    /** Whether the node's own key holds a NUL, which the stored format takes for the end of a key. */
    boolean hasNul(int node) {
        return has(node, HAS_NUL);
    }

    private boolean has(int node, int flag) {
        return (_nodes[node * INTS + FLAGS] & flag) != 0;
    }

    /** Notes that the object with this number has the member, and says whether it had it already. */
    boolean isRepeatedIn(int objectNumber, int member) {
        boolean repeated = _nodes[member * INTS + LAST_OBJECT] == objectNumber;
        _nodes[member * INTS + LAST_OBJECT] = objectNumber;
        return repeated;
    }

    /** The key of a scalar at the node. */
    int key(int node) {
        int key = _nodes[node * INTS + KEY];
        return key == UNKNOWN ? resolve(node, KEY, "") : key;
    }

    /** The key under which the elements of an array at the node have their positions. */
    int positionKey(int array) {
        int key = _nodes[array * INTS + POSITION_KEY];
        return key == UNKNOWN ? resolve(array, POSITION_KEY, JsonUtils.ARRAY_INDEX_KEY) : key;
    }

    private int resolve(int node, int field, String suffix) {
        byte[] text = (spell(node, JsonUtils.KEY_SEPARATOR) + suffix).getBytes(UTF_8);
        int key = _terms.key(text, 0, text.length);
        _nodes[node * INTS + field] = key;
        return key;
    }

    long heapBytes() {
        return _names.heapBytes() + (long) _nodes.length * Integer.BYTES;
    }
}
