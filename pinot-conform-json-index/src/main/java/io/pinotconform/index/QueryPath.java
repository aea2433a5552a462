package io.pinotconform.index;

import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * A path in a query, in the index's terms. {@code $.a[1].b[*]} is the key {@code .a..b.}, in records where the key
 * {@code .a.$index} has the value 1. A path may leave out its {@code $.}.
 */
final class QueryPath {
    private final StringBuilder _key = new StringBuilder();
    private final List<String> _positionTerms = new ArrayList<>();

    QueryPath(String path) {
        int p = path.startsWith("$") ? 1 : 0;
        if (p == 0) {
            _key.append(JsonUtils.KEY_SEPARATOR);
        }
        for (int open = path.indexOf('[', p); open >= 0; open = path.indexOf('[', p)) {
            int close = path.indexOf(']', open + 2);
            if (close < 0) {
                throw new IllegalArgumentException("The path " + path + " needs a position and a ] after its [.");
            }
            _key.append(path, p, open);
            String position = path.substring(open + 1, close);
            if (!position.equals(JsonUtils.WILDCARD)) {
                _positionTerms.add(_key + JsonUtils.ARRAY_INDEX_KEY + JsonIndexCreator.KEY_VALUE_SEPARATOR + position);
            }
            _key.append(JsonUtils.KEY_SEPARATOR);
            p = close + 1;
        }
        _key.append(path, p, path.length());
    }

    String key() {
        return _key.toString();
    }

    /** The terms that a record must have to lie at the positions that the path names. */
    List<String> positionTerms() {
        return _positionTerms;
    }
}
