package io.pinotconform.cli.profile;

import java.math.BigDecimal;
import org.apache.commons.lang3.math.NumberUtils;

/** The lowest and the highest of some numbers, as they were written, and the first and last of some strings. */
final class ValueRange {
    private static final int MAX_CHARS = 80;

    /** The length of +01:00. */
    private static final int OFFSET_CHARS = 6;

    private double _min = Double.POSITIVE_INFINITY;
    private double _max = Double.NEGATIVE_INFINITY;
    private String _minNumber = "";
    private String _maxNumber = "";
    private boolean _missesNumbers;
    private String _first = "";
    private String _last = "";
    private boolean _stringsDiffer;

    void add(Kind kind, String text) {
        boolean isShort = text.length() <= MAX_CHARS;
        if (kind == Kind.INTEGER || kind == Kind.DECIMAL) {
            _missesNumbers |= !isShort;
            addNumber(text);
        } else if (kind == Kind.TEXT) {
            _stringsDiffer |= !isShort;
            addString(text);
        }
    }

    private void addNumber(String text) {
        double number = _missesNumbers ? Double.NaN : NumberUtils.toDouble(text, Double.NaN);
        if (!Double.isFinite(number)) {
            _missesNumbers = true;
            return;
        }
        if (number < _min || (number == _min && compareDigits(text, _minNumber) < 0)) {
            _min = number;
            _minNumber = text;
        }
        if (number > _max || (number == _max && compareDigits(text, _maxNumber) > 0)) {
            _max = number;
            _maxNumber = text;
        }
    }

    /** Long ids can differ in digits that a double lacks. */
    private static int compareDigits(String one, String other) {
        return NumberUtils.isParsable(one) && NumberUtils.isParsable(other)
                ? new BigDecimal(one).compareTo(new BigDecimal(other))
                : 0;
    }

    /** ISO-8601 times sort as strings do, if they have one length and one offset. */
    private void addString(String text) {
        if (_stringsDiffer) {
            return;
        }
        if (_first.isEmpty()) {
            _first = text;
            _last = text;
        }
        int offset = text.length() - OFFSET_CHARS;
        _stringsDiffer = offset < 0
                || text.length() != _first.length()
                || (hasOffset(text) && !text.regionMatches(offset, _first, offset, OFFSET_CHARS));
        _first = text.compareTo(_first) < 0 ? text : _first;
        _last = text.compareTo(_last) > 0 ? text : _last;
    }

    private static boolean hasOffset(String time) {
        return time.indexOf('+') >= 0 || time.lastIndexOf('-') >= "2024-01-01".length();
    }

    void merge(ValueRange other) {
        if (!other._minNumber.isEmpty()) {
            addNumber(other._minNumber);
            addNumber(other._maxNumber);
        }
        if (!other._first.isEmpty()) {
            addString(other._first);
            addString(other._last);
        }
        _missesNumbers |= other._missesNumbers;
        _stringsDiffer |= other._stringsDiffer;
    }

    /** As in "1 to 250". Empty if there is no number, or one that could not be compared. */
    String ofNumbers() {
        return _missesNumbers ? "" : describe(_minNumber, _maxNumber);
    }

    /** For strings that are all ISO-8601 times. */
    String ofTimes() {
        return _stringsDiffer ? "" : describe(_first, _last);
    }

    private static String describe(String low, String high) {
        return low.equals(high) ? "" : low + " to " + high;
    }
}
