package io.pinotconform.engine.internal.reshape;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a reshaped value was written, and the same for those of its members or elements that were reshaped too. It lives
 * for one record, and may name dropped keys. {@link StoredShape} writes what a row keeps of it.
 */
public final class Shape {
    /** About the heap that a shape or an item takes, with its key and its entry in a map. */
    static final int HEAP_BYTES = 256;

    /** A pair of a key-value array, or an element of an OTLP list, which has no key. */
    static final class Item {
        final @Nullable String _key;
        final Wrapper _wrapper;

        /** Whether the pair's members are spelt {@code Key} and {@code Value}. */
        final boolean _hasCapitalKey;

        final boolean _hasCapitalValue;

        Item(@Nullable String key, Wrapper wrapper, boolean hasCapitalKey, boolean hasCapitalValue) {
            _key = key;
            _wrapper = wrapper;
            _hasCapitalKey = hasCapitalKey;
            _hasCapitalValue = hasCapitalValue;
        }
    }

    /** For a parsed string: its text, with {@link StoredShape#OBJECT} in place of the object. */
    @Nullable
    String _text;

    /** For a key-value array or an OTLP list: its items, in their order. */
    @Nullable
    List<Item> _items;

    /** The redacted key for each key of an item that has one. */
    Map<String, String> _renamed = Map.of();

    /** By key, or by position in an array. */
    final Map<String, Shape> _children = new HashMap<>();

    Shape() {}

    void rename(String key, String redacted) {
        _renamed = _renamed.isEmpty() ? new HashMap<>() : _renamed;
        _renamed.put(key, redacted);
    }
}
