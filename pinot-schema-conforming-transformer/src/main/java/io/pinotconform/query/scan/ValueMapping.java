package io.pinotconform.query.scan;

import io.pinotconform.engine.internal.path.PathValue;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies a function to the values of one path in one segment, once for each id. It belongs to one thread. */
public final class ValueMapping {
    private static final Object NULL = new Object();

    private final Function<@Nullable PathValue, @Nullable Object> _function;
    private final @Nullable Object _ofMissing;
    private @Nullable Object[] _byId = {};

    public ValueMapping(Function<@Nullable PathValue, @Nullable Object> function) {
        _function = function;
        _ofMissing = function.apply(null);
    }

    public @Nullable Object[] apply(PathValues values) {
        @Nullable Object[] results = new Object[values.size()];
        for (int row = 0; row < results.length; row++) {
            int id = values.id(row);
            Object result = id >= 0 && id < _byId.length ? _byId[id] : null;
            if (result == null) {
                result = compute(values.get(row), id);
            }
            results[row] = result == NULL ? null : result;
        }
        return results;
    }

    private @Nullable Object compute(@Nullable PathValue value, int id) {
        Object result = value == null ? _ofMissing : _function.apply(value);
        if (id != PathValues.OWN) {
            _byId = id < _byId.length ? _byId : Arrays.copyOf(_byId, 2 * id + 1);
            _byId[id] = result == null ? NULL : result;
        }
        return result;
    }
}
