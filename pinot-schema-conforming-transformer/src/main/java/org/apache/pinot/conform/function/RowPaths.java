package org.apache.pinot.conform.function;

import com.google.common.primitives.Primitives;
import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathBinding;
import io.pinotconform.engine.internal.path.PathPredicate;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.engine.internal.path.RowSearch;
import java.lang.reflect.Array;
import java.sql.Timestamp;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.pinot.spi.annotations.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** The functions that take a {@link PathBinding} and its columns, for single rows. */
public abstract class RowPaths extends RowFunction {
    private @Nullable PathBinding _binding;
    private RowSearch _search = new RowSearch(List.of());

    private RowPaths(String name, SqlReturnTypeInference type) {
        super(name, type);
    }

    @SuppressWarnings("ReferenceEquality")
    final synchronized @Nullable PathValue value(@Nullable Object[] arguments) {
        PathBinding binding = PathBinding.parse(arguments[0]);
        if (binding.isWhole()) {
            return json(arguments[1]);
        }
        int first = binding.columnType() == null ? 1 : 2;
        if (binding != _binding) {
            _search = new RowSearch(binding.pathsIn(arguments.length - first));
            _binding = binding;
        }
        return binding.value(
                first == 1 ? null : stored(arguments[1]),
                () -> _search.in(text -> Objects.toString(arguments[first + text], null)));
    }

    /** The multi-stage engine gives a column's value in its outward type. */
    private static @Nullable Object stored(@Nullable Object value) {
        if (value != null && value.getClass().isArray() && !(value instanceof byte[])) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> stored(Array.get(value, i)))
                    .toArray();
        }
        if (value instanceof Timestamp) {
            return ((Timestamp) value).toInstant().toEpochMilli();
        }
        return value instanceof Boolean ? (Object) ((Boolean) value ? 1 : 0) : value;
    }

    @ScalarFunction
    public static final class OfPath extends RowPaths {
        public OfPath() {
            super(Functions.PATH, ReturnTypes.explicit(SqlTypeName.VARCHAR));
        }

        public String call(@Nullable Object... arguments) {
            return PathValue.jsonOf(value(arguments));
        }
    }

    @ScalarFunction
    public static final class OfColumn extends RowPaths {
        public OfColumn() {
            super(Functions.COLUMN, ReturnTypes.ARG1);
        }

        public @Nullable Object call(@Nullable Object... arguments) {
            Object value = PathBinding.parse(arguments[0]).asColumn(value(arguments));
            Object[] elements = value instanceof Object[] ? (Object[]) value : null;
            return elements == null ? value : Functions.typedArray(elements, Primitives.unwrap(elements[0].getClass()));
        }
    }

    @ScalarFunction
    public static final class OfFits extends RowPaths {
        public OfFits() {
            super(Functions.FITS, ReturnTypes.INTEGER);
        }

        /** Away from a segment the column has no index to offer, so every value may as well be an exception. */
        public int call(@Nullable Object... arguments) {
            return value(arguments) == null ? PathPredicate.UNKNOWN : PathPredicate.FALSE;
        }
    }
}
