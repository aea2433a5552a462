package io.pinotconform.config.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The option {@code recordsPath}: the way from a message to the array whose elements are its records. Immutable. */
public final class RecordsPath {
    public static final String OPTION = "recordsPath";

    /** It bounds the recursion of a split, and the patterns that {@link #patterns} adds. */
    static final int MAX_KEYS = 16;

    private static final String CLASH_PREFIX = "_outer";

    private final List<String> _keys;

    private RecordsPath(List<String> keys) {
        _keys = keys;
    }

    /** Null if the option is off. */
    static @Nullable RecordsPath read(OptionReader options) {
        String path = options.optionalText(OPTION);
        if (path == null) {
            return null;
        }
        List<String> keys = KeyPattern.split(path);
        if (keys.size() > MAX_KEYS
                || path.startsWith("$.")
                || keys.stream().anyMatch(key -> key.isEmpty() || key.contains("*") || key.endsWith("]"))) {
            options.problem(OPTION + " is '" + path + "'. Write 1 to " + MAX_KEYS + " keys joined by dots, without '$',"
                    + " wildcards or array positions, such as 'resourceLogs.scopeLogs.logRecords'.");
            return null;
        }
        return new RecordsPath(keys);
    }

    /** An option's patterns, and those that find the same members where a clash has moved them. */
    static List<KeyPattern> patterns(OptionReader options, String name, @Nullable RecordsPath path) {
        List<KeyPattern> patterns = options.patterns(name);
        List<KeyPattern> all = new ArrayList<>(patterns);
        for (KeyPattern pattern : patterns) {
            if (path == null
                    || pattern.toString().startsWith("**")
                    || pattern.toString().startsWith(CLASH_PREFIX)) {
                continue;
            }
            try {
                for (int distance = 1; distance <= path.length(); distance++) {
                    all.add(KeyPattern.of(clashKey(distance) + "." + pattern));
                }
            } catch (IllegalArgumentException e) {
                options.problem("The pattern '" + pattern + "' has one key too many for " + OPTION + ". Shorten it.");
            }
        }
        return List.copyOf(all);
    }

    /** The object that takes the clashing members of an enclosing object. The nearest has the distance 1. */
    public static String clashKey(int distance) {
        return CLASH_PREFIX + distance;
    }

    /** Whether the key is kept for clashing members, so that an enclosing member cannot have it. */
    public boolean isClashKey(String key) {
        for (int distance = 1; key.startsWith(CLASH_PREFIX) && distance <= length(); distance++) {
            if (key.equals(clashKey(distance))) {
                return true;
            }
        }
        return false;
    }

    public List<String> keys() {
        return _keys;
    }

    public int length() {
        return _keys.size();
    }

    /** How many of the path's keys are passed after this key, which may be dotted. 0 if it is not on the path. */
    public int follow(int passed, String key) {
        int start = 0;
        for (int i = passed; i < length() && key.startsWith(_keys.get(i), start); i++) {
            start += _keys.get(i).length();
            if (start == key.length()) {
                return i + 1;
            }
            if (key.charAt(start++) != '.') {
                break;
            }
        }
        return 0;
    }

    @Override
    public String toString() {
        return String.join(".", _keys);
    }
}
