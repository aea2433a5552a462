package io.pinotconform.engine.internal.column;

import io.pinotconform.json.Decimal;
import java.time.Instant;
import java.util.List;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** Fills an INT, LONG or TIMESTAMP column with a whole number or, if the column holds times, with a date. */
final class WholeNumberConverter extends NumberConverter {
    private final boolean _isInt;
    private final boolean _isTimestamp;
    private final @Nullable TimeText _dates;

    /** Set if a number is in a declared unit, which may not be the column's. */
    private final @Nullable TimeText _epochs;

    WholeNumberConverter(DataType type, @Nullable TimeText dates) {
        _isInt = type == DataType.INT;
        _isTimestamp = type == DataType.TIMESTAMP;
        _dates = dates;
        _epochs = dates != null && dates.readsEpochs() ? dates : null;
    }

    @Override
    public @Nullable Object convert(byte[] in, int from, int to, int flags) {
        boolean isNegative = in[from] == '-';
        long magnitude = Decimal.plainWhole(in, isNegative ? from + 1 : from, to);
        return magnitude >= 0 && _epochs == null
                ? fromLong(isNegative ? -magnitude : magnitude)
                : super.convert(in, from, to, flags);
    }

    @Override
    @Nullable
    Object fromText(String text) {
        List<@Nullable Instant> times = _dates == null ? List.of() : _dates.readings(text);
        if (_dates == null || times.isEmpty()) {
            // Digits such as 20240301 are as likely a date as a count of milliseconds.
            return _isTimestamp && IsoTime.isBareDate(text.strip()) ? null : super.fromText(text);
        }
        Long count = _dates.countOf(times);
        return count == null ? null : fromLong(count);
    }

    @Override
    @Nullable
    Object fromNumber(Decimal number) {
        if (_epochs == null) {
            return number.isLong() ? fromLong(number.longValue()) : null;
        }
        Long count = _epochs.countOf(number);
        if (count == null) {
            return null;
        }
        boolean isAsWritten = number.isLong() && number.longValue() == count;
        return isAsWritten ? fromLong(count) : Converted.atBest(Fit.CONVERTED, fromLong(count));
    }

    private @Nullable Object fromLong(long value) {
        if (!_isInt) {
            return value;
        }
        return (int) value == value ? Integer.valueOf((int) value) : null;
    }
}
