package io.pinotconform.query.scan;

import org.apache.pinot.core.operator.transform.function.TransformFunction;

/** A function that passes a column on to a later stage. What reads the segment itself looks through it. */
public interface ColumnWrapper {
    TransformFunction column();

    static TransformFunction unwrap(TransformFunction function) {
        return function instanceof ColumnWrapper ? ((ColumnWrapper) function).column() : function;
    }
}
