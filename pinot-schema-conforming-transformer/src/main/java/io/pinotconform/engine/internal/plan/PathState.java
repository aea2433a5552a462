package io.pinotconform.engine.internal.plan;

import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.json.ByteWords;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the plan knows about a path, and where each key leads from it. The states make one automaton, so that a
 * record's key costs one look-up however many columns and patterns there are. Frozen once the plan is compiled.
 */
public final class PathState {
    private static final Edge[] NO_EDGES = new Edge[2];

    private final int _id;
    private final @Nullable PathNode _node;
    private final @Nullable Column _column;
    private final boolean _dropped;
    private final boolean _unindexed;
    private final boolean _skipsStorage;
    private final @Nullable BitSet _required;
    private final boolean _opensAnyValue;
    private final boolean _opens;

    private @Nullable Edge[] _edges = NO_EDGES;
    private int _hashShift = Long.SIZE - 1;
    private PathState _otherwise = this;

    PathState(int id, @Nullable PathNode node, PathRules rules) {
        _id = id;
        _node = node;
        _column = node == null ? null : node.column();
        _dropped = rules.isDropped();
        _unindexed = rules.isUnindexed();
        _skipsStorage = node != null && node.skipsStorage();
        _required = rules.required().isEmpty() ? null : rules.required();
        _opensAnyValue = rules.reachesIntoAnyValue();
        _opens = _opensAnyValue || rules.unindexesBelow() || (node != null && node.needsMembers());
    }

    void link(Map<String, PathState> named, PathState otherwise) {
        _otherwise = otherwise;
        if (named.isEmpty()) {
            return;
        }
        // At most a quarter full, so that an unknown key mostly meets an empty slot at once.
        int slots = Integer.highestOneBit(named.size()) * 8;
        _edges = new Edge[slots];
        _hashShift = Long.numberOfLeadingZeros(slots - 1);
        named.forEach((key, target) -> {
            Edge edge = new Edge(key.getBytes(StandardCharsets.UTF_8), target);
            int slot = slotOf(edge._head, edge._tail);
            while (_edges[slot] != null) {
                slot = (slot + 1) & (slots - 1);
            }
            _edges[slot] = edge;
        });
    }

    public int id() {
        return _id;
    }

    /** The path's place in the schema tree, if the table names this path or one below it. */
    public @Nullable PathNode node() {
        return _node;
    }

    public @Nullable Column column() {
        return _column;
    }

    public boolean isMap() {
        return _column != null && _column.isMap();
    }

    public boolean isDropped() {
        return _dropped;
    }

    /** Whether it matches {@code fieldPathsToUnindex}. A dropped path counts as that too. */
    public boolean isUnindexed() {
        return _unindexed;
    }

    /** Why a member at this path moves to the unindexable extras, or null if neither its key nor its path says so. */
    public @Nullable Verdict movedAs(boolean keyIsSuffixed) {
        return keyIsSuffixed ? Verdict.SUFFIXED : _unindexed ? Verdict.UNINDEXED : null;
    }

    public boolean skipsStorage() {
        return _skipsStorage;
    }

    public boolean isRequired() {
        return _required != null;
    }

    /** Sets the bits of the required paths that this one is at or below. */
    public void addRequiredTo(BitSet present) {
        if (_required != null) {
            present.or(_required);
        }
    }

    /** Whether longer paths matter even inside a value that moves as a whole, as dropped ones do inside an array. */
    public boolean opensAnyValue() {
        return _opensAnyValue;
    }

    /** Whether the members of an object at this path may be treated differently by their keys. */
    public boolean opens() {
        return _opens;
    }

    /** The state after a key, given as plain UTF-8. A dotted key takes a step for each of its parts. */
    @SuppressWarnings("ReferenceEquality")
    public PathState follow(byte[] key, int from, int to) {
        if (_edges == NO_EDGES && _otherwise == this) {
            return this;
        }
        PathState named = find(key, from, to);
        if (named != null) {
            return named;
        }
        return ByteWords.indexOf(key, from, to, '.') == to ? _otherwise : followParts(key, from, to);
    }

    private PathState followParts(byte[] key, int from, int to) {
        PathState state = this;
        for (int start = from; start <= to; ) {
            int end = ByteWords.indexOf(key, start, to, '.');
            PathState named = state.find(key, start, end);
            state = named == null ? state._otherwise : named;
            start = end + 1;
        }
        return state;
    }

    private @Nullable PathState find(byte[] key, int from, int to) {
        long head = ByteWords.head(key, from, to);
        long tail = tail(key, from, to);
        @Nullable Edge[] edges = _edges;
        for (int slot = slotOf(head, tail); ; slot = (slot + 1) & (edges.length - 1)) {
            Edge edge = edges[slot];
            if (edge == null) {
                return null;
            }
            if (edge._head == head && edge._tail == tail && edge.hasMiddleOf(key, from, to)) {
                return edge._target;
            }
        }
    }

    private int slotOf(long head, long tail) {
        return (int) (((head + tail * 31) * ByteWords.MIXER) >>> _hashShift);
    }

    private static long tail(byte[] key, int from, int to) {
        return to - from > Long.BYTES ? ByteWords.at(key, to - Long.BYTES) : 0;
    }

    /** A key's first and last eight bytes are kept as words, which settles most comparisons. */
    private static final class Edge {
        private final byte[] _key;
        private final long _head;
        private final long _tail;
        private final PathState _target;

        Edge(byte[] key, PathState target) {
            _key = key;
            _head = ByteWords.head(key, 0, key.length);
            _tail = tail(key, 0, key.length);
            _target = target;
        }

        boolean hasMiddleOf(byte[] key, int from, int to) {
            int length = _key.length;
            return length == to - from && (length <= 2 * Long.BYTES || Arrays.equals(_key, 0, length, key, from, to));
        }
    }
}
