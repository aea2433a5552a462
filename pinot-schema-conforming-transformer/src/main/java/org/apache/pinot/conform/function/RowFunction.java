package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.PathValue;
import java.util.Objects;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.pinot.common.function.FunctionInfo;
import org.apache.pinot.common.function.PinotScalarFunction;
import org.apache.pinot.common.function.sql.PinotSqlFunction;
import org.jspecify.annotations.Nullable;

/**
 * A function as the multi-stage engine plans it, and as either engine runs it on single rows or groups. Where Pinot
 * reads a segment, a {@link BlockFunction} does the work. Each subclass has a method {@code call}, and is public for
 * Pinot alone.
 */
abstract class RowFunction implements PinotScalarFunction {
    static {
        QueryEngine.addOurFunctions();
    }

    private static final int DECIMAL_DIGITS = 2000;

    private final String _name;
    private final SqlReturnTypeInference _type;

    RowFunction(String name, SqlTypeName type) {
        // Calcite's default DECIMAL has no fraction.
        this(
                name,
                call -> type == SqlTypeName.DECIMAL
                        ? call.getTypeFactory().createSqlType(type, DECIMAL_DIGITS, DECIMAL_DIGITS / 2)
                        : call.getTypeFactory().createSqlType(type));
    }

    RowFunction(String name, SqlReturnTypeInference type) {
        _name = name;
        _type = type;
    }

    @Override
    public final String getName() {
        return _name;
    }

    @Override
    public final PinotSqlFunction toPinotSqlFunction() {
        return new PinotSqlFunction(_name, _type.andThen(SqlTypeTransforms.FORCE_NULLABLE), OperandTypes.VARIADIC);
    }

    @Override
    public @Nullable FunctionInfo getFunctionInfo(int arguments) {
        return method("call", Object[].class);
    }

    final FunctionInfo method(String name, Class<?> parameter) {
        try {
            return new FunctionInfo(getClass().getMethod(name, parameter), getClass(), true);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    static @Nullable PathValue json(@Nullable Object argument) {
        return PathValue.parse(Objects.toString(argument, null));
    }
}
