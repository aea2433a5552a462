package io.pinotconform.compat;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.core.operator.transform.function.TransformFunctionFactory;

/**
 * Adds block-wise functions to Pinot's query engine, which otherwise takes them only from a server setting. It relies
 * on Pinot's factory keeping the functions that it has when it is given more.
 */
public final class BlockFunctions {
    private static final String FACTORY =
            "/org/apache/pinot/core/operator/transform/function/TransformFunctionFactory.class";

    private BlockFunctions() {}

    /** Does nothing in a program that lacks the query engine, and then does not ask for the classes. */
    public static void add(Supplier<List<Class<?>>> functions) {
        if (BlockFunctions.class.getResource(FACTORY) != null) {
            Registration.run(functions.get());
        }
    }

    /** Apart, so that nothing of the engine is loaded where there is none. */
    private static final class Registration {
        // Pinot's signature asks for the class of the interface itself.
        @SuppressWarnings("unchecked")
        static void run(List<Class<?>> functions) {
            TransformFunctionFactory.init(functions.stream()
                    .filter(TransformFunction.class::isAssignableFrom)
                    .map(type -> (Class<TransformFunction>) type)
                    .collect(Collectors.toSet()));
            if (functions.stream().anyMatch(KnownRows.class::isAssignableFrom)) {
                FilterShortcuts.install();
            }
        }
    }
}
