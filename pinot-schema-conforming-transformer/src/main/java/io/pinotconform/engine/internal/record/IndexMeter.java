package io.pinotconform.engine.internal.record;

import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.utils.JsonUtils;

/** Measures the {@link IndexCost} of values that the scanner has accepted. It has a stack of its own. */
final class IndexMeter {
    /** The index recurses, with about 450 bytes of stack for each level. A longer path costs infinitely much. */
    static final int MAX_LEVELS = 512;

    private final JsonScanner _tokens = new JsonScanner(1);
    private final Deque<Container> _open = new ArrayDeque<>();
    private final boolean _multiplies;
    private final boolean _indexesArrays;
    private final int _maxValueBytes;

    IndexMeter(JsonIndexConfig index) {
        _multiplies = !index.isDisableCrossArrayUnnest();
        _indexesArrays = !index.isExcludeArray();
        _maxValueBytes = index.getMaxValueLength() > 0 ? index.getMaxValueLength() : Integer.MAX_VALUE;
    }

    IndexCost beside(IndexCost members, IndexCost member) {
        return members.beside(member, _multiplies);
    }

    /** The cost of compact JSON that lies at this path. */
    IndexCost measure(JsonBuffer json, Path at) {
        _tokens.reset(json.bytes(), json.size());
        Path path = at;
        int p = 0;
        while (true) {
            byte first = _tokens.at(p);
            if (first == '{' || first == '[') {
                _open.push(new Container(path, first == '['));
                p++;
            } else {
                boolean closes = first == '}' || first == ']';
                int end = closes ? p + 1 : _tokens.skipScalar(p, first);
                IndexCost cost = closes ? _open.pop()._cost : ofScalar(first, end - p, path);
                if (_open.isEmpty()) {
                    return cost;
                }
                add(_open.element(), cost);
                p = _tokens.at(end) == ',' ? end + 1 : end;
            }
            Container around = _open.element();
            if (around._isArray) {
                path = around._path.then(0);
            } else if (_tokens.at(p) == '"') {
                int keyEnd = _tokens.skipKey(p);
                path = around._path.then(keyEnd - p - 2);
                p = keyEnd + 1;
            }
        }
    }

    private IndexCost ofScalar(byte first, int length, Path path) {
        return first == 'n'
                ? IndexCost.ofNode(path._bytes)
                : IndexCost.ofScalar(path._bytes, path._built + Math.min(length, _maxValueBytes));
    }

    private void add(Container container, IndexCost item) {
        if (!container._isArray) {
            container._cost = beside(container._cost, item);
        } else if (_indexesArrays) {
            double position = container._path.then(JsonUtils.ARRAY_INDEX_KEY.length())._built;
            container._cost = container._cost.withElement(item, position);
        } else {
            container._cost = beside(container._cost, item.parsedOnly());
        }
    }

    /** The size of a path. Immutable. */
    static final class Path {
        static final Path ROOT = new Path(0, 0, 0);

        private final int _levels;
        private final double _bytes;

        /** The index builds an entry's path from its end, and copies it anew at each level. This is the sum. */
        private final double _built;

        private Path(int levels, double bytes, double built) {
            _levels = levels;
            _bytes = bytes;
            _built = built;
        }

        /** One level further, with a dot and a key. The elements of an array have an empty key. */
        Path then(int keyBytes) {
            double step = _levels < MAX_LEVELS ? keyBytes + 1.0 : Double.POSITIVE_INFINITY;
            return new Path(_levels + 1, _bytes + step, _built + (_levels + 1) * step);
        }

        IndexCost ofContainer() {
            return IndexCost.ofNode(_bytes);
        }
    }

    private static final class Container {
        private final Path _path;
        private final boolean _isArray;
        private IndexCost _cost;

        Container(Path path, boolean isArray) {
            _path = path;
            _isArray = isArray;
            _cost = path.ofContainer();
        }
    }
}
