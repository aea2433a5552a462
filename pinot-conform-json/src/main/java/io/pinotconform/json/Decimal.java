package io.pinotconform.json;

import java.math.BigDecimal;

/**
 * Reads a decimal number as significant digits times a power of ten. That form answers "is it whole?" and "how long is
 * it?" without expanding an exponent such as 1e999999999. Reused, and so it belongs to one thread.
 */
public final class Decimal {
    /** Every number of this many digits fits in a long. */
    private static final int LONG_DIGITS = 18;

    /** Beyond any length that a record can have, and far from overflowing. */
    private static final long MAX_EXPONENT = 1L << 40;

    /** The powers of ten that a double holds exactly. */
    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    /** A decimal of this many digits is the shortest form of its nearest double, or float. */
    private static final int DOUBLE_DIGITS = 15;

    private static final int FLOAT_DIGITS = 6;
    private static final int MAX_FLOAT_POWER = 10;

    private byte[] _in = {};
    private int _from;
    private int _to;
    private boolean _negative;
    private int _firstDigit;
    private int _digits;
    private long _significand;
    private long _exponent;
    private long _long;

    /** The value of a number that is at most 18 digits and nothing else, as most are; otherwise -1. */
    public static long plainWhole(byte[] in, int from, int to) {
        if (to - from > LONG_DIGITS) {
            return -1;
        }
        long value = 0;
        int outside = 0;
        for (int p = from; p < to; p++) {
            int digit = in[p] - '0';
            outside |= digit | (9 - digit);
            value = value * 10 + digit;
        }
        return outside < 0 ? -1 : value;
    }

    /** Reads a JSON number, which may also have a plus sign and leading zeros. False if the range is anything else. */
    public boolean parse(byte[] in, int from, int to) {
        _in = in;
        _from = from;
        _to = to;
        _negative = from < to && in[from] == '-';
        _digits = 0;
        _significand = 0;
        int start = _negative || (from < to && in[from] == '+') ? from + 1 : from;
        int p = start;
        int point = -1;
        int zeros = 0;
        for (; p < to; p++) {
            if (in[p] == '.' && point < 0) {
                point = p;
            } else if (in[p] == '0') {
                zeros++;
            } else if (JsonText.isDigit(in[p])) {
                addDigit(p, zeros);
                zeros = 0;
            } else {
                break;
            }
        }
        if (p == start || point == start || (point >= 0 && point == p - 1)) {
            return false;
        }
        _exponent = (long) zeros - (point < 0 ? 0 : p - point - 1);
        boolean valid = p == to || addExponent(p);
        if (_digits == 0) {
            _exponent = 0;
        }
        return valid;
    }

    private void addDigit(int p, int zerosBefore) {
        int zeros = _digits == 0 ? 0 : zerosBefore;
        if (_digits == 0) {
            _firstDigit = p;
        }
        _digits += zeros + 1;
        if (_digits <= LONG_DIGITS) {
            _significand = _significand * (long) POWERS[zeros + 1] + (_in[p] - '0');
        }
    }

    private boolean addExponent(int letter) {
        int p = letter + 1;
        boolean negative = p < _to && _in[p] == '-';
        if (negative || (p < _to && _in[p] == '+')) {
            p++;
        }
        if ((_in[letter] | ' ') != 'e' || p == _to) {
            return false;
        }
        long exponent = 0;
        for (; p < _to; p++) {
            if (!JsonText.isDigit(_in[p])) {
                return false;
            }
            exponent = Math.min(MAX_EXPONENT, exponent * 10 + (_in[p] - '0'));
        }
        _exponent += negative ? -exponent : exponent;
        return true;
    }

    /** Whether the value is whole and within the range of a long. If so, {@link #longValue} gives it. */
    public boolean isLong() {
        if (_exponent < 0 || _digits + _exponent > LONG_DIGITS + 1) {
            return false;
        }
        if (_digits + _exponent <= LONG_DIGITS) {
            long magnitude = _significand * (long) POWERS[(int) _exponent];
            _long = _negative ? -magnitude : magnitude;
            return true;
        }
        BigDecimal value = stripped();
        _long = value.longValue();
        return value.toBigInteger().bitLength() < Long.SIZE;
    }

    public long longValue() {
        return _long;
    }

    /** Whether {@link #doubleValue} is known, without a look at it, to print as this number. */
    public boolean isShortDouble() {
        return _digits <= DOUBLE_DIGITS && Math.abs(_exponent) < POWERS.length;
    }

    public boolean isShortFloat() {
        return _digits <= FLOAT_DIGITS && Math.abs(_exponent) <= MAX_FLOAT_POWER;
    }

    /** The nearest double. Where both factors are exact, one operation rounds correctly. */
    public double doubleValue() {
        if (!isShortDouble()) {
            return Double.parseDouble(text());
        }
        double power = POWERS[(int) Math.abs(_exponent)];
        double magnitude = _exponent < 0 ? (double) _significand / power : (double) _significand * power;
        return _negative ? -magnitude : magnitude;
    }

    public float floatValue() {
        if (!isShortFloat()) {
            return Float.parseFloat(text());
        }
        float power = (float) POWERS[(int) Math.abs(_exponent)];
        float magnitude = _exponent < 0 ? (float) _significand / power : (float) _significand * power;
        return _negative ? -magnitude : magnitude;
    }

    /** Whether both have the same value. The other must have at most 18 significant digits. */
    public boolean hasValueOf(Decimal other) {
        return _digits == other._digits && _significand == other._significand && _exponent == other._exponent;
    }

    /** How many digits it has when written without an exponent or needless zeros. */
    public long plainDigits() {
        return _exponent >= 0 ? Math.max(1, _digits + _exponent) : Math.max(_digits, 1 - _exponent);
    }

    /** The value, with the trailing zeros that it was written with if they stay within {@code maxDigits}. */
    public BigDecimal bigDecimalValue(int maxDigits) {
        boolean asWritten = _to - _from <= maxDigits
                && ByteWords.indexOf(_in, _from, _to, 'e') == _to
                && ByteWords.indexOf(_in, _from, _to, 'E') == _to;
        return asWritten ? new BigDecimal(text()) : stripped();
    }

    private BigDecimal stripped() {
        StringBuilder digits = new StringBuilder(_negative ? "-0" : "+0");
        for (int p = _firstDigit; digits.length() < _digits + 2; p++) {
            if (_in[p] != '.') {
                digits.append((char) _in[p]);
            }
        }
        return new BigDecimal(digits.toString()).scaleByPowerOfTen((int) _exponent);
    }

    private String text() {
        return JsonText.ascii(_in, _from, _to);
    }
}
