package io.pinotconform.engine.internal.path;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What one row holds at a path, gathered from each of its JSON columns. It is reused from row to row. */
public final class PathValue {
    private final List<Found> _found = new ArrayList<>();

    /** For each outermost array that was searched, the length of the path below it. */
    private final BitSet _arrays = new BitSet();

    public void clear() {
        _found.clear();
        _arrays.clear();
    }

    void addArraysAbove(BitSet pathLengths) {
        _arrays.or(pathLengths);
    }

    /** Whether a text that was searched earlier has an array with this much of the path below it. */
    boolean hasArrayAbove(int pathLength) {
        return _arrays.get(pathLength);
    }

    void add(Found found) {
        _found.add(found);
    }

    boolean isMissing() {
        return _found.isEmpty();
    }

    /** The value as a query selects it. If a record spells the path twice, a scalar wins, and then an array. */
    @Nullable
    Found selected() {
        for (Found found : _found) {
            if (found.isPlainScalar()) {
                return found;
            }
        }
        if (_found.isEmpty() || (_found.size() == 1 && !_found.get(0).isInArray())) {
            return _found.isEmpty() ? null : _found.get(0);
        }
        if (_found.stream().anyMatch(Found::isInArray)) {
            return Found.of(_found.stream()
                    .filter(Found::isInArray)
                    .map(Found::json)
                    .collect(Collectors.joining(",", "[", "]")));
        }
        return _found.stream().filter(Found::isArray).findFirst().orElseGet(() -> Found.merged(_found));
    }

    /** The values of which a filter must match one. */
    List<Found> elements() {
        if (_found.size() == 1 && !_found.get(0).isArray()) {
            return _found;
        }
        List<Found> elements = new ArrayList<>();
        boolean hasOnlyObjects = true;
        for (Found found : _found) {
            if (found.isInArray() || !found.isObject()) {
                found.addElementsTo(elements);
                hasOnlyObjects = false;
            }
        }
        return hasOnlyObjects && !_found.isEmpty() ? List.of(Found.merged(_found)) : elements;
    }
}
