package io.pinotconform.engine.internal.column;

import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import org.jspecify.annotations.Nullable;

/** Fills a STRING column with a string, or with the compact JSON of a number, a boolean or an array. */
final class StringConverter extends Converter {
    private final Column _column;
    private final int _maxLength;
    private @Nullable TextCache _cache;
    private @Nullable JsonBuffer _compact;

    StringConverter(Column column) {
        _column = column;
        _maxLength = column.maxLength();
    }

    @Override
    public @Nullable Object convert(byte[] in, int from, int to, int flags) {
        if (in[from] != '"') {
            return in[from] == 'n' || in[from] == '{' ? null : fromOther(in, from, to, flags);
        }
        if ((flags & (JsonScanner.ESCAPED | JsonScanner.NON_ASCII)) != 0 || to - from - 2 > _maxLength) {
            return storable(JsonText.decode(in, from, to, flags), flags);
        }
        if (_cache == null) {
            _cache = new TextCache();
        }
        return _cache.get(in, from + 1, to - 1);
    }

    private @Nullable Object fromOther(byte[] in, int from, int to, int flags) {
        if (_compact == null) {
            _compact = new JsonBuffer();
        }
        _compact.clear().appendCompact(in, from, to, (flags & JsonScanner.ESCAPED) != 0);
        return Converted.atBest(Fit.CONVERTED, storable(_compact.toString(), 0));
    }

    private @Nullable Object storable(String text, int flags) {
        String stored = StoredText.of(text, _column, flags);
        return stored.equals(text) ? stored : Converted.atBest(Fit.APPROXIMATE, stored);
    }
}
