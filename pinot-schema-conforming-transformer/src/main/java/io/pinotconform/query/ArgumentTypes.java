package io.pinotconform.query;

import static io.pinotconform.query.Trees.call;
import static io.pinotconform.query.Trees.operands;
import static io.pinotconform.query.Trees.operator;

import io.pinotconform.engine.internal.path.Reading;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.apache.pinot.common.function.FunctionInfo;
import org.apache.pinot.common.function.FunctionRegistry;
import org.apache.pinot.common.request.Expression;
import org.jspecify.annotations.Nullable;

/** Says as which type a path is read, from the function that takes it. */
final class ArgumentTypes {
    /** Functions of numbers whose signatures Pinot does not publish, or publishes for several types. */
    private static final Pattern NUMERIC = Pattern.compile(
            "plus|minus|times|divide|add|sub|mult|div|mod|abs|negate|ceil(ing)?|floor|exp|ln|log(2|10)?|sqrt|sign"
                    + "|pow(er)?|round(decimal)?|truncate|(distinct)?(sum|avg)|sum0|min|max|minmaxrange|percentile.*"
                    + "|histogram|(stddev|var|covar)(pop|samp)|skewness|kurtosis|fourthmoment");

    private static final Pattern WHOLE = Pattern.compile("(sum|min|max)long|sumint|timeconvert");
    private static final Pattern LOGICAL = Pattern.compile("bool(and|or)|is(not)?(true|false)");

    private ArgumentTypes() {}

    static Reading of(Expression call, int position) {
        String function = operator(call);
        List<Expression> operands = operands(call);
        if (function.equals("cast")) {
            return ofCast(String.valueOf(Trees.literal(operands.get(1))));
        }
        if (NUMERIC.matcher(function).matches()) {
            return Reading.DOUBLE;
        }
        if (function.startsWith("datetimeconvert") && operands.size() > 1) {
            String format = String.valueOf(Trees.literal(operands.get(1)));
            return format.contains("EPOCH")
                    ? Reading.LONG
                    : format.contains("TIMESTAMP") ? Reading.TIMESTAMP : Reading.STRING;
        }
        if (function.equals("datetrunc") || function.equals("extract")) {
            return Reading.TIMESTAMP;
        }
        if (function.equals("sumprecision")) {
            return Reading.DECIMAL;
        }
        if (WHOLE.matcher(function).matches()) {
            return Reading.LONG;
        }
        if (LOGICAL.matcher(function).matches()) {
            return Reading.BOOLEAN;
        }
        Method method = scalarFunction(call);
        return method == null || method.isVarArgs() ? Reading.STRING : ofClass(method.getParameterTypes()[position]);
    }

    /** The type of what a call gives, as far as it decides how a path beside it is read. Null if that is not known. */
    static @Nullable Reading resultOf(Expression call) {
        String function = operator(call);
        if (function.equals("cast")) {
            return of(call, 0);
        }
        if (NUMERIC.matcher(function).matches() || function.contains("count")) {
            return Reading.DOUBLE;
        }
        Method method = scalarFunction(call);
        return method == null ? null : ofClass(method.getReturnType());
    }

    private static @Nullable Method scalarFunction(Expression call) {
        FunctionInfo function = FunctionRegistry.lookupFunctionInfo(
                FunctionRegistry.canonicalize(operator(call)), operands(call).size());
        return function == null ? null : function.getMethod();
    }

    static Reading ofCast(String type) {
        switch (type.toUpperCase(Locale.ROOT)) {
            case "INT":
            case "INTEGER":
                return Reading.INT;
            case "LONG":
            case "BIGINT":
                return Reading.LONG;
            case "FLOAT":
            case "DOUBLE":
                return Reading.DOUBLE;
            case "DECIMAL":
            case "BIGDECIMAL":
            case "BIG_DECIMAL":
                return Reading.DECIMAL;
            case "BOOL":
            case "BOOLEAN":
                return Reading.BOOLEAN;
            case "TIMESTAMP":
                return Reading.TIMESTAMP;
            default:
                return Reading.STRING;
        }
    }

    static Reading ofClass(Class<?> type) {
        return ofCast(ClassUtils.primitiveToWrapper(type).getSimpleName());
    }
}
