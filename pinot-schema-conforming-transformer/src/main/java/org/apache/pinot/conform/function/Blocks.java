package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.query.scan.PathValues;
import java.lang.reflect.Array;
import java.util.function.Function;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Reads a function's results in a type that is known only at run time. */
final class Blocks {
    private Blocks() {}

    /** An array by row, of values of the stored type or of arrays of them. */
    static Object read(TransformFunction function, ValueBlock block, DataType type, boolean isSingle) {
        switch (type.getStoredType()) {
            case INT:
                return isSingle ? function.transformToIntValuesSV(block) : function.transformToIntValuesMV(block);
            case LONG:
                return isSingle ? function.transformToLongValuesSV(block) : function.transformToLongValuesMV(block);
            case FLOAT:
                return isSingle ? function.transformToFloatValuesSV(block) : function.transformToFloatValuesMV(block);
            case DOUBLE:
                return isSingle ? function.transformToDoubleValuesSV(block) : function.transformToDoubleValuesMV(block);
            case BIG_DECIMAL:
                return function.transformToBigDecimalValuesSV(block);
            case BYTES:
                return isSingle ? function.transformToBytesValuesSV(block) : function.transformToBytesValuesMV(block);
            default:
                return isSingle ? function.transformToStringValuesSV(block) : function.transformToStringValuesMV(block);
        }
    }

    /** A function's results as the values of a path. */
    static PathValues values(TransformFunction function, ValueBlock block) {
        DataType type = function.getResultMetadata().getDataType();
        if (type == DataType.UNKNOWN) {
            return PathValues.of(block.getNumDocs(), row -> null);
        }
        boolean isSingle = function.getResultMetadata().isSingleValue();
        Object values = read(function, block, type, isSingle);
        RoaringBitmap nulls = function.getNullBitmap(block);
        Function<Object, @Nullable PathValue> single = value -> type == DataType.TIMESTAMP
                ? PathValue.ofTime((Long) value)
                : PathValue.ofSql(type == DataType.BOOLEAN ? (Object) value.equals(1) : value);
        return PathValues.of(block.getNumDocs(), row -> {
            if (nulls != null && nulls.contains(row)) {
                return null;
            }
            return isSingle ? single.apply(Array.get(values, row)) : PathValue.ofEach(Array.get(values, row), single);
        });
    }
}
