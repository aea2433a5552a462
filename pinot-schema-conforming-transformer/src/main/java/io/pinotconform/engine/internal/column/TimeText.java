package io.pinotconform.engine.internal.column;

import io.pinotconform.config.internal.DateFormats;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.json.Decimal;
import java.nio.charset.StandardCharsets;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.pinot.spi.data.FieldSpec;
import org.jspecify.annotations.Nullable;

/**
 * Reads a time that is written as text or in a declared epoch unit, for a TIMESTAMP or an epoch time column. Immutable.
 */
public final class TimeText {
    private final DateFormats _formats;
    private final long _unitNanos;

    public TimeText(DateFormats formats, long unitNanos) {
        _formats = formats;
        _unitNanos = unitNanos;
    }

    static @Nullable TimeText of(FieldSpec column, Layout layout) {
        long unitNanos = layout.timeUnitNanos(column);
        DateFormats formats = layout.config().policies().dateFormats().getOrDefault(column.getName(), DateFormats.NONE);
        return unitNanos == 0 ? null : new TimeText(formats, unitNanos);
    }

    /**
     * The times that the text may mean. None for a text of no known form; a null for one that has the form of a
     * pattern but names no time.
     */
    public List<@Nullable Instant> readings(String text) {
        List<@Nullable Instant> readings = new ArrayList<>(1);
        boolean hasKnownForm = false;
        for (DateTimeFormatter pattern : _formats.patterns()) {
            ParsePosition position = new ParsePosition(0);
            try {
                if (pattern.parseUnresolved(text, position) != null && position.getIndex() == text.length()) {
                    hasKnownForm = true;
                    addReadings(pattern.parse(text), readings);
                }
            } catch (DateTimeException e) {
                // Not a real date in this pattern. Another may still read it, as 13/01 and 01/13 show.
            }
        }
        Instant counted = _formats.readsDotNet() ? EpochTime.ofDotNet(text) : null;
        Decimal number = readsEpochs() ? numberIn(text) : null;
        if (number != null) {
            hasKnownForm = true;
            counted = EpochTime.of(number, _formats.epochUnits());
        }
        if (counted != null && !readings.contains(counted)) {
            readings.add(counted);
        }
        TemporalAccessor iso = readings.isEmpty() ? IsoTime.parse(text, _formats.zone()) : null;
        if (iso != null) {
            addReadings(iso, readings);
        }
        if (readings.isEmpty() && hasKnownForm) {
            readings.add(null);
        }
        return readings;
    }

    /** A time in ISO-8601, in UTC unless it has an offset. Null for any other text. */
    public static @Nullable Instant ofIso(String text) {
        TemporalAccessor time = IsoTime.parse(text, ZoneOffset.UTC);
        return time instanceof LocalDateTime
                ? ((LocalDateTime) time).toInstant(ZoneOffset.UTC)
                : time == null ? null : Instant.from(time);
    }

    static @Nullable Decimal numberIn(String text) {
        byte[] digits = text.strip().getBytes(StandardCharsets.UTF_8);
        Decimal number = new Decimal();
        return number.parse(digits, 0, digits.length) ? number : null;
    }

    /** Whether {@code dateFormats} says what a number counts. If not, it counts the column's own unit. */
    public boolean readsEpochs() {
        return !_formats.epochUnits().isEmpty();
    }

    /** A local time is two times in the hour that a zone repeats, and none in the hour that it skips. */
    private void addReadings(TemporalAccessor parsed, List<@Nullable Instant> readings) {
        LocalTime time = parsed.query(TemporalQueries.localTime());
        LocalDateTime local = LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time);
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        ZoneId named = parsed.query(TemporalQueries.zoneId());
        List<ZoneOffset> offsets = offset != null
                ? List.of(offset)
                : (named == null ? _formats.zone() : named).getRules().getValidOffsets(local);
        for (ZoneOffset each : offsets) {
            Instant instant = local.toInstant(each);
            if (!readings.contains(instant)) {
                readings.add(instant);
            }
        }
    }

    /** What the column stores for these {@link #readings}. A string that could mean several times gives null. */
    public @Nullable Long countOf(List<@Nullable Instant> readings) {
        Instant time = readings.size() == 1 ? readings.get(0) : null;
        return time == null ? null : toUnit(time);
    }

    /** What a column that {@link #readsEpochs} stores for the number, or null if it is no time. */
    @Nullable
    Long countOf(Decimal number) {
        Instant time = EpochTime.of(number, _formats.epochUnits());
        return time == null ? null : toUnit(time);
    }

    /**
     * The same in whichever unit puts the number between 1971 and 2071. Null if {@code dateFormats} names the units.
     */
    @Nullable
    Long countInAnyUnit(Decimal number) {
        Instant time = readsEpochs() ? null : EpochTime.of(number, EpochTime.UNITS);
        return time == null ? null : toUnit(time);
    }

    /** The time in the column's own unit, rounded down, or null if a long cannot hold it. */
    @Nullable
    Long toUnit(Instant time) {
        long nanosInSecond = TimeUnit.SECONDS.toNanos(1);
        try {
            if (_unitNanos % nanosInSecond == 0) {
                return Math.floorDiv(time.getEpochSecond(), _unitNanos / nanosInSecond);
            }
            if (nanosInSecond % _unitNanos == 0) {
                return Math.addExact(
                        Math.multiplyExact(time.getEpochSecond(), nanosInSecond / _unitNanos),
                        time.getNano() / _unitNanos);
            }
            return Math.floorDiv(
                    Math.addExact(Math.multiplyExact(time.getEpochSecond(), nanosInSecond), time.getNano()),
                    _unitNanos);
        } catch (ArithmeticException e) {
            return null;
        }
    }
}
