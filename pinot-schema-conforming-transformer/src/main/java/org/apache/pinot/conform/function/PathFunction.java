package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.Reading;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.pinot.common.function.FunctionInfo;
import org.apache.pinot.common.function.PinotScalarFunction;
import org.apache.pinot.common.function.sql.PinotSqlFunction;
import org.apache.pinot.spi.annotations.ScalarFunction;
import org.jspecify.annotations.Nullable;

/**
 * The path functions, as the multi-stage engine plans them and runs them above its leaf stage. Where Pinot reads a
 * segment, {@link PathTransformFunction} does the work. These classes are public for Pinot alone.
 */
public abstract class PathFunction implements PinotScalarFunction {
    static {
        QueryEngine.addOurFunctions();
    }

    private static final int DECIMAL_DIGITS = 2000;

    private final @Nullable Reading _reading;
    private final SqlTypeName _type;

    /** Pinot makes an instance for each call in a query, so the literals seldom change. */
    private List<@Nullable Object> _literals = List.of();

    private @Nullable PathCall _call;

    private PathFunction(@Nullable Reading reading, SqlTypeName type) {
        _reading = reading;
        _type = type;
    }

    @Override
    public String getName() {
        return PathCall.nameOf(_reading);
    }

    @Override
    public PinotSqlFunction toPinotSqlFunction() {
        // Calcite's default DECIMAL has no fraction.
        SqlReturnTypeInference type = call -> _type == SqlTypeName.DECIMAL
                ? call.getTypeFactory().createSqlType(_type, DECIMAL_DIGITS, DECIMAL_DIGITS / 2)
                : call.getTypeFactory().createSqlType(_type);
        return new PinotSqlFunction(getName(), type.andThen(SqlTypeTransforms.FORCE_NULLABLE), OperandTypes.VARIADIC);
    }

    @Override
    public @Nullable FunctionInfo getFunctionInfo(int arguments) {
        try {
            return new FunctionInfo(getClass().getMethod("call", Object[].class), getClass(), true);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    final synchronized @Nullable Object apply(@Nullable Object[] arguments) {
        List<@Nullable Object> literals = new ArrayList<>(Arrays.asList(arguments));
        for (int json = 0; json + 1 < arguments.length; json += 2) {
            literals.set(json, null);
        }
        if (_call == null || !literals.equals(_literals)) {
            _call = new PathCall(_reading, arguments.length, position -> Objects.toString(arguments[position], null));
            _literals = literals;
        }
        return _call.apply(source -> Objects.toString(arguments[2 * source], null));
    }

    @ScalarFunction
    public static final class OfString extends PathFunction {
        public OfString() {
            super(Reading.STRING, SqlTypeName.VARCHAR);
        }

        public @Nullable String call(@Nullable Object... arguments) {
            return (String) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfInt extends PathFunction {
        public OfInt() {
            super(Reading.INT, SqlTypeName.INTEGER);
        }

        public @Nullable Integer call(@Nullable Object... arguments) {
            return (Integer) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfLong extends PathFunction {
        public OfLong() {
            super(Reading.LONG, SqlTypeName.BIGINT);
        }

        public @Nullable Long call(@Nullable Object... arguments) {
            return (Long) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfDouble extends PathFunction {
        public OfDouble() {
            super(Reading.DOUBLE, SqlTypeName.DOUBLE);
        }

        public @Nullable Double call(@Nullable Object... arguments) {
            return (Double) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfDecimal extends PathFunction {
        public OfDecimal() {
            super(Reading.DECIMAL, SqlTypeName.DECIMAL);
        }

        public @Nullable BigDecimal call(@Nullable Object... arguments) {
            return (BigDecimal) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfBoolean extends PathFunction {
        public OfBoolean() {
            super(Reading.BOOLEAN, SqlTypeName.BOOLEAN);
        }

        public @Nullable Boolean call(@Nullable Object... arguments) {
            return (Boolean) apply(arguments);
        }
    }

    @ScalarFunction
    public static final class OfTimestamp extends PathFunction {
        public OfTimestamp() {
            super(Reading.TIMESTAMP, SqlTypeName.TIMESTAMP);
        }

        public @Nullable Timestamp call(@Nullable Object... arguments) {
            Long millis = (Long) apply(arguments);
            return millis == null ? null : new Timestamp(millis);
        }
    }

    @ScalarFunction
    public static final class OfTest extends PathFunction {
        public OfTest() {
            super(null, SqlTypeName.INTEGER);
        }

        public @Nullable Integer call(@Nullable Object... arguments) {
            return (Integer) apply(arguments);
        }
    }
}
