package io.pinotconform.engine;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.pinotconform.config.ConformConfig;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.codec.DecoderException;
import org.apache.commons.codec.binary.Hex;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The type table of docs/placement.md. It turns a checked JSON value into a value of the column's own type, which
 * Pinot's conversions then leave alone, and says how well it fits. It belongs to one thread.
 */
final class ValueReader {
    /** The most that a consuming segment takes in one multi-value cell. */
    static final int MAX_VALUES = 1000;

    static final int MAX_DECIMAL_DIGITS = 1000;

    private final JsonScanner _elements = new JsonScanner(ConformConfig.MAX_DEPTH_LIMIT, null);
    private final JsonBuffer _compact = new JsonBuffer();
    private final Decimal _number = new Decimal();
    private final Decimal _shortest = new Decimal();
    private final @Nullable TextCache[] _caches;
    private final @Nullable NonJsonValues _nonJson;
    private int _fit;

    /** For JSON that no decoded row is behind. */
    ValueReader(int columns) {
        this(columns, null);
    }

    ValueReader(int columns, @Nullable NonJsonValues nonJson) {
        _nonJson = nonJson;
        _caches = new TextCache[columns];
    }

    /** The reading, or null for a misfit. The flags are the scanner's for this range. */
    @Nullable
    Object read(Column column, byte[] in, int from, int to, int flags) {
        _fit = Fit.EXACT.rank();
        Object value =
                column.isMultiValue() ? readMany(column, in, from, to, flags) : readOne(column, in, from, to, flags);
        TimeRange timeRange = column.timeRange();
        if (value == null || (timeRange != null && !timeRange.accepts(value))) {
            _fit = Fit.MISFIT.rank();
            return null;
        }
        return value;
    }

    /** The fit of the value read last. */
    Fit fit() {
        return Fit.ofRank(_fit);
    }

    private Object @Nullable [] readMany(Column column, byte[] in, int from, int to, int flags) {
        if (in[from] != '[') {
            Object only = worsen(Fit.READABLE, readOne(column, in, from, to, flags));
            return only == null ? null : new Object[] {only};
        }
        _elements.reset(in, to);
        int p = _elements.enter(from, 0);
        if (in[p] == ']') {
            return null;
        }
        List<Object> values = new ArrayList<>();
        while (p >= 0) {
            int end = _elements.skipValue(p, 1);
            Object value = readOne(column, in, p, end, _elements.takeFlags());
            if (value == null || values.size() == MAX_VALUES) {
                return null;
            }
            values.add(value);
            p = _elements.nextItem(end, ']');
        }
        return values.toArray();
    }

    private @Nullable Object readOne(Column column, byte[] in, int from, int to, int flags) {
        if (_nonJson != null && _nonJson.areIn(in)) {
            if (_nonJson.isBytesAt(from) && !column.takesBytes()) {
                return null;
            }
            Instant time = _nonJson.timeAt(from);
            if (time != null && column.valueType().getStoredType().isNumeric()) {
                return fromTime(column, time, in[from] == '"');
            }
        }
        byte kind = in[from];
        if (kind == '"') {
            boolean isPlain = (flags & (JsonScanner.ESCAPED | JsonScanner.NON_ASCII)) == 0;
            if (isPlain && column.valueType() == DataType.STRING && to - from - 2 <= column.maxLength()) {
                return cacheOf(column).get(in, from + 1, to - 1);
            }
            String text = JsonText.decode(in, from, to, flags);
            return column.valueType() == DataType.STRING ? storable(text, column, flags) : fromText(column, text);
        }
        return readOther(column, in, from, to, flags);
    }

    private TextCache cacheOf(Column column) {
        TextCache cache = _caches[column.index()];
        if (cache == null) {
            cache = new TextCache();
            _caches[column.index()] = cache;
        }
        return cache;
    }

    private @Nullable Object readOther(Column column, byte[] in, int from, int to, int flags) {
        byte kind = in[from];
        if (kind == 'n' || kind == '{') {
            return null;
        }
        DataType type = column.valueType();
        if (type == DataType.STRING) {
            _compact.clear().appendCompact(in, from, to, (flags & JsonScanner.ESCAPED) != 0);
            return worsen(Fit.READABLE, storable(_compact.toString(), column, 0));
        }
        if (kind == 't' || kind == 'f') {
            return type == DataType.BOOLEAN ? Boolean.valueOf(kind == 't') : null;
        }
        if (type == DataType.LONG || type == DataType.INT || type == DataType.TIMESTAMP) {
            long magnitude = Decimal.plainWhole(in, kind == '-' ? from + 1 : from, to);
            if (magnitude >= 0) {
                return fromLong(type, kind == '-' ? -magnitude : magnitude);
            }
        }
        return _number.parse(in, from, to) ? fromNumber(type) : null;
    }

    /** A decoded time: in a time column's own unit, and in any other numeric column as epoch milliseconds. */
    private @Nullable Object fromTime(Column column, Instant time, boolean isWrittenAsText) {
        TimeText timeText = column.timeText();
        long millis = time.toEpochMilli();
        Long count = timeText == null ? Long.valueOf(millis) : timeText.toUnit(time);
        if (count == null) {
            return null;
        }
        Object value = fromDigits(column.valueType(), count.toString());
        return isWrittenAsText || count != millis ? worsen(Fit.READABLE, value) : value;
    }

    private @Nullable Object fromText(Column column, String text) {
        TimeText timeText = column.timeText();
        List<@Nullable Instant> times = timeText == null ? List.of() : timeText.readings(text);
        if (timeText != null && !times.isEmpty()) {
            // Of several readings none is guessed.
            Instant time = times.size() == 1 ? times.get(0) : null;
            Long count = time == null ? null : timeText.toUnit(time);
            return count == null ? null : worsen(Fit.READABLE, fromLong(column.valueType(), count));
        }
        switch (column.valueType()) {
            case BYTES:
                return fromHex(text, column.maxLength());
            case BOOLEAN:
                if (text.equals("1") || text.equals("0")) {
                    return worsen(Fit.READABLE, text.equals("1"));
                }
                // Unicode folds other letters to these words too, such as the long s.
                boolean isWord = text.chars().allMatch(c -> c < 0x80)
                        && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
                return isWord ? worsen(Fit.READABLE, Boolean.valueOf(text)) : null;
            case TIMESTAMP:
                return IsoTime.isBareDate(text.strip())
                        ? null
                        : worsen(Fit.READABLE, fromDigits(DataType.TIMESTAMP, text));
            default:
                return worsen(Fit.READABLE, fromDigits(column.valueType(), text));
        }
    }

    private @Nullable Object fromDigits(DataType type, String text) {
        byte[] digits = text.strip().getBytes(StandardCharsets.UTF_8);
        return _number.parse(digits, 0, digits.length) ? fromNumber(type) : null;
    }

    private @Nullable Object storable(String text, Column column, int flags) {
        String stored = StoredText.of(text, column, flags);
        return stored.equals(text) ? stored : worsen(Fit.APPROXIMATE, stored);
    }

    private @Nullable Object fromHex(String text, int maxLength) {
        try {
            byte[] bytes = Hex.decodeHex(text);
            String printed = Hex.encodeHexString(bytes);
            if (bytes.length > maxLength || !printed.equalsIgnoreCase(text)) {
                return null;
            }
            return printed.equals(text) ? bytes : worsen(Fit.READABLE, bytes);
        } catch (DecoderException e) {
            return null;
        }
    }

    private @Nullable Object fromNumber(DataType type) {
        switch (type) {
            case INT:
            case LONG:
            case TIMESTAMP:
                return _number.isLong() ? fromLong(type, _number.longValue()) : null;
            case BOOLEAN:
                boolean isBit = _number.isLong() && (_number.longValue() == 0 || _number.longValue() == 1);
                return isBit ? worsen(Fit.READABLE, _number.longValue() == 1) : null;
            case FLOAT:
                float single = _number.floatValue();
                return _number.isShortFloat()
                        ? Float.valueOf(single)
                        : nearest(single, NumberOutput.toString(single, true));
            case DOUBLE:
                double value = _number.doubleValue();
                return _number.isShortDouble()
                        ? Double.valueOf(value)
                        : nearest(value, NumberOutput.toString(value, true));
            case BIG_DECIMAL:
                return _number.plainDigits() <= MAX_DECIMAL_DIGITS ? _number.bigDecimalValue(MAX_DECIMAL_DIGITS) : null;
            default:
                return null;
        }
    }

    private static @Nullable Object fromLong(DataType type, long value) {
        if (type != DataType.INT) {
            return value;
        }
        return (int) value == value ? Integer.valueOf((int) value) : null;
    }

    /** The shortest decimal is Jackson's, as at restore, because the JDK's differs between versions. */
    private @Nullable Object nearest(Number value, String shortest) {
        if (!_shortest.parse(shortest.getBytes(StandardCharsets.US_ASCII), 0, shortest.length())) {
            // It overflowed to infinity.
            return null;
        }
        return _number.hasValueOf(_shortest) ? value : worsen(Fit.APPROXIMATE, value);
    }

    private @Nullable Object worsen(Fit fit, @Nullable Object value) {
        _fit = Math.max(_fit, fit.rank());
        return value;
    }
}
