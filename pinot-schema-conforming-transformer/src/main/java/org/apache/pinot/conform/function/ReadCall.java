package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathPredicate;
import io.pinotconform.engine.internal.path.PathType;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.engine.internal.path.TextForm;
import io.pinotconform.engine.internal.restore.Pairs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One call of a function that reads a value, with its literals read. It takes JSON, or else pairs of a JSON text and a
 * path. A test or a {@link TextForm} comes last. It belongs to one thread.
 */
final class ReadCall {
    private final List<String> _paths = new ArrayList<>();
    private final Function<@Nullable PathValue, @Nullable Object> _result;

    /** The type is null for {@code conformTest}. */
    ReadCall(@Nullable PathType type, int arguments, IntFunction<String> literals) {
        boolean hasForm = type == PathType.TEXT && arguments == 2;
        int sources = type == null || hasForm ? arguments - 1 : arguments;
        if (sources < 1 || (sources > 1 && sources % 2 != 0)) {
            throw new IllegalArgumentException((type == null ? Functions.TEST : type.function())
                    + " takes pairs of a JSON column and a path" + (type == null ? ", and then a test." : "."));
        }
        for (int path = 1; path < sources; path += 2) {
            _paths.add(Pairs.unescape(literals.apply(path)));
        }
        if (type == null) {
            _result = new PathPredicate(literals.apply(sources))::apply;
        } else {
            _result = hasForm ? TextForm.valueOf(literals.apply(1))::read : type::read;
        }
    }

    /** None if the call takes JSON. */
    List<String> paths() {
        return _paths;
    }

    @Nullable
    Object apply(@Nullable PathValue value) {
        return _result.apply(value);
    }
}
