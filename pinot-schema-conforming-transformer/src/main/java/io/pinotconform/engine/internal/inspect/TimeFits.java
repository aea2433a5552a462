package io.pinotconform.engine.internal.inspect;

import io.pinotconform.config.internal.DateFormats;
import io.pinotconform.engine.internal.column.TimeRange;
import io.pinotconform.engine.internal.column.TimeText;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Says which values would fill a table's time column, before there is a table. Immutable. */
public final class TimeFits {
    private final TimeText _dates;
    private final TimeRange _range;

    /** For a column that counts this unit since 1970, and has this entry in {@code dateFormats}. */
    public TimeFits(TimeUnit unit, DateFormats formats) {
        _dates = new TimeText(formats, unit.toNanos(1));
        _range = TimeRange.ofEpoch(unit);
    }

    public boolean takes(long count) {
        return _dates.readsEpochs() ? takesDate(Long.toString(count)) : _range.accepts(count);
    }

    /**
     * Whether the string is a date, in ISO-8601 or in one of the formats, that fills the column. If the formats name an
     * epoch unit, it may also be the digits of a number, whole or fractional.
     */
    public boolean takesDate(String text) {
        Long count = countOf(text);
        return count != null && _range.accepts(count);
    }

    /** What a column other than the time column, and so of any range, stores for the date. Null if it is none. */
    public @Nullable Long countOf(String text) {
        return _dates.countOf(_dates.readings(text));
    }
}
