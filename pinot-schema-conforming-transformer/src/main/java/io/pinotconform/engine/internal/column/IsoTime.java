package io.pinotconform.engine.internal.column;

import io.pinotconform.json.JsonText;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads an ISO-8601 calendar date, with or without a time and an offset, in extended or basic form. A space may stand
 * for the T, and before an offset or a zone's name, as PostgreSQL and Go write them. It is written out because
 * java.time's parser costs more than all the rest of a small record.
 */
final class IsoTime {
    private static final int NANO_DIGITS = 9;
    private static final int BARE_DATE_DIGITS = 8;
    private static final int BARE_DATE_TIME_DIGITS = 14;

    /** Go adds the zone's name to the offset, and perhaps a reading of its monotonic clock. */
    private static final Pattern AFTER_OFFSET = Pattern.compile("( \\p{Alpha}{2,5}| [+-]\\d{2,4})?( m=[+-][\\d.]+)?");

    private final String _text;
    private int _p;
    private boolean _valid = true;

    private IsoTime(String text) {
        _text = text;
    }

    /**
     * A date and a time, with its offset if it has one. Null unless the text names a real one. The zone only chooses
     * among the meanings of a name such as CST.
     */
    static @Nullable TemporalAccessor parse(String text, ZoneId zone) {
        try {
            return new IsoTime(text).read(zone);
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Whether the text is a real yyyyMMdd or yyyyMMddHHmmss, and so no likelier an epoch time than a date. */
    static boolean isBareDate(String text) {
        if (text.length() == BARE_DATE_DIGITS) {
            return parse(text + "T0000", ZoneOffset.UTC) != null;
        }
        return text.length() == BARE_DATE_TIME_DIGITS
                && parse(text.substring(0, BARE_DATE_DIGITS) + 'T' + text.substring(BARE_DATE_DIGITS), ZoneOffset.UTC)
                        != null;
    }

    private @Nullable TemporalAccessor read(ZoneId zone) {
        int year = digits(4);
        boolean extended = skip("-");
        int month = digits(2);
        _valid &= skip("-") == extended;
        int day = digits(2);
        LocalTime time = LocalTime.MIDNIGHT;
        ZoneOffset offset = null;
        boolean isApart = false;
        if (skip("Tt ")) {
            time = readTime(extended);
            isApart = skip(" ");
            offset = readOffset();
        } else {
            // Eight bare digits are as likely a number as a date.
            _valid &= extended;
        }
        if (!_valid) {
            return null;
        }
        LocalDateTime local = LocalDate.of(year, month, day).atTime(time);
        if (isApart && offset == null) {
            offset = ZoneNames.offsetOf(_text.substring(_p), local, zone);
            return offset == null ? null : local.atOffset(offset);
        }
        if (_p < _text.length()
                && !(isApart
                        && AFTER_OFFSET
                                .matcher(_text)
                                .region(_p, _text.length())
                                .matches())) {
            return null;
        }
        return offset == null ? local : local.atOffset(offset);
    }

    private LocalTime readTime(boolean extended) {
        int hour = digits(2);
        _valid &= skip(":") == extended;
        int minute = digits(2);
        int second = 0;
        int nanos = 0;
        if (extended ? skip(":") : atDigit()) {
            second = digits(2);
            if (skip(".,")) {
                _valid &= atDigit();
                for (int place = 0; place < NANO_DIGITS || atDigit(); place++) {
                    int digit = atDigit() ? digits(1) : 0;
                    nanos = place < NANO_DIGITS ? nanos * 10 + digit : nanos;
                }
            }
        }
        return _valid ? LocalTime.of(hour, minute, second, nanos) : LocalTime.MIDNIGHT;
    }

    private @Nullable ZoneOffset readOffset() {
        boolean behind = skip("-");
        if (!behind && !skip("+")) {
            return skip("Zz") ? ZoneOffset.UTC : null;
        }
        int sign = behind ? -1 : 1;
        int hours = digits(2);
        int minutes = skip(":") || atDigit() ? digits(2) : 0;
        return ZoneOffset.ofHoursMinutes(sign * hours, sign * minutes);
    }

    private int digits(int count) {
        int value = 0;
        for (int i = 0; i < count; i++) {
            if (!atDigit()) {
                _valid = false;
                return 0;
            }
            value = value * 10 + (_text.charAt(_p++) - '0');
        }
        return value;
    }

    private boolean atDigit() {
        return _p < _text.length() && JsonText.isDigit(_text.charAt(_p));
    }

    private boolean skip(String anyOf) {
        boolean found = _p < _text.length() && anyOf.indexOf(_text.charAt(_p)) >= 0;
        _p += found ? 1 : 0;
        return found;
    }
}
