package io.pinotconform.query.scan;

import io.pinotconform.engine.internal.path.PathValue;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies a function to the values of one path in one segment, once for each id. It belongs to one thread. */
public final class ValueMapping {
    private static final Object NULL = new Object();

    private final Function<@Nullable PathValue, @Nullable Object> _function;
    /** By an id plus one, so that a row without a value needs no branch. */
    private @Nullable Object[] _byId;

    public ValueMapping(Function<@Nullable PathValue, @Nullable Object> function) {
        _function = function;
        _byId = new Object[] {Objects.requireNonNullElse(function.apply(null), NULL)};
    }

    public @Nullable Object[] apply(PathValues values) {
        @Nullable Object[] results = new Object[values.size()];
        for (int row = 0; row < results.length; row++) {
            int id = values.id(row);
            Object result = id + 1 < _byId.length ? _byId[id + 1] : null;
            result = result == null ? compute(values.get(row), id) : result;
            results[row] = result == NULL ? null : result;
        }
        values.forEachOwn((value, row) -> results[row] = _function.apply(value));
        return results;
    }

    private Object compute(@Nullable PathValue value, int id) {
        Object result = Objects.requireNonNullElse(_function.apply(value), NULL);
        _byId = id + 1 < _byId.length ? _byId : Arrays.copyOf(_byId, 2 * id + 2);
        _byId[id + 1] = result;
        return result;
    }
}
