package io.pinotconform.engine.internal.column;

import io.pinotconform.json.Decimal;
import io.pinotconform.json.JsonText;
import org.jspecify.annotations.Nullable;

/** Makes a misfit of a value that Pinot would not take in the table's time column. */
final class TimeRangeConverter extends Converter {
    private final Converter _converter;
    private final TimeRange _range;
    /** Set if an epoch number may be converted from another unit. */
    private final @Nullable TimeText _otherUnits;

    TimeRangeConverter(Converter converter, TimeRange range, @Nullable TimeText otherUnits) {
        _otherUnits = otherUnits;
        _converter = converter;
        _range = range;
    }

    @Override
    public @Nullable Object convert(byte[] in, int from, int to, int flags) {
        Object result = _converter.convert(in, from, to, flags);
        Object value = Converted.value(result);
        if (value != null && _range.accepts(value)) {
            return result;
        }
        // A broker skips segments by this column alone, so it must have every time that a query would read.
        Decimal number = _otherUnits == null
                ? null
                : TimeText.numberIn(
                        in[from] == '"' ? JsonText.decode(in, from, to, flags) : JsonText.ascii(in, from, to));
        Long count = number == null || _otherUnits == null ? null : _otherUnits.countInAnyUnit(number);
        return count != null && _range.accepts(count) ? Converted.atBest(Fit.CONVERTED, count) : null;
    }
}
