package io.pinotconform.engine.internal.column;

import io.pinotconform.json.Decimal;
import io.pinotconform.json.JsonText;
import org.jspecify.annotations.Nullable;

/** Fills a BOOLEAN column with a boolean, with its word as a string, or with 0 or 1. */
final class BooleanConverter extends Converter {
    private final Decimal _number = new Decimal();

    @Override
    public @Nullable Object convert(byte[] in, int from, int to, int flags) {
        byte kind = in[from];
        if (kind == 't' || kind == 'f') {
            return kind == 't';
        }
        return Converted.atBest(
                Fit.CONVERTED, kind == '"' ? fromText(JsonText.decode(in, from, to, flags)) : fromNumber(in, from, to));
    }

    private static @Nullable Boolean fromText(String text) {
        if (text.equals("1") || text.equals("0")) {
            return text.equals("1");
        }
        // Unicode folds other letters to these words too, such as the long s.
        boolean isWord = text.chars().allMatch(c -> c < 0x80)
                && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
        return isWord ? Boolean.valueOf(text) : null;
    }

    private @Nullable Boolean fromNumber(byte[] in, int from, int to) {
        boolean isBit = _number.parse(in, from, to)
                && _number.isLong()
                && (_number.longValue() == 0 || _number.longValue() == 1);
        return isBit ? Boolean.valueOf(_number.longValue() == 1) : null;
    }
}
