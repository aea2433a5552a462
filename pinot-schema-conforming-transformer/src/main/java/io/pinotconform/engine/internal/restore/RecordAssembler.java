package io.pinotconform.engine.internal.restore;

import io.pinotconform.engine.internal.column.StoredJson;
import io.pinotconform.engine.internal.column.ValueWriter;
import io.pinotconform.engine.internal.reshape.ShapeRestorer;
import io.pinotconform.engine.internal.reshape.StoredShape;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts one record together again from its extras and its columns. Objects are held as maps, and every other value as
 * the JSON that it was stored as, so that no number or text is respelt.
 */
public final class RecordAssembler {
    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
    private final Members _record = new Members();

    private @Nullable String _shape;

    /** Throws a {@code BadJsonException} unless the text is a JSON object. */
    public void addExtras(String json) {
        _shape = _shape == null ? StoredShape.findIn(json) : _shape;
        Object extras = parse(StoredShape.removeFrom(json));
        if (!(extras instanceof Members)) {
            throw _scanner.expected(0, "an object");
        }
        merge(_record, (Members) extras);
    }

    /** Add the extras first, and the columns with the shortest path first. */
    void addColumn(Spelling spelling, String json) {
        List<Object> held = new ArrayList<>();
        findSpellings(_record, spelling.path(), 0, held);
        if (held.isEmpty()) {
            insert(spelling.keys(), parse(json));
        } else if (held.size() == 1 && held.get(0) instanceof Members) {
            // It has the members that were moved out of a JSON column, or none if it is there for its spelling.
            // Several spellings are each kept whole.
            Object value = parse(json);
            if (value instanceof Members) {
                merge((Members) held.get(0), (Members) value);
            }
        }
    }

    /** The same for a string, a whole number or a boolean, which needs no parsing. */
    void addScalar(Spelling spelling, Object value) {
        if (!has(spelling.path())) {
            insert(spelling.keys(), value);
        }
    }

    /** Whether the record so far holds the path, in any spelling. */
    public boolean has(List<String> path) {
        List<Object> held = new ArrayList<>();
        findSpellings(_record, path, 0, held);
        return !held.isEmpty();
    }

    /** The record as it was written, as far as its row has kept that. */
    String toOriginalJson(boolean givesLines) {
        return _shape == null ? toJson() : ShapeRestorer.restore(toJson(), _shape, givesLines);
    }

    /** The record as queries see it. */
    public String toJson() {
        return new ValueWriter(Integer.MAX_VALUE).write(_record).toString();
    }

    private static void findSpellings(Members object, List<String> path, int from, List<Object> found) {
        int last = object._hasDottedKey ? path.size() : from + 1;
        for (int to = from + 1; to <= last; to++) {
            Object value = object.get(key(path, from, to));
            if (value != null && to == path.size()) {
                found.add(value);
            } else if (value instanceof Members) {
                findSpellings((Members) value, path, to, found);
            }
        }
    }

    private static String key(List<String> path, int from, int to) {
        return to == from + 1 ? path.get(from) : String.join(".", path.subList(from, to));
    }

    private void insert(List<String> keys, Object value) {
        Members object = _record;
        int depth = 0;
        for (; depth < keys.size() - 1; depth++) {
            Object next = object.get(keys.get(depth));
            if (next == null) {
                next = new Members();
                object.add(keys.get(depth), next);
            } else if (!(next instanceof Members) || ((Members) next).isEmpty()) {
                break;
            }
            object = (Members) next;
        }
        object.add(key(keys, depth, keys.size()), value);
    }

    private static void merge(Members into, Members from) {
        into._hasDottedKey |= from._hasDottedKey;
        from.forEach((key, value) -> {
            Object present = into.putIfAbsent(key, value);
            if (present instanceof Members && value instanceof Members) {
                merge((Members) present, (Members) value);
            }
        });
    }

    private Object parse(String json) {
        byte[] in = json.getBytes(StandardCharsets.UTF_8);
        _scanner.reset(in, in.length);
        Members holder = new Members();
        int end = _scanner.skipSpace(parseInto(holder, "", in, _scanner.skipSpace(0), 0));
        if (end < in.length) {
            throw _scanner.expected(end, "the end of the value");
        }
        return holder.values().iterator().next();
    }

    private int parseInto(Members parent, String key, byte[] in, int start, int depth) {
        if (_scanner.at(start) != '{') {
            int end = _scanner.skipValue(start, depth);
            parent.add(key, new StoredJson(new String(in, start, end - start, StandardCharsets.UTF_8)));
            return end;
        }
        Members object = new Members();
        parent.add(key, object);
        int p = _scanner.enter(start, depth);
        if (_scanner.at(p) == '}') {
            return p + 1;
        }
        while (p >= 0) {
            int keyEnd = _scanner.skipKey(p);
            int end = parseInto(object, JsonText.decode(in, p, keyEnd), in, _scanner.skipColon(keyEnd), depth + 1);
            p = _scanner.nextItem(end, '}');
        }
        return ~p;
    }

    /** An object, under a type that needs no unchecked cast. */
    private static final class Members extends LinkedHashMap<String, Object> {
        private static final long serialVersionUID = 1L;

        /** Without one, a path has only its nested spelling here. */
        private boolean _hasDottedKey;

        void add(String key, Object value) {
            _hasDottedKey |= key.indexOf('.') >= 0;
            put(key, value);
        }
    }
}
