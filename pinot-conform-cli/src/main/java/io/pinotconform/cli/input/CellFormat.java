package io.pinotconform.cli.input;

import io.pinotconform.cli.input.TableRows.Cell;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;

/** A number format of a workbook, which tells whether a number is a date, a duration, a code or just a number. */
final class CellFormat {
    /** Excel shows no more, which hides the noise of binary fractions. */
    private static final MathContext EXCEL_DIGITS = new MathContext(15);

    private static final int MAX_PLAIN_SCALE = 20;

    /** The first day of the year 10000, which Excel does not show as a date. */
    private static final int END_OF_DAYS = 2_958_466;

    /** The 29th of February 1900, which only Excel has. */
    private static final int FALSE_LEAP_DAY = 60;

    /** Formats of codes, such as 00000 and 000-0000. */
    private static final Pattern PADDED = Pattern.compile("00[0\\\\ -]*");

    private static final Pattern ELAPSED = Pattern.compile("(?i)\\[(h+|m+|s+)]");
    private static final Pattern CLOCK = Pattern.compile("(?i)[hs]");

    /** Literal text, colours, locales, eras and weekdays. With most of them, POI does not recognise a date. */
    private static final Pattern ORNAMENTS =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]|\\P{ASCII}|[()]|\\bg*e+\\b|a{3,}");

    private final int _id;
    private final String _code;
    private final boolean _is1904;
    private final boolean _isElapsed;
    private final boolean _isDate;
    private final boolean _hasClock;
    private final boolean _isPadded;
    private final DataFormatter _formatter;

    CellFormat(int id, String code, boolean is1904) {
        String bare = ORNAMENTS.matcher(code).replaceAll("").replaceFirst("^/+", "");
        _id = id;
        _code = code;
        _is1904 = is1904;
        _isElapsed = ELAPSED.matcher(code).find();
        _isDate = DateUtil.isADateFormat(id, bare) || (isLocalDate(id) && code.isEmpty());
        _hasClock = CLOCK.matcher(bare).find();
        _isPadded = PADDED.matcher(code).matches();
        _formatter = new DataFormatter(Locale.ROOT);
    }

    /** The built-in dates and times of Chinese, Japanese, Korean and Thai Excel, whose codes are in no workbook. */
    private static boolean isLocalDate(int id) {
        return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
    }

    Cell cell(BigDecimal number) {
        double value = number.doubleValue();
        boolean isDate = _isDate && (_is1904 || (int) value != FALSE_LEAP_DAY);
        if ((isDate || _isElapsed) && value >= 0 && value < END_OF_DAYS) {
            return Cell.text(_isElapsed ? _formatter.formatRawCellContents(value, _id, _code) : date(value));
        }
        BigDecimal exact = number.stripTrailingZeros();
        BigDecimal shown = exact.scale() > 0 ? exact.round(EXCEL_DIGITS).stripTrailingZeros() : exact;
        if (shown.scale() <= 0 && _isPadded) {
            return Cell.text(_formatter.formatRawCellContents(value, _id, _code));
        }
        return new Cell(Math.abs(shown.scale()) > MAX_PLAIN_SCALE ? shown.toString() : shown.toPlainString(), true);
    }

    private String date(double days) {
        LocalDateTime time = DateUtil.getLocalDateTime(days, _is1904);
        if (days < 1) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        boolean isDay = time.toLocalTime().equals(LocalTime.MIDNIGHT) && !_hasClock;
        return (isDay ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.ISO_LOCAL_DATE_TIME).format(time);
    }
}
