package org.apache.pinot.conform.function;

import com.google.common.collect.Lists;
import io.pinotconform.compat.BlockFunctions;

/** Pinot loads our scalar functions when it starts, and each has this class add the block-wise ones. */
final class QueryEngine {
    static {
        BlockFunctions.add(
                () -> Lists.asList(PairTransformFunction.class, PathTransformFunction.class.getDeclaredClasses()));
    }

    private QueryEngine() {}

    /** Loading this class does the work, once. */
    static void addOurFunctions() {}
}
