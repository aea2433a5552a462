package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.Reading;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.pinot.core.operator.ColumnContext;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.operator.transform.TransformResultMetadata;
import org.apache.pinot.core.operator.transform.function.BaseTransformFunction;
import org.apache.pinot.core.operator.transform.function.LiteralTransformFunction;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The path functions where Pinot reads a segment. Pinot asks for a block's values and for its nulls apart, and both
 * come from one scan. These classes are public for Pinot alone.
 */
public abstract class PathTransformFunction extends BaseTransformFunction {
    private final @Nullable Reading _reading;
    private final TransformResultMetadata _metadata;
    private @Nullable PathCall _call;
    private @Nullable ValueBlock _block;
    private @Nullable Object[] _values = {};

    private PathTransformFunction(@Nullable Reading reading) {
        _reading = reading;
        _metadata = new TransformResultMetadata(reading == null ? DataType.INT : reading.type(), true, false);
    }

    @Override
    public String getName() {
        return PathCall.nameOf(_reading);
    }

    @Override
    public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns, boolean nullHandling) {
        super.init(arguments, columns, nullHandling);
        if (!nullHandling && _reading != null && _reading != Reading.STRING) {
            throw new IllegalArgumentException("Without null handling, a missing value at this path would count as 0."
                    + " Start the query with SET enableNullHandling = true; or set"
                    + " pinot.broker.query.enable.null.handling=true on the brokers.");
        }
        _call = new PathCall(
                _reading,
                arguments.size(),
                position -> arguments.get(position) instanceof LiteralTransformFunction
                        ? ((LiteralTransformFunction) arguments.get(position)).getStringLiteral()
                        : null);
    }

    @Override
    public TransformResultMetadata getResultMetadata() {
        return _metadata;
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object[] values(ValueBlock block) {
        if (block != _block) {
            PathCall call = Objects.requireNonNull(_call);
            String[][] json = new String[call.sources()][];
            RoaringBitmap[] nulls = new RoaringBitmap[json.length];
            for (int source = 0; source < json.length; source++) {
                TransformFunction column = _arguments.get(2 * source);
                json[source] = column.transformToStringValuesSV(block);
                nulls[source] = Objects.requireNonNullElseGet(column.getNullBitmap(block), RoaringBitmap::new);
            }
            _values = new Object[block.getNumDocs()];
            Arrays.setAll(_values, row -> call.apply(source -> nulls[source].contains(row) ? null : json[source][row]));
            _block = block;
        }
        return _values;
    }

    /** A value of the stored type, with a stand-in where it is null. */
    private <T> T value(ValueBlock block, int row, Class<T> type, T standIn) {
        Object value = values(block)[row];
        return value == null
                ? standIn
                : type.cast(value instanceof Boolean ? (Object) ((Boolean) value ? 1 : 0) : value);
    }

    private boolean isStoredAs(DataType type) {
        return _metadata.getDataType().getStoredType() == type;
    }

    @Override
    public @Nullable RoaringBitmap getNullBitmap(ValueBlock block) {
        @Nullable Object[] values = values(block);
        RoaringBitmap nulls = new RoaringBitmap();
        for (int row = 0; row < values.length; row++) {
            if (values[row] == null) {
                nulls.add(row);
            }
        }
        return nulls.isEmpty() ? null : nulls;
    }

    @Override
    public int[] transformToIntValuesSV(ValueBlock block) {
        if (!isStoredAs(DataType.INT)) {
            return super.transformToIntValuesSV(block);
        }
        return IntStream.range(0, block.getNumDocs())
                .map(row -> value(block, row, Integer.class, 0))
                .toArray();
    }

    @Override
    public long[] transformToLongValuesSV(ValueBlock block) {
        if (!isStoredAs(DataType.LONG)) {
            return super.transformToLongValuesSV(block);
        }
        return IntStream.range(0, block.getNumDocs())
                .mapToLong(row -> value(block, row, Long.class, 0L))
                .toArray();
    }

    @Override
    public double[] transformToDoubleValuesSV(ValueBlock block) {
        if (!isStoredAs(DataType.DOUBLE)) {
            return super.transformToDoubleValuesSV(block);
        }
        return IntStream.range(0, block.getNumDocs())
                .mapToDouble(row -> value(block, row, Double.class, 0.0))
                .toArray();
    }

    @Override
    public BigDecimal[] transformToBigDecimalValuesSV(ValueBlock block) {
        if (!isStoredAs(DataType.BIG_DECIMAL)) {
            return super.transformToBigDecimalValuesSV(block);
        }
        return IntStream.range(0, block.getNumDocs())
                .mapToObj(row -> value(block, row, BigDecimal.class, BigDecimal.ZERO))
                .toArray(BigDecimal[]::new);
    }

    @Override
    public String[] transformToStringValuesSV(ValueBlock block) {
        if (!isStoredAs(DataType.STRING)) {
            return super.transformToStringValuesSV(block);
        }
        return IntStream.range(0, block.getNumDocs())
                .mapToObj(row -> value(block, row, String.class, FieldSpec.DEFAULT_DIMENSION_NULL_VALUE_OF_STRING))
                .toArray(String[]::new);
    }

    public static final class OfString extends PathTransformFunction {
        public OfString() {
            super(Reading.STRING);
        }
    }

    public static final class OfInt extends PathTransformFunction {
        public OfInt() {
            super(Reading.INT);
        }
    }

    public static final class OfLong extends PathTransformFunction {
        public OfLong() {
            super(Reading.LONG);
        }
    }

    public static final class OfDouble extends PathTransformFunction {
        public OfDouble() {
            super(Reading.DOUBLE);
        }
    }

    public static final class OfDecimal extends PathTransformFunction {
        public OfDecimal() {
            super(Reading.DECIMAL);
        }
    }

    public static final class OfBoolean extends PathTransformFunction {
        public OfBoolean() {
            super(Reading.BOOLEAN);
        }
    }

    public static final class OfTimestamp extends PathTransformFunction {
        public OfTimestamp() {
            super(Reading.TIMESTAMP);
        }
    }

    public static final class OfTest extends PathTransformFunction {
        public OfTest() {
            super(null);
        }
    }
}
