package io.pinotconform.engine.internal.column;

import io.pinotconform.config.internal.NumberNotation;
import io.pinotconform.json.JsonText;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads the strings of a numeric column in the notation that {@code numberFormats} gives it, and in no other. */
final class NotationConverter extends Converter {
    private final Converter _plain;
    private final NumberNotation _notation;

    NotationConverter(Converter plain, NumberNotation notation) {
        _plain = plain;
        _notation = notation;
    }

    @Override
    public @Nullable Object convert(byte[] in, int from, int to, int flags) {
        if (in[from] != '"') {
            return _plain.convert(in, from, to, flags);
        }
        String number = _notation.toPlain(JsonText.decode(in, from, to, flags));
        if (number == null) {
            return null;
        }
        byte[] quoted = ('"' + number + '"').getBytes(StandardCharsets.US_ASCII);
        return _plain.convert(quoted, 0, quoted.length, 0);
    }
}
