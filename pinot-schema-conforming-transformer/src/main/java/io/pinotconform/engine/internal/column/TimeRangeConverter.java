package io.pinotconform.engine.internal.column;

import org.jspecify.annotations.Nullable;

/** Makes a misfit of a value that Pinot would not take in the table's time column. */
final class TimeRangeConverter extends Converter {
    private final Converter _converter;
    private final TimeRange _range;

    TimeRangeConverter(Converter converter, TimeRange range) {
        _converter = converter;
        _range = range;
    }

    @Override
    public @Nullable Object convert(byte[] in, int from, int to, int flags) {
        Object result = _converter.convert(in, from, to, flags);
        Object value = Converted.value(result);
        return value != null && _range.accepts(value) ? result : null;
    }
}
