package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.query.scan.SegmentPath;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.operator.transform.TransformResultMetadata;
import org.apache.pinot.core.operator.transform.function.BaseTransformFunction;
import org.apache.pinot.core.operator.transform.function.LiteralTransformFunction;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RoaringBitmapWriter;

/**
 * A function where Pinot reads a segment. Pinot asks for a block's values and for its nulls apart, and both come from
 * one pass. Its subclasses are public for Pinot alone.
 */
abstract class BlockFunction extends BaseTransformFunction {
    private final String _name;
    private TransformResultMetadata _metadata;
    private @Nullable ValueBlock _block;
    private @Nullable Object[] _results = {};

    BlockFunction(String name, DataType type) {
        _name = name;
        _metadata = new TransformResultMetadata(type, true, false);
    }

    /** For each row a value of the stored type, an array of them, or null. */
    abstract @Nullable Object[] compute(ValueBlock block);

    /** A path whose column has this function's results, so that nothing need be computed. */
    @Nullable
    SegmentPath passedOn() {
        return null;
    }

    final void setMetadata(TransformResultMetadata metadata) {
        _metadata = metadata;
    }

    final String literal(int position) {
        TransformFunction argument = position < _arguments.size() ? _arguments.get(position) : null;
        if (!(argument instanceof LiteralTransformFunction)) {
            throw Functions.needsLiteral(_name, position);
        }
        return ((LiteralTransformFunction) argument).getStringLiteral();
    }

    @Override
    public final String getName() {
        return _name;
    }

    @Override
    public final TransformResultMetadata getResultMetadata() {
        return _metadata;
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object[] results(ValueBlock block) {
        if (block != _block) {
            _results = compute(block);
            _block = block;
        }
        return _results;
    }

    @Nullable
    TransformFunction column() {
        SegmentPath path = passedOn();
        return path == null ? null : path.wholeColumn();
    }

    @Override
    public @Nullable RoaringBitmap getNullBitmap(ValueBlock block) {
        RoaringBitmapWriter<RoaringBitmap> nulls = RoaringBitmapWriter.writer().get();
        if (column() != null) {
            SegmentPath.forEachIn(block, Objects.requireNonNull(passedOn()).missing(), nulls::add);
        } else {
            @Nullable Object[] results = results(block);
            for (int row = 0; row < results.length; row++) {
                if (results[row] == null) {
                    nulls.add(row);
                }
            }
        }
        RoaringBitmap rows = nulls.get();
        return rows.isEmpty() ? null : rows;
    }

    private boolean isStoredAs(DataType type) {
        return _metadata.getDataType().getStoredType() == type;
    }

    @Override
    public int[] transformToIntValuesSV(ValueBlock block) {
        TransformFunction column = column();
        if (!isStoredAs(DataType.INT) || column != null) {
            return column != null && isStoredAs(DataType.INT)
                    ? column.transformToIntValuesSV(block)
                    : super.transformToIntValuesSV(block);
        }
        @Nullable Object[] results = results(block);
        initIntValuesSV(results.length);
        for (int row = 0; row < results.length; row++) {
            _intValuesSV[row] = results[row] == null ? 0 : (Integer) results[row];
        }
        return _intValuesSV;
    }

    @Override
    public long[] transformToLongValuesSV(ValueBlock block) {
        TransformFunction column = column();
        if (!isStoredAs(DataType.LONG) || column != null) {
            return column != null && isStoredAs(DataType.LONG)
                    ? column.transformToLongValuesSV(block)
                    : super.transformToLongValuesSV(block);
        }
        @Nullable Object[] results = results(block);
        initLongValuesSV(results.length);
        for (int row = 0; row < results.length; row++) {
            _longValuesSV[row] = results[row] == null ? 0 : (Long) results[row];
        }
        return _longValuesSV;
    }

    @Override
    public float[] transformToFloatValuesSV(ValueBlock block) {
        TransformFunction column = column();
        if (!isStoredAs(DataType.FLOAT) || column != null) {
            return column != null && isStoredAs(DataType.FLOAT)
                    ? column.transformToFloatValuesSV(block)
                    : super.transformToFloatValuesSV(block);
        }
        @Nullable Object[] results = results(block);
        initFloatValuesSV(results.length);
        for (int row = 0; row < results.length; row++) {
            _floatValuesSV[row] = results[row] == null ? 0 : (Float) results[row];
        }
        return _floatValuesSV;
    }

    @Override
    public double[] transformToDoubleValuesSV(ValueBlock block) {
        TransformFunction column = column();
        if (!isStoredAs(DataType.DOUBLE) || column != null) {
            return column != null && isStoredAs(DataType.DOUBLE)
                    ? column.transformToDoubleValuesSV(block)
                    : super.transformToDoubleValuesSV(block);
        }
        @Nullable Object[] results = results(block);
        initDoubleValuesSV(results.length);
        for (int row = 0; row < results.length; row++) {
            _doubleValuesSV[row] = results[row] == null ? 0 : (Double) results[row];
        }
        return _doubleValuesSV;
    }

    @Override
    public BigDecimal[] transformToBigDecimalValuesSV(ValueBlock block) {
        TransformFunction column = column();
        if (!isStoredAs(DataType.BIG_DECIMAL) || column != null) {
            return column != null && isStoredAs(DataType.BIG_DECIMAL)
                    ? column.transformToBigDecimalValuesSV(block)
                    : super.transformToBigDecimalValuesSV(block);
        }
        @Nullable Object[] results = results(block);
        initBigDecimalValuesSV(results.length);
        for (int row = 0; row < results.length; row++) {
            _bigDecimalValuesSV[row] = results[row] == null ? BigDecimal.ZERO : (BigDecimal) results[row];
        }
        return _bigDecimalValuesSV;
    }

    @Override
    public String[] transformToStringValuesSV(ValueBlock block) {
        TransformFunction column = column();
        if (!isStoredAs(DataType.STRING) || column != null) {
            return column != null && isStoredAs(DataType.STRING)
                    ? column.transformToStringValuesSV(block)
                    : super.transformToStringValuesSV(block);
        }
        @Nullable Object[] results = results(block);
        initStringValuesSV(results.length);
        for (int row = 0; row < results.length; row++) {
            _stringValuesSV[row] =
                    results[row] == null ? FieldSpec.DEFAULT_DIMENSION_NULL_VALUE_OF_STRING : (String) results[row];
        }
        return _stringValuesSV;
    }

    @Override
    public byte[][] transformToBytesValuesSV(ValueBlock block) {
        TransformFunction column = column();
        if (!isStoredAs(DataType.BYTES) || column != null) {
            return column != null && isStoredAs(DataType.BYTES)
                    ? column.transformToBytesValuesSV(block)
                    : super.transformToBytesValuesSV(block);
        }
        @Nullable Object[] results = results(block);
        initBytesValuesSV(results.length);
        for (int row = 0; row < results.length; row++) {
            _bytesValuesSV[row] = results[row] == null ? ArrayUtils.EMPTY_BYTE_ARRAY : (byte[]) results[row];
        }
        return _bytesValuesSV;
    }

    @Override
    public int[][] transformToIntValuesMV(ValueBlock block) {
        return isStoredAs(DataType.INT)
                ? arrays(block, int[][].class, column -> column.transformToIntValuesMV(block))
                : super.transformToIntValuesMV(block);
    }

    @Override
    public long[][] transformToLongValuesMV(ValueBlock block) {
        return isStoredAs(DataType.LONG)
                ? arrays(block, long[][].class, column -> column.transformToLongValuesMV(block))
                : super.transformToLongValuesMV(block);
    }

    @Override
    public float[][] transformToFloatValuesMV(ValueBlock block) {
        return isStoredAs(DataType.FLOAT)
                ? arrays(block, float[][].class, column -> column.transformToFloatValuesMV(block))
                : super.transformToFloatValuesMV(block);
    }

    @Override
    public double[][] transformToDoubleValuesMV(ValueBlock block) {
        return isStoredAs(DataType.DOUBLE)
                ? arrays(block, double[][].class, column -> column.transformToDoubleValuesMV(block))
                : super.transformToDoubleValuesMV(block);
    }

    @Override
    public String[][] transformToStringValuesMV(ValueBlock block) {
        return isStoredAs(DataType.STRING)
                ? arrays(block, String[][].class, column -> column.transformToStringValuesMV(block))
                : super.transformToStringValuesMV(block);
    }

    @Override
    public byte[][][] transformToBytesValuesMV(ValueBlock block) {
        return isStoredAs(DataType.BYTES)
                ? arrays(block, byte[][][].class, column -> column.transformToBytesValuesMV(block))
                : super.transformToBytesValuesMV(block);
    }

    private <T> T arrays(ValueBlock block, Class<T> type, Function<TransformFunction, T> getter) {
        TransformFunction column = column();
        if (column != null) {
            return getter.apply(column);
        }
        @Nullable Object[] results = results(block);
        Object[] rows = (Object[]) Array.newInstance(type.getComponentType(), results.length);
        Arrays.setAll(
                rows,
                row -> Functions.typedArray(
                        (Object[]) results[row], type.getComponentType().getComponentType()));
        return type.cast(rows);
    }
}
