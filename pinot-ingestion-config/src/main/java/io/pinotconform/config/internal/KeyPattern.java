package io.pinotconform.config.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pattern over dotted paths: {@code *} is one key, {@code **} any number of keys, also none. A pattern that matches
 * a path covers everything below that path too.
 *
 * <p>Matching goes key by key. Its progress is a bit set, in which bit n says that the first n parts have matched.
 */
public final class KeyPattern {
    /** The progress is one long, and needs a bit for each part and one for the end. */
    static final int MAX_PARTS = 63;

    private static final String ONE_KEY = "*";
    private static final String ANY_KEYS = "**";

    private final String _text;
    private final List<String> _parts;

    private KeyPattern(String text, List<String> parts) {
        _text = text;
        _parts = parts;
    }

    /** Throws an {@link IllegalArgumentException} that gives the fix, if the text is no pattern. */
    public static KeyPattern of(String text) {
        List<String> parts = split(text);
        if (text.isEmpty() || parts.size() > MAX_PARTS) {
            throw new IllegalArgumentException("Write 1 to " + MAX_PARTS + " keys, joined by dots.");
        }
        for (String part : parts) {
            if (part.contains(ONE_KEY) && !isWildcard(part)) {
                throw new IllegalArgumentException("A wildcard stands for whole keys: write '*' or '**' alone between"
                        + " dots. Array positions are not part of a path.");
            }
        }
        return new KeyPattern(text, parts);
    }

    /** The keys of a path, empty ones included. */
    public static List<String> split(String path) {
        return List.of(path.split("\\.", -1));
    }

    /** Whether the pattern matches this path or one of its ancestors. */
    public boolean covers(String path) {
        return isMatch(progressOf(path));
    }

    /** Whether the pattern covers this path, or may cover one below it. */
    public boolean reaches(String path) {
        return progressOf(path) != 0;
    }

    private long progressOf(String path) {
        long progress = start();
        for (String key : split(path)) {
            progress = step(progress, key);
        }
        return progress;
    }

    /** The progress before the first key. */
    public long start() {
        return passEmptyWildcards(1L);
    }

    /** The progress after one more key, or 0 if no match can follow. Null stands for a key that no part names. */
    public long step(long progress, @Nullable String key) {
        return isMatch(progress) ? 1L << _parts.size() : stepExactly(progress, key);
    }

    /** Like {@link #step}, for an option whose patterns do not cover what is below the paths that they match. */
    public long stepExactly(long progress, @Nullable String key) {
        long next = 0;
        for (int i = 0; i < _parts.size(); i++) {
            if ((progress & 1L << i) != 0) {
                String part = _parts.get(i);
                if (part.equals(ANY_KEYS)) {
                    next |= 1L << i;
                } else if (part.equals(ONE_KEY) || part.equals(key)) {
                    next |= 1L << (i + 1);
                }
            }
        }
        return passEmptyWildcards(next);
    }

    public boolean isMatch(long progress) {
        return (progress & 1L << _parts.size()) != 0;
    }

    /** The keys for which {@link #step} may answer otherwise than for null. */
    public List<String> nextKeys(long progress) {
        List<String> keys = new ArrayList<>();
        for (int i = 0; i < _parts.size(); i++) {
            if ((progress & 1L << i) != 0 && !isWildcard(_parts.get(i))) {
                keys.add(_parts.get(i));
            }
        }
        return keys;
    }

    /** For each way in which a match may go on, the last key that it still needs, or null if any keys will do. */
    public List<@Nullable String> lastKeys(long progress) {
        int last = _parts.size() - 1;
        while (last >= 0 && (isWildcard(_parts.get(last)) || _parts.get(last).isEmpty())) {
            last--;
        }
        List<@Nullable String> keys = new ArrayList<>();
        for (int i = 0; i < _parts.size(); i++) {
            if ((progress & 1L << i) != 0) {
                keys.add(i <= last ? _parts.get(last) : null);
            }
        }
        return keys;
    }

    public boolean endsInWildcard() {
        return isWildcard(_parts.get(_parts.size() - 1));
    }

    private long passEmptyWildcards(long progress) {
        long passed = progress;
        for (int i = 0; i < _parts.size(); i++) {
            if ((passed & 1L << i) != 0 && _parts.get(i).equals(ANY_KEYS)) {
                passed |= 1L << (i + 1);
            }
        }
        return passed;
    }

    private static boolean isWildcard(String part) {
        return part.equals(ONE_KEY) || part.equals(ANY_KEYS);
    }

    @Override
    public String toString() {
        return _text;
    }
}
