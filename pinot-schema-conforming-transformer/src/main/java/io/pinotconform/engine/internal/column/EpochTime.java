package io.pinotconform.engine.internal.column;

import io.pinotconform.json.Decimal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pinot.spi.utils.TimeUtils;
import org.jspecify.annotations.Nullable;

/** Reads a time that is written as a count since 1970. No step goes through a double, so no digit is lost. */
public final class EpochTime {
    /** The count is in UTC. The offset only tells the writer's zone. */
    private static final Pattern DOT_NET =
            Pattern.compile("/Date\\((-?\\d{1,18})(?:[+-](?:[01]\\d|2[0-3]):?[0-5]\\d)?\\)/");

    /** A count outside these years is surely in another unit. */
    private static final long FIRST_SECOND =
            Instant.parse("0001-01-01T00:00:00Z").getEpochSecond();

    private static final long LAST_SECOND =
            Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();

    /** It keeps an exponent such as 1e999999999 from being expanded. */
    private static final int MAX_DIGITS = 100;

    private static final int NANO_DIGITS = 9;
    private static final int MILLI_DIGITS = 6;

    static final List<TimeUnit> UNITS =
            List.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS);

    private EpochTime() {}

    /** The unit that puts the count between 1971 and 2071, or null if none does. */
    public static @Nullable TimeUnit unitOf(double count) {
        for (int i = 0; i < UNITS.size(); i++) {
            if (TimeUtils.timeValueInValidRange(
                    (long) (count * UNITS.get(i).toNanos(1) / TimeUnit.MILLISECONDS.toNanos(1)))) {
                return UNITS.get(i);
            }
        }
        return null;
    }

    /**
     * For a Long or a BigDecimal in its {@link #unitOf}, or else in milliseconds. It rounds down, and is null past a
     * long.
     */
    public static @Nullable Long millisOf(Number count) {
        TimeUnit unit = Objects.requireNonNullElse(unitOf(count.doubleValue()), TimeUnit.MILLISECONDS);
        if (count instanceof Long) {
            return unit.toMillis(count.longValue());
        }
        BigInteger millis = ((BigDecimal) count)
                .multiply(BigDecimal.valueOf(unit.toNanos(1), MILLI_DIGITS))
                .setScale(0, RoundingMode.FLOOR)
                .toBigInteger();
        return millis.bitLength() < Long.SIZE ? millis.longValue() : null;
    }

    /** Of several units, only the one that gives 1971 to 2071 counts. No number is in that range in two units. */
    static @Nullable Instant of(Decimal count, List<TimeUnit> units) {
        for (int i = 0; i < units.size(); i++) {
            TimeUnit unit = units.get(i);
            Instant time = count.isLong() ? ofWhole(count.longValue(), unit) : ofFraction(count, unit);
            if (time != null && (units.size() == 1 || TimeUtils.timeValueInValidRange(time.toEpochMilli()))) {
                return time;
            }
        }
        return null;
    }

    static @Nullable Instant ofDotNet(String text) {
        Matcher date = DOT_NET.matcher(text);
        return date.matches() ? ofWhole(Long.parseLong(date.group(1)), TimeUnit.MILLISECONDS) : null;
    }

    private static @Nullable Instant ofWhole(long count, TimeUnit unit) {
        long inSecond = unit.convert(1, TimeUnit.SECONDS);
        return within(Math.floorDiv(count, inSecond), unit.toNanos(Math.floorMod(count, inSecond)));
    }

    private static @Nullable Instant ofFraction(Decimal count, TimeUnit unit) {
        if (count.plainDigits() > MAX_DIGITS) {
            return null;
        }
        BigDecimal seconds =
                count.bigDecimalValue(MAX_DIGITS).multiply(BigDecimal.valueOf(unit.toNanos(1), NANO_DIGITS));
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        return whole.toBigInteger().bitLength() < Long.SIZE
                ? within(
                        whole.longValue(),
                        seconds.subtract(whole).movePointRight(NANO_DIGITS).longValue())
                : null;
    }

    private static @Nullable Instant within(long second, long nanos) {
        return second < FIRST_SECOND || second > LAST_SECOND ? null : Instant.ofEpochSecond(second, nanos);
    }
}
