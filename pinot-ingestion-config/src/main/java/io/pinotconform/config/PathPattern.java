package io.pinotconform.config;

import io.pinotconform.config.internal.KeyPattern;
import java.util.List;

/** A pattern over dotted paths: {@code *} is one key, {@code **} any number of keys, also none. Immutable. */
public final class PathPattern {
    private final KeyPattern _pattern;

    PathPattern(KeyPattern pattern) {
        _pattern = pattern;
    }

    /** Throws an {@link IllegalArgumentException} that gives the fix, if the text is no pattern. */
    public static PathPattern of(String text) {
        return new PathPattern(KeyPattern.of(text));
    }

    /** The keys of a path, empty ones included. */
    public static List<String> split(String path) {
        return KeyPattern.split(path);
    }

    /** Whether the pattern matches this path or one of its ancestors. */
    public boolean covers(String path) {
        return _pattern.covers(path);
    }

    @Override
    public String toString() {
        return _pattern.toString();
    }
}
