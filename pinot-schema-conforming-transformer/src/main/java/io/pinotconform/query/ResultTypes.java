package io.pinotconform.query;

import io.pinotconform.engine.internal.path.Numbers;
import io.pinotconform.engine.internal.path.PathType;
import io.pinotconform.engine.internal.path.PathValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Narrows the types of a result once its values are known. A whole column may have a fraction at its path, and a path
 * values of any type, so some expressions are worked out in a type that holds them all.
 */
public final class ResultTypes {
    /** By position. UNKNOWN stands for the type of the values. */
    private final Map<Integer, DataType> _wanted;

    ResultTypes(Map<Integer, DataType> wanted) {
        _wanted = wanted;
    }

    /** The positions of the columns that may change. */
    public Set<Integer> columns() {
        return _wanted.keySet();
    }

    /** Changes the cells of one of them, which are as a broker sends them, and returns their type. */
    public DataType narrow(int column, List<@Nullable Object> cells) {
        DataType type = typeOf(
                cells.stream().map(PathValue::ofSql).filter(Objects::nonNull).collect(Collectors.toList()),
                Objects.requireNonNull(_wanted.get(column)));
        cells.replaceAll(cell -> cell(PathValue.ofSql(cell), type));
        return type;
    }

    private static DataType typeOf(List<PathValue> values, DataType wanted) {
        if (values.stream().anyMatch(value -> value.number() == null)) {
            return values.stream().allMatch(value -> value.isoTime() != null) ? DataType.TIMESTAMP : DataType.STRING;
        }
        boolean areSafe = values.stream().allMatch(value -> Numbers.isSafe(Objects.requireNonNull(value.number())));
        if (values.stream().allMatch(value -> value.number() instanceof Long)
                && (wanted != DataType.UNKNOWN || !areSafe)) {
            return wanted == DataType.INT && values.stream().allMatch(value -> PathType.INT.read(value) != null)
                    ? DataType.INT
                    : DataType.LONG;
        }
        return areSafe ? DataType.DOUBLE : DataType.BIG_DECIMAL;
    }

    private static @Nullable Object cell(@Nullable PathValue value, DataType type) {
        return (type == DataType.TIMESTAMP || type == DataType.BIG_DECIMAL ? PathType.TEXT : Signatures.viewOf(type))
                .read(value);
    }
}
