package io.pinotconform.engine.internal.column;

import io.pinotconform.config.internal.DateFormats;
import io.pinotconform.config.internal.NumberNotation;
import io.pinotconform.json.JsonScanner;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Turns a checked JSON value into a value of one column's type, which Pinot's own conversions then leave alone. The
 * subclasses are the type table of docs/placement.md. A converter has buffers, and so belongs to one thread.
 */
public abstract class Converter {
    Converter() {}

    /** For a MAP column, it converts one of the map's values. */
    public static Converter of(Column column) {
        return around(column, ofType(column));
    }

    /** For a row from another decoder, whose JSON stands for some bytes or times. */
    public static Converter of(Column column, NonJsonValues nonJson) {
        return around(column, new DecodedValueConverter(column, ofType(column), nonJson));
    }

    private static Converter around(Column column, Converter single) {
        Converter whole = column.isMultiValue() ? new MultiValueConverter(single) : single;
        TimeRange range = column.timeRange();
        return range == null
                ? whole
                : new TimeRangeConverter(
                        whole,
                        range,
                        column.isLossy() || column.valueType().getStoredType() != DataType.LONG
                                ? null
                                : column.timeText());
    }

    /** For a BOOLEAN or numeric column of no table, which reads no dates. Null for any other type. */
    public static @Nullable Converter ofLiterals(DataType type) {
        return ofLiterals(type, null);
    }

    /** For a TIMESTAMP column of no table, which reads epoch milliseconds and ISO-8601. */
    public static Converter ofIsoTimes() {
        return new WholeNumberConverter(
                DataType.TIMESTAMP, new TimeText(DateFormats.NONE, TimeUnit.MILLISECONDS.toNanos(1)));
    }

    /** For a BYTES column of no table. */
    public static Converter ofHex() {
        return new BytesConverter(Integer.MAX_VALUE);
    }

    private static Converter ofType(Column column) {
        switch (column.valueType()) {
            case STRING:
                return new StringConverter(column);
            case BYTES:
                return new BytesConverter(column.maxLength());
            default:
                // A JSON column is written as it came, and never asks its converter.
                Converter plain = Objects.requireNonNullElseGet(
                        ofLiterals(column.valueType(), column.timeText()), NumberConverter.OfBigDecimal::new);
                NumberNotation notation = column.notation();
                return notation == null ? plain : new NotationConverter(plain, notation);
        }
    }

    private static @Nullable Converter ofLiterals(DataType type, @Nullable TimeText dates) {
        switch (type) {
            case BOOLEAN:
                return new BooleanConverter();
            case INT:
            case LONG:
            case TIMESTAMP:
                return new WholeNumberConverter(type, dates);
            case FLOAT:
                return new NumberConverter.OfFloat();
            case DOUBLE:
                return new NumberConverter.OfDouble();
            case BIG_DECIMAL:
                return new NumberConverter.OfBigDecimal();
            default:
                return null;
        }
    }

    /** The result, as {@link Converted} describes it. The flags are the scanner's for this range. */
    public abstract @Nullable Object convert(byte[] in, int from, int to, int flags);

    /** The same for the JSON of a value that the scanner has not just passed. */
    public final @Nullable Object convert(byte[] json) {
        JsonScanner scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
        scanner.reset(json, json.length);
        int from = scanner.skipSpace(0);
        int to = scanner.skipValue(from, 0);
        return convert(json, from, to, scanner.takeFlags());
    }
}
