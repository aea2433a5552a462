package io.pinotconform.engine.internal.column;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts the values that another decoder gave as bytes or as times, and leaves the rest to the column's type. */
final class DecodedValueConverter extends Converter {
    private final Column _column;
    private final Converter _ofType;

    /** For a count that is in the column's own unit, whatever its {@code dateFormats} say. */
    private final Converter _ofCount;

    private final NonJsonValues _nonJson;

    DecodedValueConverter(Column column, Converter ofType, NonJsonValues nonJson) {
        _column = column;
        _ofType = ofType;
        _ofCount = Objects.requireNonNullElse(Converter.ofLiterals(column.valueType()), ofType);
        _nonJson = nonJson;
    }

    @Override
    public @Nullable Object convert(byte[] in, int from, int to, int flags) {
        if (_nonJson.areIn(in)) {
            if (_nonJson.isBytesAt(from) && !_column.takesBytes()) {
                return null;
            }
            Instant time = _nonJson.timeAt(from);
            if (time != null && _column.valueType().getStoredType().isNumeric()) {
                return fromTime(time, in[from] == '"');
            }
        }
        return _ofType.convert(in, from, to, flags);
    }

    /** In a time column's own unit, and in any other numeric column as epoch milliseconds. */
    private @Nullable Object fromTime(Instant time, boolean isWrittenAsString) {
        TimeText dates = _column.timeText();
        long millis = time.toEpochMilli();
        Long count = dates == null ? Long.valueOf(millis) : dates.toUnit(time);
        if (count == null) {
            return null;
        }
        byte[] digits = count.toString().getBytes(StandardCharsets.US_ASCII);
        Object result = _ofCount.convert(digits, 0, digits.length, 0);
        return isWrittenAsString || count != millis ? Converted.atBest(Fit.CONVERTED, result) : result;
    }
}
