package io.pinotconform.pathindex;

import io.pinotconform.engine.internal.path.PathNames;
import io.pinotconform.engine.internal.path.TextSearch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something about each row that follows from all its paths, or null where the row must be read. It works on one part at
 * a time, and belongs to one thread.
 */
final class AllPaths<T> implements IntFunction<@Nullable T> {
    /** By its first row, each part's rows and nodes. */
    private final NavigableMap<Integer, Map.Entry<Integer, Supplier<List<NodeData>>>> _parts = new TreeMap<>();

    private final Supplier<T> _blank;
    private final BiConsumer<NodeData, List<T>> _adder;
    private List<@Nullable T> _results = List.of();
    private int _firstRow;

    /** Each row's result begins as a blank, to which each node that has values adds. */
    private AllPaths(PathIndex index, Supplier<T> blank, BiConsumer<NodeData, List<T>> adder) {
        _blank = blank;
        _adder = adder;
        int first = 0;
        for (Map.Entry<Integer, Supplier<List<NodeData>>> part :
                index.map(part -> Map.entry(part.rows(), part.all()))) {
            _parts.put(first, part);
            first += part.getKey();
        }
    }

    /** It reads a node's rows only if one of its values may have the text. */
    static AllPaths<Boolean> search(PathIndex index, TextSearch search) {
        return new AllPaths<>(index, () -> false, (node, found) -> {
            if (node.valuesPass(search::mayBeIn)) {
                node.forEachRowThatPasses(search::isInChecked, row -> found.set(row, true));
            }
        });
    }

    static AllPaths<List<String>> paths(PathIndex index, PathNames names, int text) {
        return new AllPaths<>(index, ArrayList::new, (node, paths) -> {
            String path = node._node.pathBelow(names.root(text));
            if (path != null) {
                node.forEachRowThatPasses(
                        (in, from, to) -> names.hasValue(path, in, from, to),
                        row -> paths.get(row).add(path));
            }
        });
    }

    @Override
    public @Nullable T apply(int row) {
        if (row < _firstRow || row - _firstRow >= _results.size()) {
            Integer first = _parts.floorKey(row);
            Map.Entry<Integer, Supplier<List<NodeData>>> part = first == null ? null : _parts.get(first);
            if (first == null || part == null || row - first >= part.getKey()) {
                return null;
            }
            _firstRow = first;
            _results = resultsOf(part.getKey(), part.getValue().get());
        }
        return _results.get(row - _firstRow);
    }

    private List<@Nullable T> resultsOf(int rows, List<NodeData> nodes) {
        List<T> results = Stream.generate(_blank).limit(rows).collect(Collectors.toCollection(ArrayList::new));
        BitSet inRow = new BitSet();
        for (NodeData node : nodes) {
            if (node._node.standsForOthers()) {
                node.forEachRow((row, id) -> inRow.set(row));
            } else if (node._values > 0) {
                _adder.accept(node, results);
            }
        }
        List<@Nullable T> known = new ArrayList<>(results);
        inRow.stream().forEach(row -> known.set(row, null));
        return known;
    }
}
