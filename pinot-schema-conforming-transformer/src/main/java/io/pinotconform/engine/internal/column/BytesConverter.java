package io.pinotconform.engine.internal.column;

import io.pinotconform.json.JsonText;
import org.apache.commons.codec.DecoderException;
import org.apache.commons.codec.binary.Hex;
import org.jspecify.annotations.Nullable;

/** Fills a BYTES column with a string of hex digits. */
final class BytesConverter extends Converter {
    private final int _maxLength;

    BytesConverter(int maxLength) {
        _maxLength = maxLength;
    }

    @Override
    public @Nullable Object convert(byte[] in, int from, int to, int flags) {
        if (in[from] != '"') {
            return null;
        }
        String text = JsonText.decode(in, from, to, flags);
        try {
            byte[] bytes = Hex.decodeHex(text);
            String printed = Hex.encodeHexString(bytes);
            if (bytes.length > _maxLength || !printed.equalsIgnoreCase(text)) {
                return null;
            }
            return printed.equals(text) ? bytes : Converted.atBest(Fit.CONVERTED, bytes);
        } catch (DecoderException e) {
            return null;
        }
    }
}
