package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathNames;
import io.pinotconform.engine.internal.path.PathPredicate;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.engine.internal.path.TextForm;
import io.pinotconform.engine.internal.path.TextSearch;
import io.pinotconform.engine.internal.path.ValueOrder;
import java.sql.Timestamp;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.pinot.common.function.FunctionInfo;
import org.apache.pinot.common.utils.DataSchema.ColumnDataType;
import org.apache.pinot.spi.annotations.ScalarFunction;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** The other {@link Functions}, for single rows and for groups. */
public final class RowCalls {
    private RowCalls() {}

    @ScalarFunction
    public static final class OfJson extends RowFunction {
        public OfJson() {
            super(Functions.JSON, SqlTypeName.VARCHAR);
        }

        public String call(@Nullable Object... arguments) {
            return PathValue.jsonOf(PathValue.ofSql(arguments[0]));
        }
    }

    @ScalarFunction
    public static final class OfStored extends RowFunction {
        public OfStored() {
            super(Functions.STORED, ReturnTypes.ARG0);
        }

        public @Nullable Object call(@Nullable Object... arguments) {
            return arguments[0];
        }
    }

    @ScalarFunction
    public static final class OfOne extends RowFunction {
        public OfOne() {
            super(Functions.ONE, SqlTypeName.VARCHAR);
        }

        public String call(@Nullable Object... arguments) {
            return PathValue.jsonOf(Functions.one(json(arguments[0]), arguments.length > 1));
        }
    }

    @ScalarFunction
    public static final class OfPick extends RowFunction {
        public OfPick() {
            super(Functions.PICK, SqlTypeName.VARCHAR);
        }

        public String call(@Nullable Object... arguments) {
            return PathValue.jsonOf(
                    Functions.pick(json(arguments[0]), String.valueOf(arguments[1]), json(arguments[2])));
        }
    }

    @ScalarFunction
    public static final class OfRelate extends RowFunction {
        public OfRelate() {
            super(Functions.RELATE, SqlTypeName.INTEGER);
        }

        public int call(@Nullable Object... arguments) {
            return PathPredicate.relate(json(arguments[0]), String.valueOf(arguments[1]), json(arguments[2]));
        }
    }

    @ScalarFunction
    public static final class OfArray extends RowFunction {
        public OfArray() {
            super(Functions.ARRAY, ReturnTypes.explicit(SqlTypeName.VARCHAR).andThen(SqlTypeTransforms.TO_ARRAY));
        }

        public String @Nullable [] call(@Nullable Object... arguments) {
            return Functions.texts(json(arguments[0]));
        }
    }

    /** Here the expression has run already, and {@code conformOne} has refused an array. */
    @ScalarFunction
    public static final class OfEach extends RowFunction {
        public OfEach() {
            super(Functions.EACH, ReturnTypes.ARG0);
        }

        public @Nullable Object call(@Nullable Object... arguments) {
            return arguments[0];
        }
    }

    @ScalarFunction
    public static final class OfKey extends RowFunction {
        public OfKey() {
            super(Functions.KEY, ReturnTypes.ARG0);
        }

        public @Nullable Object call(@Nullable Object... arguments) {
            return arguments[0];
        }
    }

    @ScalarFunction
    public static final class OfKeyValue extends RowFunction {
        public OfKeyValue() {
            super(Functions.KEY_VALUE, ReturnTypes.ARG0);
        }

        public @Nullable Object call(@Nullable Object... arguments) {
            return GroupKeys.orNull(arguments[0]);
        }

        /** The single-stage engine takes the type of a result from its method. */
        @Override
        public @Nullable FunctionInfo getFunctionInfo(ColumnDataType[] types) {
            Class<?> type = Map.of(
                            ColumnDataType.INT,
                            Integer.class,
                            ColumnDataType.LONG,
                            Long.class,
                            ColumnDataType.FLOAT,
                            Float.class,
                            ColumnDataType.DOUBLE,
                            Double.class,
                            ColumnDataType.TIMESTAMP,
                            Timestamp.class)
                    .get(types[0]);
            return type == null ? getFunctionInfo(types.length) : method("of", type);
        }

        public static @Nullable Integer of(@Nullable Integer key) {
            return (Integer) GroupKeys.orNull(key);
        }

        public static @Nullable Long of(@Nullable Long key) {
            return (Long) GroupKeys.orNull(key);
        }

        public static @Nullable Float of(@Nullable Float key) {
            return (Float) GroupKeys.orNull(key);
        }

        public static @Nullable Double of(@Nullable Double key) {
            return (Double) GroupKeys.orNull(key);
        }

        public static @Nullable Timestamp of(@Nullable Timestamp key) {
            return (Timestamp) GroupKeys.orNull(key);
        }
    }

    @ScalarFunction
    public static final class OfTotal extends RowFunction {
        public OfTotal() {
            super(Functions.TOTAL, SqlTypeName.BIGINT);
        }

        public long call(@Nullable Object... arguments) {
            return arguments[0] == null ? 0 : ((Number) arguments[0]).longValue();
        }
    }

    @ScalarFunction
    public static final class OfExtreme extends RowFunction {
        public OfExtreme() {
            super(Functions.EXTREME, SqlTypeName.VARCHAR);
        }

        public String call(@Nullable Object... arguments) {
            return PathValue.jsonOf(ValueOrder.extreme(
                    (Number) arguments[0],
                    (String) arguments[1],
                    TextForm.MAX.name().equals(arguments[2])));
        }
    }

    @ScalarFunction
    public static final class OfResult extends RowFunction {
        public OfResult() {
            super(Functions.RESULT, SqlTypeName.VARCHAR);
        }

        public @Nullable Object call(@Nullable Object... arguments) {
            return Functions.result(json(arguments[0]), String.valueOf(arguments[1]));
        }
    }

    /** A condition's value. Pinot's CASE cannot give a NULL once the rows are grouped. */
    @ScalarFunction(nullableParameters = true)
    public static @Nullable Boolean conformTruth(@Nullable Boolean isTrue, @Nullable Boolean isFalse) {
        boolean isKnown = Boolean.TRUE.equals(isTrue) || Boolean.TRUE.equals(isFalse);
        return isKnown ? Boolean.TRUE.equals(isTrue) : null;
    }

    /** An object that holds the text at the empty path, so that the functions that take a path can read it. */
    @ScalarFunction(nullableParameters = true)
    public static String conformObject(@Nullable String text) {
        return JsonUtils.newObjectNode().put("", text).toString();
    }

    @ScalarFunction
    public static int conformCompare(String left, String right) {
        return ValueOrder.compare(PathValue.ofString(left), PathValue.ofString(right));
    }

    @ScalarFunction
    public static final class OfFind extends RowFunction {
        public OfFind() {
            super(Functions.FIND, SqlTypeName.INTEGER);
        }

        public int call(@Nullable Object... arguments) {
            TextSearch search = TextSearch.ofLiteral(arguments[0]);
            return Stream.of(arguments)
                            .skip(1)
                            .filter(Objects::nonNull)
                            .map(Object::toString)
                            .anyMatch(search::isInStored)
                    ? PathPredicate.TRUE
                    : PathPredicate.FALSE;
        }
    }

    @ScalarFunction
    public static final class OfNames extends RowFunction {
        public OfNames() {
            super(Functions.NAMES, SqlTypeName.VARCHAR);
        }

        public String call(@Nullable Object... arguments) {
            PathNames names = new PathNames(String.valueOf(arguments[0]));
            return PathValue.jsonOf(names.join(text -> names.inStored(text, String.valueOf(arguments[text + 1]))));
        }
    }
}
