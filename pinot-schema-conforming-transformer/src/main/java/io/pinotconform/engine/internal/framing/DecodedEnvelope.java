package io.pinotconform.engine.internal.framing;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.RecordsPath;
import io.pinotconform.engine.internal.column.ValueWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Splits a row from another decoder as {@link EnvelopeSplitter} splits text. It works on the values themselves, so that
 * bytes and times, which JSON has no form for, stay what they are.
 */
public final class DecodedEnvelope {
    /** An element, which need not be an object, with the members of the objects around it. */
    public static final class Element {
        private final RecordsPath _path;
        private final @Nullable Object _value;
        private final List<Map<String, Object>> _nearestFirst;

        private Element(RecordsPath path, @Nullable Object value, List<Map<String, Object>> nearestFirst) {
            _path = path;
            _value = value;
            _nearestFirst = nearestFirst;
        }

        public @Nullable Object value() {
            return _value;
        }

        public boolean isObject() {
            return membersOf(_value) != null;
        }

        /** The record. For an element that is no object, it has the enclosing members alone. */
        public Map<String, Object> joined() {
            Map<String, Object> record = Objects.requireNonNullElseGet(membersOf(_value), LinkedHashMap::new);
            for (int i = 0; i < _nearestFirst.size(); i++) {
                Map<String, Object> clashing = new LinkedHashMap<>();
                _nearestFirst
                        .get(i)
                        .forEach((key, value) ->
                                (record.containsKey(key) || _path.isClashKey(key) ? clashing : record).put(key, value));
                if (!clashing.isEmpty()) {
                    String key = RecordsPath.clashKey(i + 1);
                    record.put(key, record.containsKey(key) ? Arrays.asList(record.get(key), clashing) : clashing);
                }
            }
            return record;
        }
    }

    private final RecordsPath _path;
    private final List<Element> _elements = new ArrayList<>();

    private final ValueWriter _meter = new ValueWriter(BlockOptions.MAX_DEPTH_LIMIT + 1);
    private long _copiedBytes;

    private DecodedEnvelope(RecordsPath path) {
        _path = path;
    }

    /**
     * Null if the row has no array on the path. The elements do not depend on the row's own map. Throws a {@link
     * BadJsonException} if its rows would take more than {@code maxExpandedBytes}.
     */
    public static @Nullable List<Element> split(RecordsPath path, Map<String, Object> row, int maxExpandedBytes) {
        int onPath = 0;
        for (String key : row.keySet()) {
            onPath = Math.max(onPath, path.follow(0, key));
        }
        if (onPath == 0) {
            return null;
        }
        DecodedEnvelope envelope = new DecodedEnvelope(path);
        if (envelope.takeObject(new LinkedHashMap<>(row), 0, List.of())) {
            Expansion.checkHeld(envelope._elements.size(), envelope._copiedBytes, maxExpandedBytes);
            return envelope._elements;
        }
        Collection<?> only =
                row.size() == 1 ? elementsOf(row.values().iterator().next()) : null;
        return only != null && only.isEmpty() ? List.of() : null;
    }

    /** False if the object has no records. Otherwise it is left with the members that join them. */
    private boolean takeObject(Map<String, Object> members, int passed, List<Map<String, Object>> outer) {
        List<Map<String, Object>> enclosing = new ArrayList<>(outer);
        enclosing.add(0, members);
        int before = _elements.size();
        members.entrySet()
                .removeIf(member -> takeValue(member.getValue(), _path.follow(passed, member.getKey()), enclosing));
        long records = (long) _elements.size() - before;
        _copiedBytes += records == 0 ? 0 : records * (_meter.write(members).size() - 1);
        return records > 0;
    }

    private boolean takeValue(@Nullable Object value, int passed, List<Map<String, Object>> enclosing) {
        if (passed == 0) {
            return false;
        }
        Collection<?> elements = elementsOf(value);
        if (elements == null) {
            return leadsOn(value, passed, enclosing);
        }
        for (Object element : elements) {
            if (!leadsOn(element, passed, enclosing)) {
                _elements.add(new Element(_path, element, enclosing));
            }
        }
        return !elements.isEmpty();
    }

    private boolean leadsOn(@Nullable Object value, int passed, List<Map<String, Object>> enclosing) {
        Map<String, Object> members = passed < _path.length() ? membersOf(value) : null;
        return members != null && takeObject(members, passed, enclosing);
    }

    private static @Nullable Collection<?> elementsOf(@Nullable Object value) {
        if (value instanceof Object[]) {
            return Arrays.asList((Object[]) value);
        }
        return value instanceof Collection ? (Collection<?>) value : null;
    }

    /** A copy, or null if the value is no object. */
    private static @Nullable Map<String, Object> membersOf(@Nullable Object value) {
        if (value instanceof GenericRow) {
            return new LinkedHashMap<>(((GenericRow) value).getFieldToValueMap());
        }
        if (!(value instanceof Map)) {
            return null;
        }
        Map<String, Object> members = new LinkedHashMap<>();
        ((Map<?, ?>) value).forEach((key, member) -> members.put(String.valueOf(key), member));
        return members;
    }
}
