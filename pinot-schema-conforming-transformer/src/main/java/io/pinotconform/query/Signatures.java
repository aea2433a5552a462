package io.pinotconform.query;

import com.google.common.collect.Sets;
import io.pinotconform.engine.internal.path.PathType;
import java.lang.reflect.Method;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.EnumUtils;
import org.apache.pinot.common.function.FunctionInfo;
import org.apache.pinot.common.function.FunctionRegistry;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** The types that Pinot's functions take and give, as far as they decide how a path is read. */
final class Signatures {
    static final String GAPFILL = "gapfill";

    static final Set<String> ARITHMETIC =
            Set.of("plus", "add", "minus", "sub", "times", "mult", "minusprefix", "plusprefix");

    /** Functions of numbers whose signatures Pinot does not publish, or publishes for several types. */
    private static final Set<String> NUMERIC = Sets.union(
            ARITHMETIC,
            Set.of(
                    "divide",
                    "div",
                    "mod",
                    "abs",
                    "negate",
                    "ceil",
                    "ceiling",
                    "floor",
                    "exp",
                    "ln",
                    "log",
                    "log2",
                    "log10",
                    "sqrt",
                    "sign",
                    "pow",
                    "power",
                    "rounddecimal",
                    "truncate",
                    "sum",
                    "sum0",
                    "avg",
                    "distinctsum",
                    "distinctavg",
                    "min",
                    "max",
                    "minmaxrange",
                    "mode",
                    "histogram",
                    "stddevpop",
                    "stddevsamp",
                    "varpop",
                    "varsamp",
                    "covarpop",
                    "covarsamp",
                    "skewness",
                    "kurtosis",
                    "fourthmoment"));

    private static final Set<String> WHOLE = Set.of("sumlong", "minlong", "maxlong", "sumint");
    private static final Set<String> LOGICAL = Set.of("booland", "boolor");

    /** They need a stored column, for its index or because they know where its misfits are. */
    static final Set<String> NEED_COLUMNS = Set.of(
            "textmatch",
            "textcontains",
            "jsonmatch",
            "vectorsimilarity",
            "jsonextractindex",
            "clpdecode",
            "clpencodedvarsmatch",
            "item",
            "mapvalue");

    /** They give a time, though the single-stage engine has it as a LONG. */
    private static final Set<String> TIMES =
            Set.of("now", "ago", "fromdatetime", "datetrunc", "timestampadd", "dateadd", "currenttimestamp");

    /** Their second argument is a query. */
    static final Set<String> SUBQUERIES = Set.of("insubquery", "inpartitionedsubquery");

    /** They give a boolean, which users compare with 1. */
    private static final Set<String> TESTS =
            Sets.union(SUBQUERIES, Set.of("inidset", "stcontains", "stwithin", "stequals"));

    /** Where a function takes a time, if not first. */
    private static final Map<String, Set<Integer>> TIME_POSITIONS = Map.of(
            "extract",
            Set.of(1),
            "timestampadd",
            Set.of(2),
            "dateadd",
            Set.of(2),
            "timestampdiff",
            Set.of(1, 2),
            "datediff",
            Set.of(1, 2));

    /** Where an aggregate or a JSON function names the type of its result. */
    private static final Map<String, Integer> TYPE_POSITIONS = Map.of(
            "cast",
            1,
            "firstwithtime",
            2,
            "lastwithtime",
            2,
            "arrayagg",
            1,
            "jsonextractscalar",
            2,
            "jsonextractindex",
            2);

    private static final Map<String, DataType> TYPE_NAMES = Map.of(
            "INTEGER",
            DataType.INT,
            "BIGINT",
            DataType.LONG,
            "REAL",
            DataType.FLOAT,
            "DECIMAL",
            DataType.BIG_DECIMAL,
            "BIGDECIMAL",
            DataType.BIG_DECIMAL,
            "BOOL",
            DataType.BOOLEAN,
            "VARCHAR",
            DataType.STRING,
            "CHAR",
            DataType.STRING,
            "VARBINARY",
            DataType.BYTES,
            "DATE",
            DataType.TIMESTAMP);

    private static final String MILLISECONDS = TimeUnit.MILLISECONDS.name();

    private Signatures() {}

    /** As which type a path is read at this position. Null if that is not known. */
    static @Nullable PathType argument(SqlNode call, int position) {
        String function = Sql.function(call);
        if (TIME_POSITIONS.containsKey(function)) {
            return TIME_POSITIONS.get(function).contains(position) ? PathType.TIME : PathType.LONG;
        }
        if (function.equals("datetrunc")) {
            return position != 1
                    ? PathType.TEXT
                    : Sql.word(call, 2).isEmpty() || Sql.word(call, 2).equals(MILLISECONDS)
                            ? PathType.TIME
                            : PathType.LONG;
        }
        if (position == 0 && (function.startsWith("datetimeconvert") || function.equals("timeconvert"))) {
            return formatOf(Sql.word(call, 1));
        }
        if (TYPE_POSITIONS.containsKey(function) && !function.startsWith("json")) {
            DataType type = position == 0 ? typeNamed(Sql.word(call, TYPE_POSITIONS.get(function))) : null;
            return position == 1 && function.endsWith("withtime")
                    ? PathType.TIME
                    : type == null || type == DataType.JSON || type == DataType.BYTES ? null : viewOf(type);
        }
        if (NUMERIC.contains(function) || function.startsWith("percentile")) {
            return Sql.children(call).stream().anyMatch(SqlIntervalQualifier.class::isInstance)
                    ? PathType.TIME
                    : PathType.DOUBLE;
        }
        if (WHOLE.contains(function) || LOGICAL.contains(function) || function.equals("sumprecision")) {
            return WHOLE.contains(function)
                    ? PathType.LONG
                    : LOGICAL.contains(function) ? PathType.BOOLEAN : PathType.DECIMAL;
        }
        Method method = scalar(call);
        if (method == null || method.isVarArgs() || position >= method.getParameterCount()) {
            return function.endsWith("string")
                            || function.equals("listagg")
                            || function.equals("concat")
                            || function.equals("trim")
                    ? PathType.TEXT
                    : null;
        }
        DataType type = typeOf(method.getParameterTypes()[position]);
        boolean takesMillis = position == 0
                && type == DataType.LONG
                && method.getDeclaringClass().getSimpleName().equals("DateTimeFunctions")
                && !function.startsWith("fromepoch")
                && !function.equals("round");
        return takesMillis ? PathType.TIME : type == null ? null : viewOf(type);
    }

    /** Whether the function takes a whole array at this position. */
    static boolean takesArray(SqlNode call, int position) {
        String function = Sql.function(call);
        Method method = scalar(call);
        return (position == 0
                        && (function.startsWith("array")
                                || function.equals("valuein")
                                || function.equals("cardinality"))
                        && !function.equals("arrayagg")
                        && !function.equals("arrayvalueconstructor"))
                || (method != null
                        && !method.isVarArgs()
                        && position < method.getParameterCount()
                        && method.getParameterTypes()[position].isArray()
                        && method.getParameterTypes()[position] != byte[].class);
    }

    private static PathType formatOf(String format) {
        if (format.contains("SIMPLE_DATE_FORMAT")) {
            return PathType.TEXT;
        }
        boolean isMillis = format.contains("TIMESTAMP")
                || Set.of(MILLISECONDS, "1:MILLISECONDS:EPOCH", "EPOCH", "EPOCH|MILLISECONDS", "EPOCH|MILLISECONDS|1")
                        .contains(format);
        return isMillis ? PathType.TIME : PathType.LONG;
    }

    /** The type of what a call gives, where a TIMESTAMP is any time. Null if that is not known. */
    static @Nullable DataType result(SqlNode call) {
        String function = Sql.function(call);
        if (TYPE_POSITIONS.containsKey(function)) {
            return function.equals("arrayagg") ? null : typeNamed(Sql.word(call, TYPE_POSITIONS.get(function)));
        }
        if (TIMES.contains(function) || TESTS.contains(function)) {
            return TIMES.contains(function) ? DataType.TIMESTAMP : DataType.BOOLEAN;
        }
        if (function.equals("datetimeconvert")) {
            return Sql.word(call, 2).contains("SIMPLE_DATE_FORMAT") ? DataType.STRING : DataType.LONG;
        }
        if (NUMERIC.contains(function) || (function.startsWith("percentile") && !function.contains("raw"))) {
            return DataType.DOUBLE;
        }
        if (WHOLE.contains(function)
                || function.equals("extract")
                || function.equals("timeconvert")
                || function.equals("count")
                || (function.startsWith("distinctcount") && !function.contains("raw"))) {
            return DataType.LONG;
        }
        Method method = scalar(call);
        return method != null
                ? typeOf(method.getReturnType())
                : function.equals("trim") || ((SqlCall) call).getOperator().equals(SqlStdOperatorTable.CONCAT)
                        ? DataType.STRING
                        : null;
    }

    private static @Nullable Method scalar(SqlNode call) {
        FunctionInfo function = FunctionRegistry.lookupFunctionInfo(
                Sql.function(call), Sql.children(call).size());
        return function == null ? null : function.getMethod();
    }

    private static @Nullable DataType typeOf(Class<?> type) {
        return typeNamed(ClassUtils.primitiveToWrapper(type).getSimpleName().toUpperCase(Locale.ROOT));
    }

    private static @Nullable DataType typeNamed(String name) {
        DataType type = TYPE_NAMES.containsKey(name) ? TYPE_NAMES.get(name) : EnumUtils.getEnum(DataType.class, name);
        return type == DataType.MAP || type == DataType.LIST ? null : type;
    }

    /** As which type a path is read to give a value of this one. */
    static PathType viewOf(DataType type) {
        switch (type) {
            case INT:
                return PathType.INT;
            case LONG:
                return PathType.LONG;
            case FLOAT:
            case DOUBLE:
                return PathType.DOUBLE;
            case BIG_DECIMAL:
                return PathType.DECIMAL;
            case BOOLEAN:
                return PathType.BOOLEAN;
            case TIMESTAMP:
                return PathType.TIME;
            default:
                return PathType.TEXT;
        }
    }
}
