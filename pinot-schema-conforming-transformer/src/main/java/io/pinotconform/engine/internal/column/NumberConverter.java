package io.pinotconform.engine.internal.column;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.pinotconform.json.Decimal;
import io.pinotconform.json.JsonText;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Fills a numeric column with a number, or with a string that holds one. */
abstract class NumberConverter extends Converter {
    private static final int MAX_DECIMAL_DIGITS = 1000;

    private final Decimal _number = new Decimal();

    abstract @Nullable Object fromNumber(Decimal number);

    @Override
    public @Nullable Object convert(byte[] in, int from, int to, int flags) {
        if (in[from] == '"') {
            return Converted.atBest(Fit.CONVERTED, fromText(JsonText.decode(in, from, to, flags)));
        }
        return _number.parse(in, from, to) ? fromNumber(_number) : null;
    }

    @Nullable
    Object fromText(String text) {
        byte[] digits = text.strip().getBytes(StandardCharsets.UTF_8);
        return _number.parse(digits, 0, digits.length) ? fromNumber(_number) : null;
    }

    /** A float or a double is exact if its shortest decimal is the number. Restore writes the same, with Jackson. */
    private static @Nullable Object nearest(Decimal number, Number value, String shortest) {
        Decimal written = new Decimal();
        if (!written.parse(shortest.getBytes(StandardCharsets.US_ASCII), 0, shortest.length())) {
            // It overflowed to infinity.
            return null;
        }
        return number.hasValueOf(written) ? value : Converted.atBest(Fit.APPROXIMATE, value);
    }

    static final class OfFloat extends NumberConverter {
        @Override
        @Nullable
        Object fromNumber(Decimal number) {
            float value = number.floatValue();
            return number.isShortFloat()
                    ? Float.valueOf(value)
                    : nearest(number, value, NumberOutput.toString(value, true));
        }
    }

    static final class OfDouble extends NumberConverter {
        @Override
        @Nullable
        Object fromNumber(Decimal number) {
            double value = number.doubleValue();
            return number.isShortDouble()
                    ? Double.valueOf(value)
                    : nearest(number, value, NumberOutput.toString(value, true));
        }
    }

    static final class OfBigDecimal extends NumberConverter {
        @Override
        @Nullable
        Object fromNumber(Decimal number) {
            return number.plainDigits() <= MAX_DECIMAL_DIGITS ? number.bigDecimalValue(MAX_DECIMAL_DIGITS) : null;
        }
    }
}
