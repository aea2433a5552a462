package io.pinotconform.engine.internal.path;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import com.google.common.util.concurrent.UncheckedExecutionException;
import io.pinotconform.config.internal.DateFormats;
import io.pinotconform.config.internal.Jackson;
import io.pinotconform.config.internal.NumberNotation;
import io.pinotconform.engine.internal.column.Converter;
import io.pinotconform.engine.internal.column.EpochTime;
import io.pinotconform.engine.internal.column.TimeText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where a table stores one path, and how a row's value follows from its column and its JSON. The rewriter writes it as
 * the first argument of {@code conformPath}, whose others are the column, if there is one, and the JSON texts.
 * Immutable.
 */
public final class PathBinding {
    /** What counts in a row whose column is filled. */
    public enum Read {
        /** The original in the extras, if the value was converted. */
        ORIGINAL,
        /** The column, as a number. */
        COLUMN,
        /** The column, as a time. */
        TIME
    }

    public static final String PATH = "path";
    /** The column's type, with {@code []} if it is multi-value. */
    public static final String COLUMN = "column";

    public static final String READ = "read";
    /** The path inside the last text, if that is a JSON column and not the extras. */
    public static final String INSIDE = "inside";
    /** Says that the one text is the value itself, and the path only its name. */
    public static final String WHOLE = "whole";

    /** The nanoseconds that 1 stands for in the column, unless it counts milliseconds. */
    public static final String UNIT = "unit";
    /** The column's {@code dateFormats}, which have put each time into its unit. */
    public static final String DATES = "dates";

    /** The decimal and the thousands separator of its {@code numberFormats}. */
    public static final String NUMBERS = "numbers";
    /** The text of the default of a column without null flags. It may stand for a missing value. */
    public static final String DEFAULT = "default";

    public static final String DEFAULT_IS_NULL = "defaultIsNull";
    public static final String NULL_MARKERS = "nullMarkers";

    public static final long NANOS_PER_MILLI = 1_000_000;
    private static final int MAX_CACHED_CHARS = 1 << 20;
    private static final LoadingCache<String, PathBinding> PARSED = CacheBuilder.newBuilder()
            .maximumWeight(MAX_CACHED_CHARS)
            .weigher((String json, PathBinding binding) -> json.length())
            .build(CacheLoader.from(PathBinding::new));

    private final String _json;
    private final String _path;
    private final @Nullable String _inside;
    private final boolean _isWhole;
    private final @Nullable DataType _type;
    private final boolean _isMultiValue;
    private final Read _read;
    private final long _unitNanos;
    private final @Nullable TimeText _dates;
    private final @Nullable NumberNotation _numbers;
    private final @Nullable String _default;
    private final boolean _defaultIsNull;
    private final Set<String> _markers = new HashSet<>();

    private PathBinding(String json) {
        JsonNode binding;
        try {
            binding = Jackson.TREES.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        _json = json;
        _path = binding.required(PATH).asText();
        _inside = binding.path(INSIDE).textValue();
        _isWhole = binding.has(WHOLE);
        String column = binding.path(COLUMN).asText();
        _isMultiValue = column.endsWith("[]");
        _type = column.isEmpty() ? null : DataType.valueOf(column.replace("[]", ""));
        _read = Read.valueOf(binding.path(READ).asText(Read.ORIGINAL.name()));
        _unitNanos = binding.path(UNIT).asLong(NANOS_PER_MILLI);
        _dates = binding.has(DATES) ? new TimeText(DateFormats.fromJson(binding.get(DATES)), NANOS_PER_MILLI) : null;
        _numbers = binding.has(NUMBERS)
                ? new NumberNotation(
                        binding.get(NUMBERS).path(0).asText(),
                        binding.get(NUMBERS).path(1).asText())
                : null;
        _default = binding.path(DEFAULT).textValue();
        _defaultIsNull = binding.has(DEFAULT_IS_NULL);
        binding.path(NULL_MARKERS).forEach(marker -> _markers.add(marker.asText()));
    }

    public static PathBinding parse(@Nullable Object json) {
        try {
            return PARSED.getUnchecked(String.valueOf(json));
        } catch (UncheckedExecutionException e) {
            throw new IllegalArgumentException(
                    "The first argument of conformPath must be as 'query --explain' prints it.", e);
        }
    }

    /** For a path in JSON texts alone. */
    public static PathBinding of(String path) {
        return parse(JsonUtils.newObjectNode().put(PATH, path));
    }

    public String path() {
        return _path;
    }

    public boolean isWhole() {
        return _isWhole;
    }

    /** The path to look for in each of so many JSON texts. */
    public List<String> pathsIn(int texts) {
        return IntStream.range(0, texts)
                .mapToObj(text -> _inside != null && text == texts - 1 ? _inside : _path)
                .collect(Collectors.toList());
    }

    /** Null if the path has no column. */
    public @Nullable DataType columnType() {
        return _type;
    }

    public boolean isMultiValue() {
        return _isMultiValue;
    }

    public Read read() {
        return _read;
    }

    /** Whether the column counts milliseconds. */
    public boolean isInMillis() {
        return _unitNanos == NANOS_PER_MILLI;
    }

    /**
     * A row's value.
     *
     * @param stored the column's value in its stored type, or null
     * @param extras searches the row's JSON, which is needed only for some rows
     */
    public @Nullable PathValue value(@Nullable Object stored, Supplier<@Nullable Matches> extras) {
        PathValue own = stored == null || (_defaultIsNull && isDefault(stored)) ? null : ofColumn(stored);
        Matches found = stored == null || _read == Read.ORIGINAL || isDoubtful(stored) ? extras.get() : null;
        Matches all = found == null ? null : Matches.behind(found, Matches.of(own, 0));
        return unlessMarked(all == null ? own : asDeclared(all.value()));
    }

    public boolean hasMarkers() {
        return !_markers.isEmpty();
    }

    /** Null if it is one of the null markers. */
    public @Nullable PathValue unlessMarked(@Nullable PathValue value) {
        return value == null ? null : value.without(_markers);
    }

    /** A value that the column has not converted, because the row is older, is read in the column's formats too. */
    private PathValue asDeclared(PathValue value) {
        if (_dates == null && _numbers == null) {
            return value;
        }
        if (value.isArray()) {
            return PathValue.ofArray(Lists.transform(value.elements(), this::asDeclared));
        }
        Long millis = _dates == null ? null : _dates.countOf(_dates.readings(value.written()));
        String plain =
                _numbers == null || value.kind() != PathValue.Kind.STRING ? null : _numbers.toPlain(value.written());
        if (millis != null && _read == Read.COLUMN) {
            return Objects.requireNonNull(PathValue.ofSql(
                    _unitNanos < NANOS_PER_MILLI
                            ? millis * (NANOS_PER_MILLI / _unitNanos)
                            : Math.floorDiv(millis, _unitNanos / NANOS_PER_MILLI)));
        }
        return millis != null ? PathValue.ofTime(millis) : plain != null ? PathValue.ofString(plain) : value;
    }

    /** Whether {@link #isDoubtful} can hold. */
    public boolean mayBeDoubtful() {
        return _default != null
                || (_read == Read.TIME && _dates == null)
                || _type == DataType.DOUBLE
                || _type == DataType.FLOAT
                || (_type == DataType.STRING && !_markers.isEmpty());
    }

    /** Whether the value may not mean what Pinot takes it for. */
    public boolean isDoubtful(Object stored) {
        return isDefault(stored) || misleads(stored);
    }

    /** Whether Pinot's own predicates would misjudge it: a time in another unit, a null marker, or a negative zero. */
    public boolean misleads(Object stored) {
        if (stored instanceof Object[]) {
            return Stream.of((Object[]) stored).anyMatch(this::misleads);
        }
        if (stored instanceof Double || stored instanceof Float) {
            return Double.compare(((Number) stored).doubleValue(), -0.0) == 0;
        }
        return stored instanceof String
                ? _markers.contains(stored)
                : _read == Read.TIME && isInOtherUnit((Number) stored);
    }

    private boolean isInOtherUnit(Number count) {
        TimeUnit unit = _dates != null ? null : EpochTime.unitOf(count.doubleValue());
        return unit != null && unit.toNanos(1) != _unitNanos;
    }

    private boolean isDefault(Object stored) {
        if (_default == null) {
            return false;
        }
        boolean isOne = stored instanceof Object[] && ((Object[]) stored).length == 1;
        return _default.equals(FieldSpec.getStringValue(isOne ? ((Object[]) stored)[0] : stored));
    }

    /** What the column alone says. */
    public @Nullable PathValue ofColumn(Object stored) {
        if (stored instanceof Object[]) {
            return PathValue.ofEach(stored, this::ofColumn);
        }
        if (_type == DataType.JSON) {
            return PathValue.parse(stored.toString());
        }
        if (_read == Read.TIME && !isInOtherUnit((Number) stored)) {
            long count = ((Number) stored).longValue();
            return PathValue.ofTime(
                    _unitNanos < NANOS_PER_MILLI
                            ? Math.floorDiv(count, NANOS_PER_MILLI / _unitNanos)
                            : LongMath.saturatedMultiply(count, _unitNanos / NANOS_PER_MILLI));
        }
        return PathValue.ofSql(
                _type == DataType.BOOLEAN && _read == Read.ORIGINAL ? (Object) stored.equals(1) : stored);
    }

    /**
     * The value in the column's stored type, or null if it cannot have that. A string is whole, and any value is one.
     */
    public @Nullable Object asColumn(@Nullable PathValue value) {
        if (value == null || !_isMultiValue) {
            return value == null ? null : elementAsColumn(value);
        }
        Object[] elements = value.elements().stream().map(this::elementAsColumn).toArray();
        return elements.length == 0 || Arrays.asList(elements).contains(null) ? null : elements;
    }

    private @Nullable Object elementAsColumn(PathValue value) {
        DataType type = Objects.requireNonNull(_type);
        Number number = type.isNumeric() ? value.number() : null;
        switch (type) {
            case STRING:
                return _isMultiValue ? value.text() : value.written();
            case JSON:
                return value.json();
            case BYTES:
                return value.convert(Converter::ofHex);
            case TIMESTAMP:
                return value.number() instanceof Long && value.kind() == PathValue.Kind.NUMBER
                        ? value.number()
                        : PathType.TIMESTAMP.read(value);
            case BOOLEAN:
                Boolean flag = value.flag();
                return flag == null ? null : (Object) (flag ? 1 : 0);
            case INT:
                return number instanceof Long ? PathType.INT.read(value) : null;
            case LONG:
                return number instanceof Long ? number : null;
            case FLOAT:
                return number != null && Float.isFinite(number.floatValue()) ? number.floatValue() : null;
            default:
                return (type == DataType.DOUBLE ? PathType.DOUBLE : PathType.DECIMAL).read(value);
        }
    }

    @Override
    public String toString() {
        return _json;
    }
}
