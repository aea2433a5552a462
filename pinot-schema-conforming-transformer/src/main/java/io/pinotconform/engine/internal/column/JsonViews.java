package io.pinotconform.engine.internal.column;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** Gives transform functions and filters a JSON value in the form that Pinot's own JSON decoder would. */
public final class JsonViews {
    private JsonViews() {}

    /** Null for a value that Pinot's parser cannot read. */
    public static @Nullable Object parse(String json) {
        try {
            return PinotJsonValues.of(JsonUtils.stringToObject(json, Object.class));
        } catch (IOException e) {
            return null;
        }
    }

    /** A value for a JSON column that a function reads too: parsed for the function, and still exact when stored. */
    public static Object ofColumn(String json) {
        Object value = parse(json);
        if (value instanceof Map) {
            return new ObjectView(json, (Map<?, ?>) value);
        }
        if (value instanceof Object[]) {
            return new ArrayView(json, (Object[]) value);
        }
        if (value instanceof Number) {
            return value instanceof Double ? decimal(json) : value;
        }
        if (value instanceof String && json.charAt(0) == '"') {
            return needsNoQuotes((String) value) ? value : json;
        }
        return value == null ? new StoredJson(json) : Boolean.valueOf(json);
    }

    /** Quotes a text that {@link #ofColumn} left bare, as Pinot will. No stored JSON looks like one. */
    public static @Nullable Object asStored(@Nullable Object value) {
        boolean isBare = value instanceof String && needsNoQuotes((String) value);
        return isBare ? new ValueWriter(1).write(value).toString() : value;
    }

    /** Pinot stores a String as text only if it does not begin like JSON. Otherwise it must stay quoted. */
    private static boolean needsNoQuotes(String text) {
        return !text.isEmpty() && Character.isLetter(text.charAt(0)) && !text.matches("(?s)(true|false|null).*");
    }

    private static Object decimal(String json) {
        try {
            return new BigDecimal(json);
        } catch (NumberFormatException e) {
            return new StoredJson(json);
        }
    }

    /** Whether the engine made this value. Its {@code toString} is then its JSON. */
    public static boolean isOurs(@Nullable Object value) {
        return value instanceof StoredJson || value instanceof View;
    }

    private interface View extends JsonSerializable {
        @Override
        default void serialize(JsonGenerator out, SerializerProvider provider) throws IOException {
            out.writeRawValue(toString());
        }

        @Override
        default void serializeWithType(JsonGenerator out, SerializerProvider provider, TypeSerializer types)
                throws IOException {
            serialize(out, provider);
        }
    }

    private static final class ObjectView extends AbstractMap<Object, Object> implements View {
        private final String _json;
        private final Map<Object, Object> _members;

        ObjectView(String json, Map<?, ?> members) {
            _json = json;
            _members = Collections.unmodifiableMap(members);
        }

        @Override
        public Set<Entry<Object, Object>> entrySet() {
            return _members.entrySet();
        }

        @Override
        public String toString() {
            return _json;
        }
    }

    private static final class ArrayView extends AbstractList<Object> implements View {
        private final String _json;
        private final Object[] _elements;

        ArrayView(String json, Object[] elements) {
            _json = json;
            _elements = elements;
        }

        @Override
        public Object get(int index) {
            return _elements[index];
        }

        @Override
        public int size() {
            return _elements.length;
        }

        @Override
        public String toString() {
            return _json;
        }
    }
}
