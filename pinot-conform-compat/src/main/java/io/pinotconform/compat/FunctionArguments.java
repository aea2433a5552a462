package io.pinotconform.compat;

import com.google.common.base.Suppliers;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pinot.spi.data.FieldSpec;

/**
 * Asks Pinot which fields an ingestion function reads. It does so by reflection, because Pinot 1.6 moves both the
 * factory of evaluators and the type that it returns.
 */
public final class FunctionArguments {
    private static final String FACTORY = "org.apache.pinot.common.evaluator.FunctionEvaluatorFactory";
    private static final String FACTORY_UP_TO_1_5 = "org.apache.pinot.segment.local.function.FunctionEvaluatorFactory";

    private static final Supplier<Class<?>> FACTORY_CLASS = Suppliers.memoize(FunctionArguments::factory);

    private FunctionArguments() {}

    public static List<String> of(String expression) {
        return of(String.class, expression);
    }

    /** Empty if no function fills the column. */
    public static List<String> of(FieldSpec column) {
        return of(FieldSpec.class, column);
    }

    private static <T> List<String> of(Class<T> type, T function) {
        try {
            Method create = FACTORY_CLASS.get().getMethod("getExpressionEvaluator", type);
            Object evaluator = create.invoke(null, function);
            if (evaluator == null) {
                return List.of();
            }
            @SuppressWarnings("unchecked")
            List<String> arguments = (List<String>)
                    create.getReturnType().getMethod("getArguments").invoke(evaluator);
            return arguments;
        } catch (InvocationTargetException e) {
            // Pinot's own message says what is wrong with the function.
            return ExceptionUtils.rethrow(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw unsupported(e);
        }
    }

    private static Class<?> factory() {
        try {
            return Class.forName(
                    FunctionArguments.class.getClassLoader().getResource(FACTORY.replace('.', '/') + ".class") == null
                            ? FACTORY_UP_TO_1_5
                            : FACTORY);
        } catch (ClassNotFoundException e) {
            throw unsupported(e);
        }
    }

    private static IllegalStateException unsupported(Exception cause) {
        return new IllegalStateException(
                "Cannot find out which fields the table's functions read. The plugin does not support this"
                        + " version of Pinot.",
                cause);
    }
}
