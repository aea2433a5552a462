package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.PathSearch;
import io.pinotconform.engine.internal.path.PathTest;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.engine.internal.path.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One call of a path function, with its literals read: {@code f(json, path [, json, path]... [, test])}. It belongs to
 * one thread.
 */
final class PathCall {
    private final List<PathSearch> _searches = new ArrayList<>();
    private final Function<PathValue, @Nullable Object> _result;
    private final PathValue _value = new PathValue();

    /**
     * @param reading null for {@code conformTest}
     * @param literals the text of the argument at each position, or null where that is no literal
     */
    PathCall(@Nullable Reading reading, int arguments, IntFunction<@Nullable String> literals) {
        String name = nameOf(reading);
        if (arguments < 2 || arguments % 2 != (reading == null ? 1 : 0)) {
            throw new IllegalArgumentException(
                    name + " takes pairs of a JSON column and a path" + (reading == null ? ", and then a test." : "."));
        }
        IntFunction<String> literal = position -> {
            String text = literals.apply(position);
            if (text == null) {
                throw new IllegalArgumentException(
                        "Argument " + (position + 1) + " of " + name + " must be a string in single quotes.");
            }
            return text;
        };
        for (int path = 1; path < arguments; path += 2) {
            _searches.add(new PathSearch(literal.apply(path)));
        }
        if (reading == null) {
            _result = new PathTest(literal.apply(arguments - 1))::apply;
        } else {
            _result = reading.newReader();
        }
    }

    static String nameOf(@Nullable Reading reading) {
        return reading == null ? PathTest.FUNCTION : reading.function();
    }

    int sources() {
        return _searches.size();
    }

    /** The result for one row, given the text of each of its JSON columns in turn. */
    @Nullable
    Object apply(IntFunction<@Nullable String> json) {
        _value.clear();
        for (int source = 0; source < _searches.size(); source++) {
            _searches.get(source).addTo(_value, json.apply(source));
        }
        return _result.apply(_value);
    }
}
