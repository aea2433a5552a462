package io.pinotconform.engine.internal.reshape;

import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes an array of key-value pairs as an object, with OTLP's typed values unwrapped. Where it meets another form,
 * what it has written is void. It belongs to one thread.
 */
final class KeyValueArray {
    /** The members of a pair, as OTLP and as AWS write them. */
    static final Set<String> KEY_NAMES = Set.of("key", "Key");

    static final Set<String> VALUE_NAMES = Set.of("value", "Value");

    private final byte[] _in;
    private final JsonScanner _scanner;
    private final JsonBuffer _out;
    private final ShapeNotes _notes;

    /** The scanner is set to these bytes. */
    KeyValueArray(byte[] in, JsonScanner scanner, JsonBuffer out, ShapeNotes notes) {
        _in = in;
        _scanner = scanner;
        _out = out;
        _notes = notes;
    }

    /** The positions of a pair's parts. */
    private static final class Pair {
        private int _key = -1;
        private int _keyEnd;
        private int _value = -1;
        private int _valueEnd;
        private boolean _hasCapitalKey;
        private boolean _hasCapitalValue;
        private int _index;
    }

    /**
     * Writes the checked array, and returns false if an object would lose any of it. With a shape, which gets what the
     * object leaves out, a repeated key has an array of its values.
     */
    boolean writeObject(int array, @Nullable Shape shape) {
        Map<String, List<Pair>> byKey = new LinkedHashMap<>();
        int count = 0;
        for (JsonItems elements = items(array); elements.next(); ) {
            Pair pair = pairAt(elements.value());
            if (pair == null) {
                return false;
            }
            pair._index = count++;
            List<Pair> same =
                    byKey.computeIfAbsent(JsonText.decode(_in, pair._key, pair._keyEnd), key -> new ArrayList<>(1));
            if (shape == null && !same.isEmpty()) {
                return false;
            }
            _notes.countItem();
            same.add(pair);
        }
        Shape.Item[] items = new Shape.Item[count];
        _out.append('{');
        for (Map.Entry<String, List<Pair>> member : byKey.entrySet()) {
            if (!writeMember(member.getKey(), member.getValue(), shape, items)) {
                return false;
            }
        }
        _out.close('}');
        if (shape != null) {
            shape._items = List.of(items);
        }
        return true;
    }

    private boolean writeMember(String key, List<Pair> pairs, @Nullable Shape shape, Shape.Item[] items) {
        boolean folds = pairs.size() > 1;
        Shape parent = folds ? _notes.childOf(shape, key) : shape;
        _out.append(_in, pairs.get(0)._key, pairs.get(0)._keyEnd);
        _out.appendJson(folds ? ":[" : ":");
        for (int i = 0; i < pairs.size(); i++) {
            Pair pair = pairs.get(i);
            Wrapper wrapper = writeValue(pair._value, pair._valueEnd, parent, folds ? Integer.toString(i) : key);
            if (wrapper == null) {
                return false;
            }
            items[pair._index] = new Shape.Item(key, wrapper, pair._hasCapitalKey, pair._hasCapitalValue);
            _out.append(',');
        }
        if (folds) {
            _out.close(']');
            _out.append(',');
        }
        return true;
    }

    private @Nullable Pair pairAt(int object) {
        if (_in[object] != '{') {
            return null;
        }
        Pair pair = new Pair();
        for (JsonItems members = items(object); members.next(); ) {
            String name = members.key();
            if (pair._key < 0 && KEY_NAMES.contains(name) && _in[members.value()] == '"') {
                pair._key = members.value();
                pair._keyEnd = members.end();
                pair._hasCapitalKey = name.charAt(0) == 'K';
            } else if (pair._value < 0 && VALUE_NAMES.contains(name)) {
                pair._value = members.value();
                pair._valueEnd = members.end();
                pair._hasCapitalValue = name.charAt(0) == 'V';
            } else {
                return null;
            }
        }
        return pair._key < 0 || pair._value < 0 ? null : pair;
    }

    /**
     * Returns the wrapper that it took off, or null for a list in another form. An object that only looks like a typed
     * value is kept whole.
     */
    private @Nullable Wrapper writeValue(int value, int end, @Nullable Shape parent, String key) {
        JsonItems member = items(value);
        Wrapper wrapper = Wrapper.NONE;
        if (_in[value] == '{' && member.next() && member.isLast()) {
            String type = member.key();
            if (type.equals(Wrapper.PAIRS.key()) || type.equals(Wrapper.ARRAY.key())) {
                return writeList(member.value(), type.equals(Wrapper.PAIRS.key()), _notes.childOf(parent, key));
            }
            wrapper = writeScalar(type, member.value(), member.end());
        }
        if (wrapper == Wrapper.NONE) {
            _out.append(_in, value, end);
        }
        return wrapper;
    }

    /** Writes nothing unless the value has the wrapper's type. */
    private Wrapper writeScalar(String type, int start, int end) {
        if (_in[start] == '"' && type.equals(Wrapper.QUOTED_INT.key())) {
            String digits = JsonText.decode(_in, start, end);
            long number = NumberUtils.toLong(digits);
            if (!Long.toString(number).equals(digits)) {
                return Wrapper.NONE;
            }
            _out.appendLong(number);
            return Wrapper.QUOTED_INT;
        }
        for (Wrapper wrapper : Wrapper.forScalar((char) _in[start])) {
            if (wrapper.key().equals(type)) {
                _out.append(_in, start, end);
                return wrapper;
            }
        }
        return Wrapper.NONE;
    }

    private @Nullable Wrapper writeList(int list, boolean ofPairs, @Nullable Shape shape) {
        JsonItems member = items(list);
        if (_in[list] != '{') {
            return null;
        }
        if (!member.next()) {
            _out.appendJson(ofPairs ? "{}" : "[]");
            if (shape != null) {
                shape._items = List.of();
            }
            return ofPairs ? Wrapper.BARE_PAIRS : Wrapper.BARE_ARRAY;
        }
        if (!member.isLast() || _in[member.value()] != '[' || !member.key().equals(Wrapper.VALUES)) {
            return null;
        }
        if (ofPairs) {
            return writeObject(member.value(), shape) ? Wrapper.PAIRS : null;
        }
        return writeArray(member.value(), shape) ? Wrapper.ARRAY : null;
    }

    private boolean writeArray(int array, @Nullable Shape shape) {
        List<Shape.Item> items = new ArrayList<>();
        _out.append('[');
        for (JsonItems elements = items(array); elements.next(); ) {
            Wrapper wrapper = writeValue(elements.value(), elements.end(), shape, elements.key());
            if (wrapper == null) {
                return false;
            }
            if (shape != null) {
                _notes.countItem();
                items.add(new Shape.Item(null, wrapper, false, false));
            }
            _out.append(',');
        }
        _out.close(']');
        if (shape != null) {
            shape._items = items;
        }
        return true;
    }

    private JsonItems items(int container) {
        return new JsonItems(_in, _scanner, container);
    }
}
