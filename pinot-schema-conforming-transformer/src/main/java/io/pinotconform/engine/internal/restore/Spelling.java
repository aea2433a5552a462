package io.pinotconform.engine.internal.restore;

import io.pinotconform.config.internal.KeyPattern;
import java.util.List;
import java.util.stream.Collectors;

/** A column's path, and the keys under which restore writes it. Immutable. */
final class Spelling {
    /** JSON's escape for a dot. In SQL it stands for a dot inside a key, and a plain dot for one between keys. */
    private static final String DOT_IN_KEY = "\\u002e";

    private final List<String> _keys;
    private final List<String> _path;

    Spelling(List<String> keys) {
        _keys = keys;
        _path = KeyPattern.split(String.join(".", keys));
    }

    /** The reverse of {@link #escaped}. */
    static Spelling unescape(String escaped) {
        return new Spelling(
                KeyPattern.split(escaped).stream().map(Pairs::unescape).collect(Collectors.toList()));
    }

    List<String> keys() {
        return _keys;
    }

    /** The keys, split at their dots. */
    List<String> path() {
        return _path;
    }

    /** As {@code conformPair} takes it. */
    String escaped() {
        return _keys.stream()
                .map(key -> Pairs.escape(key).replace(".", DOT_IN_KEY))
                .collect(Collectors.joining("."));
    }
}
