package io.pinotconform.engine.internal.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.engine.internal.reshape.StoredShape;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.ByteWords;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds one path in JSON texts: in every spelling, through arrays, and at positions such as {@code items[0]}. It passes
 * over a text once. It belongs to one thread.
 */
public final class PathSearch {
    private static final Pattern POSITION = Pattern.compile("\\[(\\d{1,9})]");
    private static final Pattern POSITIONS_AT_END = Pattern.compile("(?:" + POSITION + ")++(?=\\.|\\z)");

    private final byte[] _path;
    /** By offset in the path, the position that begins there, or -1. */
    private final int[] _positions;
    /** The parts that a key on the path must hold. */
    private final List<String> _keys;

    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH);

    private byte[] _in = {};
    private String _json = "";
    /** Where the value ends that was searched last. */
    private int _end;

    private boolean _mayStopEarly;
    /** Whether the rest of the text can add nothing, and take nothing back. */
    private boolean _isDone;

    /** The empty path is a key like any other. */
    public PathSearch(String path) {
        _path = path.getBytes(UTF_8);
        _keys = KeyPattern.split(withoutPositions(path));
        _positions = new int[_path.length + 1];
        Arrays.fill(_positions, -1);
        // In this charset a char's index is that of its byte.
        String bytes = new String(_path, StandardCharsets.ISO_8859_1);
        POSITIONS_AT_END.matcher(bytes).results().forEach(run -> {
            Matcher position = POSITION.matcher(bytes).region(run.start(), run.end());
            while (position.find()) {
                _positions[position.start()] = Integer.parseInt(position.group(1));
            }
        });
    }

    /** {@code items.sku} for {@code items[0].sku}. */
    public static String withoutPositions(String path) {
        return path.indexOf('[') < 0 ? path : POSITIONS_AT_END.matcher(path).replaceAll("");
    }

    /** Null if the text holds nothing at the path, or is no JSON. */
    public @Nullable Matches in(@Nullable String stored) {
        String json = stored == null ? null : StoredShape.removeFrom(stored);
        // Most rows lack most paths, and this search is much quicker than a scan.
        if (json == null || (!json.contains(_keys.get(_keys.size() - 1)) && json.indexOf('\\') < 0)) {
            return null;
        }
        _in = json.getBytes(UTF_8);
        _scanner.reset(_in, _in.length);
        _json = json;
        _mayStopEarly = true;
        _isDone = false;
        try {
            return below(_scanner.skipSpace(0), 0, 0, 0);
        } catch (BadJsonException fault) {
            return null;
        }
    }

    /** Searches a value that the path leads to, up to {@code offset}, by this many keys. */
    private @Nullable Matches at(int start, int offset, int keys, int depth) {
        if (offset < _path.length) {
            return _path[offset] == '.'
                    ? below(start, offset + 1, keys, depth)
                    : atPosition(start, offset, keys, depth);
        }
        _end = _scanner.skipValue(start, depth);
        _isDone = _mayStopEarly && !mayHaveKeyAfter(_end);
        _mayStopEarly = false;
        return Matches.of(PathValue.of(_in, start, _end), keys);
    }

    private @Nullable Matches atPosition(int start, int offset, int keys, int depth) {
        if (_scanner.at(start) != '[') {
            return skip(start, depth);
        }
        int after = ByteWords.indexOf(_path, offset, _path.length, ']') + 1;
        Matches found = null;
        int p = _scanner.firstItem(start, depth, ']');
        for (int position = 0; p >= 0; position++) {
            if (position == _positions[offset]) {
                found = at(p, after, keys + 1, depth + 1);
            } else {
                skip(p, depth + 1);
            }
            p = next(']');
        }
        _end = ~p;
        return found;
    }

    /** Searches the members of an object, or of the objects in an array, for the key that begins at the offset. */
    private @Nullable Matches below(int start, int offset, int keys, int depth) {
        byte first = _scanner.at(start);
        if (first == '{') {
            return inObject(start, offset, keys, depth);
        }
        if (first != '[') {
            return skip(start, depth);
        }
        Matches found = null;
        int p = _scanner.firstItem(start, depth, ']');
        while (p >= 0) {
            found = Matches.withElement(found, below(p, offset, keys, depth + 1));
            p = next(']');
        }
        _end = ~p;
        return found;
    }

    private @Nullable Matches inObject(int start, int offset, int keys, int depth) {
        // By key, because of duplicate keys the last counts.
        Map<String, @Nullable Matches> members = null;
        int p = _scanner.firstItem(start, depth, '}');
        while (p >= 0) {
            _scanner.takeFlags();
            int keyEnd = _scanner.skipKey(p);
            boolean isEscaped = (_scanner.takeFlags() & JsonScanner.ESCAPED) != 0;
            byte[] key = isEscaped ? JsonText.unescape(_in, p, keyEnd) : _in;
            int from = isEscaped ? 0 : p + 1;
            int length = isEscaped ? key.length : keyEnd - 1 - from;
            int value = _scanner.skipColon(keyEnd);
            int rest = _path.length - offset;
            if (isOnPath(key, from, length, offset)) {
                String name = new String(key, from, length, UTF_8);
                members = members == null ? new LinkedHashMap<>() : members;
                members.remove(name);
                members.put(
                        name,
                        length <= rest
                                ? at(value, offset + length, keys + 1, depth + 1)
                                : partOfObject(
                                        new String(key, from + rest + 1, length - rest - 1, UTF_8), value, depth + 1));
            } else {
                skip(value, depth + 1);
            }
            p = next('}');
        }
        _end = ~p;
        Matches found = null;
        if (members != null) {
            for (Matches member : members.values()) {
                found = Matches.join(found, member);
            }
        }
        return found;
    }

    /** Whether the key is the next part of the path, or goes on below the path's end. */
    private boolean isOnPath(byte[] key, int from, int length, int offset) {
        int rest = _path.length - offset;
        int shared = Math.min(length, rest);
        boolean endsRight = length < rest
                ? _path[offset + length] == '.' || _positions[offset + length] >= 0
                : length == rest || key[from + rest] == '.';
        return endsRight && Arrays.equals(key, from, from + shared, _path, offset, offset + shared);
    }

    /** The object that a dotted key stands for: {@code "db.ms":5} holds <code>{"ms":5}</code> at {@code db}. */
    private @Nullable Matches partOfObject(String key, int value, int depth) {
        skip(value, depth);
        JsonBuffer object = new JsonBuffer();
        object.append('{');
        object.appendText(key);
        object.append(':');
        object.append(_in, value, _end);
        object.append('}');
        return Matches.of(PathValue.of(object.bytes(), 0, object.size()), 0);
    }

    private @Nullable Matches skip(int start, int depth) {
        _end = _scanner.skipValue(start, depth);
        return null;
    }

    private int next(char closing) {
        return _isDone ? ~_end : _scanner.nextItem(_end, closing);
    }

    /** A search for the path's keys is much quicker than a scan. An escape could spell one of them. */
    private boolean mayHaveKeyAfter(int position) {
        // No char of the string lies earlier than this, if its bytes begin at the position.
        int from = position - (_in.length - _json.length());
        for (String key : _keys) {
            if (_json.indexOf(key, from) >= 0) {
                return true;
            }
        }
        return _json.indexOf('\\', from) >= 0;
    }
}
