package io.pinotconform.engine.internal.path;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.engine.internal.column.Converted;
import io.pinotconform.engine.internal.column.Converter;
import io.pinotconform.engine.internal.column.EpochTime;
import io.pinotconform.engine.internal.column.TimeText;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pinot.spi.utils.BytesUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a record holds at a path: any JSON value but null, for which Java's null stands. Each way of reading it is
 * worked out once. Threads may share it, since each would work out the same.
 */
public final class PathValue {
    /** The types of JSON. */
    public enum Kind {
        STRING,
        NUMBER,
        BOOLEAN,
        ARRAY,
        OBJECT
    }

    private static final Object NONE = new Object();
    private static final PathValue TRUE = new PathValue(Kind.BOOLEAN, "true");
    private static final PathValue FALSE = new PathValue(Kind.BOOLEAN, "false");

    private final Kind _kind;
    /** What it was made of: its text, a {@link Number}, an {@link Instant} or a list of elements. */
    private final Object _source;

    private @Nullable String _text;
    private @Nullable Object _number;
    private @Nullable Object _isoTime;
    private @Nullable List<PathValue> _elements;

    private PathValue(Kind kind, Object source) {
        _kind = kind;
        _source = source;
    }

    /** Null for JSON's null, and for a text that is no JSON. */
    public static @Nullable PathValue parse(@Nullable String json) {
        return json == null || !JsonText.isJson(json) ? null : of(json.getBytes(UTF_8));
    }

    private static @Nullable PathValue of(byte[] json) {
        return of(json, 0, json.length);
    }

    /** Of a value that the scanner has checked. */
    public static @Nullable PathValue of(byte[] in, int from, int to) {
        switch (in[from]) {
            case 'n':
                return null;
            case 't':
                return TRUE;
            case 'f':
                return FALSE;
            case '"':
                return ofString(JsonText.decode(in, from, to));
            case '[':
            case '{':
                JsonBuffer compact = new JsonBuffer();
                compact.appendCompact(in, from, to, false);
                return new PathValue(in[from] == '[' ? Kind.ARRAY : Kind.OBJECT, compact.toString());
            default:
                return new PathValue(Kind.NUMBER, JsonText.ascii(in, from, to));
        }
    }

    public static PathValue ofString(String text) {
        return new PathValue(Kind.STRING, text);
    }

    /** The string that spells a time in ISO-8601. */
    public static PathValue ofTime(long millis) {
        return new PathValue(Kind.STRING, Instant.ofEpochMilli(millis));
    }

    public static PathValue ofArray(List<PathValue> items) {
        return new PathValue(Kind.ARRAY, List.copyOf(items));
    }

    /** Of what Pinot gives for a column or an expression of any type. */
    public static @Nullable PathValue ofSql(@Nullable Object value) {
        if (value instanceof Number) {
            boolean isFinite = value instanceof BigDecimal || Double.isFinite(((Number) value).doubleValue());
            return isFinite ? new PathValue(Kind.NUMBER, value) : ofString(value.toString());
        }
        if (value == null || value instanceof Boolean) {
            return value == null ? null : (Boolean) value ? TRUE : FALSE;
        }
        if (value instanceof Timestamp) {
            return ofTime(((Timestamp) value).toInstant().toEpochMilli());
        }
        if (value instanceof byte[]) {
            return ofString(BytesUtils.toHexString((byte[]) value));
        }
        return value.getClass().isArray() ? ofEach(value, PathValue::ofSql) : ofString(value.toString());
    }

    /** Of a Java array, less the elements for which the function gives null. */
    public static PathValue ofEach(Object array, Function<Object, @Nullable PathValue> element) {
        return ofArray(IntStream.range(0, Array.getLength(array))
                .mapToObj(i -> element.apply(Array.get(array, i)))
                .filter(Objects::nonNull)
                .collect(Collectors.toList()));
    }

    public Kind kind() {
        return _kind;
    }

    public boolean isArray() {
        return _kind == Kind.ARRAY;
    }

    /** A string's own text, or else the compact JSON, with numbers as they were written. */
    public String written() {
        if (_source instanceof List) {
            return items().stream().map(PathValue::json).collect(Collectors.joining(",", "[", "]"));
        }
        return _source instanceof Number ? text() : _source.toString();
    }

    /** The same, but a number has one spelling, since a column keeps no other. */
    public String text() {
        String text = _text;
        if (text == null) {
            Number number = _kind == Kind.NUMBER ? number() : null;
            text = number != null ? Numbers.text(number) : _source instanceof Number ? _source.toString() : written();
            _text = text;
        }
        return text;
    }

    public String json() {
        if (_kind != Kind.STRING) {
            return written();
        }
        JsonBuffer json = new JsonBuffer();
        json.appendText(written());
        return json.toString();
    }

    /** JSON's null for a missing value. */
    public static String jsonOf(@Nullable PathValue value) {
        return value == null ? "null" : value.json();
    }

    /** The number that it is, or that a string holds: a Long if it is one, and else a BigDecimal. */
    public @Nullable Number number() {
        Object number = _number;
        if (number == null) {
            if (_source instanceof Number) {
                number = Numbers.exact((Number) _source);
            } else if (_source instanceof String && (_kind == Kind.NUMBER || _kind == Kind.STRING)) {
                number = Numbers.parse((String) _source);
            }
            number = number == null ? NONE : number;
            _number = number;
        }
        return number instanceof Number ? (Number) number : null;
    }

    /** The time that a string spells in ISO-8601, in UTC unless it has an offset. */
    public @Nullable Instant isoTime() {
        Object time = _isoTime;
        if (time == null) {
            time = _kind == Kind.STRING && _source instanceof String ? TimeText.ofIso((String) _source) : _source;
            time = time instanceof Instant ? time : NONE;
            _isoTime = time;
        }
        return time instanceof Instant ? (Instant) time : null;
    }

    /** In epoch milliseconds, from ISO-8601 or from an epoch number in any unit. */
    public @Nullable Long time() {
        Instant iso = isoTime();
        Number number = iso == null ? number() : null;
        return iso != null ? (Long) iso.toEpochMilli() : number == null ? null : EpochTime.millisOf(number);
    }

    /** What a BOOLEAN column would hold. */
    public @Nullable Boolean flag() {
        return _kind == Kind.BOOLEAN ? (Boolean) _source.equals("true") : (Boolean) convert(PathType.BOOLEANS);
    }

    /** What a column with this converter would hold. */
    @Nullable
    Object convert(Supplier<Converter> converter) {
        return isArray() || _kind == Kind.OBJECT
                ? null
                : Converted.value(converter.get().convert(json().getBytes(UTF_8)));
    }

    /** The elements of an array at any depth, less the nulls. Any other value is its own only element. */
    public List<PathValue> elements() {
        List<PathValue> elements = _elements;
        if (elements == null) {
            if (!isArray()) {
                return List.of(this);
            }
            List<PathValue> found = new ArrayList<>();
            if (_source instanceof List) {
                items().forEach(item -> found.addAll(item.elements()));
            } else {
                addElements(_source.toString().getBytes(UTF_8), found);
            }
            elements = List.copyOf(found);
            _elements = elements;
        }
        return elements;
    }

    private static void addElements(byte[] array, List<PathValue> elements) {
        JsonScanner scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
        scanner.reset(array, array.length);
        for (int p = 0; p < array.length; ) {
            boolean isValue = !JsonText.isOneOf(array[p], "[],");
            int end = isValue ? scanner.skipValue(p, 0) : p + 1;
            PathValue element = isValue ? of(array, p, end) : null;
            if (element != null) {
                elements.add(element);
            }
            p = end;
        }
    }

    /** Null if it is one of these strings. An array is shown as it is, but they are not among its elements. */
    @Nullable
    PathValue without(Set<String> markers) {
        if (markers.isEmpty() || !isArray()) {
            return isOneOf(markers) ? null : this;
        }
        PathValue rest = new PathValue(_kind, _source);
        rest._elements = elements().stream()
                .filter(element -> !element.isOneOf(markers))
                .collect(Collectors.toUnmodifiableList());
        return rest;
    }

    boolean isOneOf(Set<String> strings) {
        return !strings.isEmpty() && _kind == Kind.STRING && strings.contains(written());
    }

    // The list is the one that ofArray took.
    @SuppressWarnings("unchecked")
    private List<PathValue> items() {
        return (List<PathValue>) _source;
    }
}
