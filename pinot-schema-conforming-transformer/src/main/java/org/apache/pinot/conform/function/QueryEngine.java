package org.apache.pinot.conform.function;

import io.pinotconform.compat.BlockFunctions;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pinot loads our scalar functions when it starts, and each has this class add the block-wise ones. */
final class QueryEngine {
    static {
        BlockFunctions.add(() -> Stream.concat(
                        Stream.of(PairTransformFunction.class, StoredTransformFunction.class),
                        Stream.of(ValueFunction.class, ReadFunction.class, RowTestFunction.class, ElementFunction.class)
                                .flatMap(family -> Stream.of(family.getDeclaredClasses())))
                .collect(Collectors.toList()));
    }

    private QueryEngine() {}

    /** Loading this class does the work, once. */
    static void addOurFunctions() {}
}
