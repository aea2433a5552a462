package io.pinotconform.engine.internal.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.engine.internal.reshape.StoredShape;
import io.pinotconform.engine.internal.restore.Pairs;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** Finds one path in JSON texts, in every spelling and through arrays. It belongs to one thread. */
public final class PathSearch {
    private final String _path;
    private final byte[] _bytes;
    private final List<String> _keys;
    private final String _lastKey;
    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
    private final List<@Nullable Found> _found = new ArrayList<>();

    /** For each open object, its members on the path: the key's length, and its range in {@link #_found}. */
    private final List<int[]> _members = new ArrayList<>();

    /** For each outermost array on the way, the length of the path below it. */
    private final BitSet _arrays = new BitSet();

    private int _openArrays;
    private byte[] _in = {};
    private String _json = "";

    /** Whether the rest of the text can add nothing, and take nothing back. */
    private boolean _isDone;

    /** The path has JSON's escapes. The empty path is a key like any other. */
    public PathSearch(String escapedPath) {
        _path = Pairs.unescape(escapedPath);
        _bytes = _path.getBytes(UTF_8);
        _keys = KeyPattern.split(_path);
        _lastKey = _keys.get(_keys.size() - 1);
    }

    /** Adds what the text holds at the path. A text that is no JSON holds nothing. */
    public void addTo(PathValue value, @Nullable String stored) {
        String json = stored == null ? null : StoredShape.removeFrom(stored);
        // Most rows lack most paths, and this search is much quicker than a scan.
        if (json == null || (!json.contains(_lastKey) && json.indexOf('\\') < 0)) {
            return;
        }
        if (json.startsWith("[") && value.hasArrayAbove(_bytes.length)) {
            // This JSON column has a copy of an array in the extras, whose elements count once.
            return;
        }
        _in = json.getBytes(UTF_8);
        _scanner.reset(_in, _in.length);
        _json = json;
        _isDone = false;
        _found.clear();
        _members.clear();
        _arrays.clear();
        _openArrays = 0;
        try {
            walk(_scanner.skipSpace(0), 0, 0);
        } catch (BadJsonException fault) {
            return;
        }
        value.addArraysAbove(_arrays);
        Found scalar = null;
        for (Found found : _found) {
            if (found != null && found.isPlainScalar()) {
                scalar = scalar == null || !isIndexed(scalar, json) || isIndexed(found, json) ? found : scalar;
            } else if (found != null) {
                value.add(found);
            }
        }
        if (scalar != null) {
            value.add(scalar);
        }
    }

    /**
     * Of two spellings of a path, a JSON index keeps one. The same one counts here, so that the index changes no
     * answer.
     */
    private boolean isIndexed(Found scalar, String json) {
        JsonIndexConfig config = new JsonIndexConfig();
        config.setDisableCrossArrayUnnest(true);
        try {
            String text = JsonUtils.stringToJsonNode(scalar.json()).asText();
            return JsonUtils.flatten(json, config).stream().anyMatch(record -> text.equals(record.get("." + _path)));
        } catch (IOException | IllegalArgumentException e) {
            return true;
        }
    }

    /** Searches the value at {@code start} for the path from {@code offset} on, and returns the value's end. */
    private int walk(int start, int offset, int depth) {
        byte first = _scanner.at(start);
        if (first != '{' && first != '[') {
            return _scanner.skipScalar(start, first);
        }
        char closing = first == '{' ? '}' : ']';
        int p = _scanner.enter(start, depth);
        if (_scanner.at(p) == closing) {
            return p + 1;
        }
        int outerMembers = _members.size();
        while (p >= 0) {
            int end = first == '{' ? member(p, offset, depth + 1, outerMembers) : element(p, offset, depth + 1);
            if (_isDone) {
                return end;
            }
            p = _scanner.nextItem(end, closing);
        }
        while (_members.size() > outerMembers) {
            _members.remove(_members.size() - 1);
        }
        return ~p;
    }

    /** The dotted keys of one element can each hold a part of the object at the path. Together they are one match. */
    private int element(int start, int offset, int depth) {
        int first = _found.size();
        if (_openArrays++ == 0) {
            _arrays.set(_bytes.length - offset);
        }
        int end = walk(start, offset, depth);
        _openArrays--;
        int object = -1;
        for (int i = first; i < _found.size(); i++) {
            Found found = _found.get(i);
            if (found == null || found.isInArray()) {
                continue;
            }
            if (found.isObject() && object >= 0) {
                _found.set(
                        object,
                        Found.merged(List.of(Objects.requireNonNull(_found.get(object)), found))
                                .inArray());
                _found.set(i, null);
            } else {
                object = found.isObject() ? i : object;
                _found.set(i, found.inArray());
            }
        }
        return end;
    }

    private int member(int start, int offset, int depth, int outerMembers) {
        _scanner.takeFlags();
        int keyEnd = _scanner.skipKey(start);
        boolean isEscaped = (_scanner.takeFlags() & JsonScanner.ESCAPED) != 0;
        byte[] key = isEscaped ? JsonText.unescape(_in, start, keyEnd) : _in;
        int from = isEscaped ? 0 : start + 1;
        int length = isEscaped ? key.length : keyEnd - 1 - from;
        int value = _scanner.skipColon(keyEnd);
        int rest = _bytes.length - offset;
        int shared = Math.min(length, rest);
        boolean endsAtDot = length == rest || (length < rest ? _bytes[offset + length] : key[from + rest]) == '.';
        if (!endsAtDot || !Arrays.equals(key, from, from + shared, _bytes, offset, offset + shared)) {
            return _scanner.skipValue(value, depth);
        }
        if (length > rest) {
            int end = _scanner.skipValue(value, depth);
            String below = new String(key, from + rest + 1, length - rest - 1, UTF_8);
            _found.add(Found.objectOf(below, _in, value, end));
            return end;
        }
        forgetDuplicate(length, outerMembers);
        int firstFound = _found.size();
        int end;
        if (length < rest) {
            end = walk(value, offset + length + 1, depth);
        } else {
            end = _scanner.skipValue(value, depth);
            if (_in[value] != 'n') {
                _found.add(new Found(_in, value, end, _scanner.takeFlags(), false));
            }
            _isDone = !mayHaveKeyAfter(end);
        }
        _members.add(new int[] {length, firstFound, _found.size()});
        return end;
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

    /** Of duplicate keys the last counts. Two keys on the path are the same if they are equally long. */
    private void forgetDuplicate(int keyLength, int outerMembers) {
        for (int i = _members.size() - 1; i >= outerMembers; i--) {
            int[] member = _members.get(i);
            if (member[0] == keyLength) {
                Collections.fill(_found.subList(member[1], member[2]), null);
                _members.remove(i);
            }
        }
    }
}
