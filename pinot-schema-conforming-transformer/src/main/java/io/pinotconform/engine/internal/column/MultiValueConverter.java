package io.pinotconform.engine.internal.column;

import io.pinotconform.json.JsonScanner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills a multi-value column with an array, or with a single value. */
final class MultiValueConverter extends Converter {
    private final Converter _element;
    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH);

    MultiValueConverter(Converter element) {
        _element = element;
    }

    @Override
    public @Nullable Object convert(byte[] in, int from, int to, int flags) {
        if (in[from] != '[') {
            Object only = _element.convert(in, from, to, flags);
            return only == null
                    ? null
                    : Converted.atBest(Fit.CONVERTED.worse(Converted.fit(only)), new Object[] {Converted.value(only)});
        }
        _scanner.reset(in, to);
        int p = _scanner.enter(from, 0);
        if (in[p] == ']') {
            return null;
        }
        List<@Nullable Object> values = new ArrayList<>();
        Fit fit = Fit.EXACT;
        while (p >= 0) {
            int end = _scanner.skipValue(p, 1);
            Object element = _element.convert(in, p, end, _scanner.takeFlags());
            if (element == null || values.size() == Column.MAX_VALUES) {
                return null;
            }
            values.add(Converted.value(element));
            fit = fit.worse(Converted.fit(element));
            p = _scanner.nextItem(end, ']');
        }
        return Converted.atBest(fit, values.toArray());
    }
}
