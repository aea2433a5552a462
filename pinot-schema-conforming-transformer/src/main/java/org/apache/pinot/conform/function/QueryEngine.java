package org.apache.pinot.conform.function;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.core.operator.transform.function.TransformFunctionFactory;

/** Pinot finds scalar functions itself at start-up, but block-wise ones only by a server setting. We add ours here. */
final class QueryEngine {
    private static final String FACTORY =
            "/org/apache/pinot/core/operator/transform/function/TransformFunctionFactory.class";

    static {
        // A program that only builds segments may lack the query engine.
        if (QueryEngine.class.getResource(FACTORY) != null) {
            Registration.run();
        }
    }

    private QueryEngine() {}

    /** Loading this class does the work, once. */
    static void addOurFunctions() {}

    /** Apart, so that nothing of the engine is loaded where there is none. */
    private static final class Registration {
        // Pinot's signature asks for the class of the interface itself.
        @SuppressWarnings("unchecked")
        static void run() {
            Set<Class<TransformFunction>> functions = new HashSet<>();
            Stream.concat(
                            Stream.of(PairTransformFunction.class),
                            Stream.of(PathTransformFunction.class.getDeclaredClasses()))
                    .filter(TransformFunction.class::isAssignableFrom)
                    .forEach(type -> functions.add((Class<TransformFunction>) type));
            TransformFunctionFactory.init(functions);
        }
    }
}
