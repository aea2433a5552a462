package io.pinotconform.engine.internal.column;

import io.pinotconform.config.internal.Layout;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.DateTimeFieldSpec.TimeFormat;
import org.apache.pinot.spi.data.DateTimeFormatSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.utils.TimeUtils;
import org.jspecify.annotations.Nullable;

/** The values that Pinot takes in a table's time column. Any other would stop the whole segment from being sealed. */
public final class TimeRange {
    private final DateTimeFormatSpec _format;
    private final boolean _checksRange;

    private TimeRange(DateTimeFormatSpec format, boolean checksRange) {
        _format = format;
        _checksRange = checksRange;
    }

    static @Nullable TimeRange of(FieldSpec column, Layout layout) {
        if (!column.getName().equals(layout.tableConfig().getValidationConfig().getTimeColumnName())) {
            return null;
        }
        DateTimeFieldSpec time = layout.schema().getSpecForTimeColumn(column.getName());
        boolean checksRange = layout.ingestionConfig().isSegmentTimeValueCheck()
                || layout.ingestionConfig().isRowTimeValueCheck();
        return time == null ? null : new TimeRange(time.getFormatSpec(), checksRange);
    }

    /** For an epoch column in a table with Pinot's default checks. */
    public static TimeRange ofEpoch(TimeUnit unit) {
        return new TimeRange(new DateTimeFormatSpec("EPOCH|" + unit), true);
    }

    public boolean accepts(Object value) {
        try {
            long millis = toMillis(value);
            return !_checksRange || TimeUtils.timeValueInValidRange(millis);
        } catch (IllegalArgumentException | ArithmeticException e) {
            return false;
        }
    }

    private long toMillis(Object value) {
        if (_format.getTimeFormat() == TimeFormat.SIMPLE_DATE_FORMAT) {
            return _format.fromFormatToMillis(value.toString());
        }
        long count = value instanceof Long ? (Long) value : Long.parseLong(value.toString());
        return _format.getColumnUnit().toMillis(Math.multiplyExact(count, _format.getColumnSize()));
    }
}
