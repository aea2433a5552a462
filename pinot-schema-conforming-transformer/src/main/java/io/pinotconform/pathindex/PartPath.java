package io.pinotconform.pathindex;

import com.google.common.primitives.Ints;
import io.pinotconform.engine.internal.path.Matches;
import io.pinotconform.engine.internal.path.PathSearch;
import io.pinotconform.engine.internal.path.PathValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One path in one part. Immutable. */
final class PartPath {
    private final String _path;
    private final @Nullable Object _key;
    private final NodeSearch _search;
    private final List<NodeData> _nodes;
    private final int _rows;

    PartPath(Part part, String path) {
        NodeSearch search = new NodeSearch(path);
        _path = path;
        _key = part instanceof SealedPart ? List.of(((SealedPart) part).identity(), path) : null;
        _search = search;
        _nodes = part.select(all -> search.from(all.get(0)));
        _rows = part.rows();
    }

    int rows() {
        return _rows;
    }

    int values() {
        return _nodes.stream().mapToInt(node -> node._values).sum();
    }

    boolean isAbsent() {
        return _nodes.isEmpty();
    }

    boolean mayHaveArrays() {
        return _nodes.stream()
                .anyMatch(node -> node._hasArrays || node._node._arrays > 0 || node._node.standsForOthers());
    }

    Decoded decode() {
        return _key == null ? new Decoded(this) : IndexCache.get(_key, () -> new Decoded(this), Decoded::heapBytes);
    }

    /** Its ids by row, and its values by id. Threads may share it, since each would work out the same. */
    static final class Decoded {
        private static final int VALUE_HEAP_BYTES = 120;
        private static final PathValue NONE = PathValue.ofString("");

        final int[] _ids;
        private final List<NodeValues> _nodes = new ArrayList<>();
        private final boolean _hasPositions;
        private final @Nullable PathValue[] _values;

        private Decoded(PartPath path) {
            int[] ids = new int[path._rows];
            Arrays.fill(ids, IndexedPath.MISSING);
            int count = 0;
            for (NodeData node : path._nodes) {
                int first = count;
                boolean isBeyond = path._search.isBeyond(node._node);
                node.forEachRow((row, id) -> ids[row] =
                        id < 0 || isBeyond || ids[row] != IndexedPath.MISSING ? IndexedPath.IN_ROW : first + id);
                _nodes.add(node.values());
                count += node._values;
            }
            _ids = ids;
            _hasPositions = path._path.indexOf('[') >= 0;
            _values = new PathValue[count];
        }

        private int heapBytes() {
            return Ints.saturatedCast((long) _ids.length * Integer.BYTES
                    + (long) _values.length * VALUE_HEAP_BYTES
                    + 2L * _nodes.stream().mapToLong(NodeValues::bytes).sum());
        }

        /** The first id from this one on whose value may be this string, or is no string. */
        int skipOtherStrings(int id, byte[] utf8) {
            NodeValues first = _nodes.get(0);
            return _hasPositions || first.node()._arrays > 0 ? id : first.skipOtherStrings(id, utf8);
        }

        /** JSON in which a search for the path finds this value. */
        String document(int id) {
            return read(id, (node, own) -> node.document(own, _hasPositions));
        }

        @SuppressWarnings("ReferenceEquality")
        @Nullable
        PathValue value(int id, PathSearch search) {
            PathValue value = _values[id];
            if (value == null) {
                value = read(
                        id,
                        (node, own) -> Objects.requireNonNullElse(
                                node.node()._arrays == 0 && !_hasPositions
                                        ? node.value(own)
                                        : valueOf(search.in(node.document(own, _hasPositions))),
                                NONE));
                _values[id] = value;
            }
            return value == NONE ? null : value;
        }

        private static @Nullable PathValue valueOf(@Nullable Matches found) {
            return found == null ? null : found.value();
        }

        private <T> T read(int id, BiFunction<NodeValues, Integer, T> reader) {
            int own = id;
            int node = 0;
            for (; own >= _nodes.get(node).size(); node++) {
                own -= _nodes.get(node).size();
            }
            return reader.apply(_nodes.get(node), own);
        }
    }
}
