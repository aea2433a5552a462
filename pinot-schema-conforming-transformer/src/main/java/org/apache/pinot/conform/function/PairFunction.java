package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.restore.Pairs;
import java.io.IOException;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeTransforms;
import org.apache.pinot.common.function.FunctionInfo;
import org.apache.pinot.common.function.PinotScalarFunction;
import org.apache.pinot.common.function.sql.PinotSqlFunction;
import org.apache.pinot.common.utils.DataSchema.ColumnDataType;
import org.apache.pinot.spi.annotations.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** {@code conformPair(path, type, column)}: a path and its value, for a column of any type. */
@ScalarFunction
public final class PairFunction implements PinotScalarFunction {
    static final String NAME = "conformPair";

    private static final int ARGUMENTS = 3;

    static {
        QueryEngine.addOurFunctions();
    }

    public static String conformPair(String path, String type, String value) throws IOException {
        return Pairs.pair(path, type, value);
    }

    public static String conformPair(String path, String type, String[] values) {
        return Pairs.pair(path, type, values);
    }

    /** The text of a TIMESTAMP would depend on the time zone. */
    public static String conformPair(String path, String type, long millis) throws IOException {
        return Pairs.pair(path, type, Long.toString(millis));
    }

    @Override
    public String getName() {
        return NAME;
    }

    /**
     * The multi-stage planner takes a column for never null unless the schema has column-based null handling. A result
     * that is always nullable keeps it from removing the {@code COALESCE} around the call.
     */
    @Override
    public PinotSqlFunction toPinotSqlFunction() {
        return new PinotSqlFunction(
                getName(),
                ReturnTypes.explicit(SqlTypeName.VARCHAR).andThen(SqlTypeTransforms.FORCE_NULLABLE),
                OperandTypes.family(SqlTypeFamily.CHARACTER, SqlTypeFamily.CHARACTER, SqlTypeFamily.ANY));
    }

    @Override
    public @Nullable FunctionInfo getFunctionInfo(ColumnDataType[] types) {
        if (types.length != ARGUMENTS) {
            return null;
        }
        ColumnDataType column = types[ARGUMENTS - 1];
        if (column == ColumnDataType.TIMESTAMP) {
            return taking(long.class);
        }
        return taking(column.isArray() ? String[].class : String.class);
    }

    @Override
    public @Nullable FunctionInfo getFunctionInfo(int arguments) {
        return arguments == ARGUMENTS ? taking(String.class) : null;
    }

    private FunctionInfo taking(Class<?> value) {
        try {
            return new FunctionInfo(
                    PairFunction.class.getMethod(getName(), String.class, String.class, value),
                    PairFunction.class,
                    false);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }
}
