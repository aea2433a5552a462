package org.apache.pinot.conform.function;

import com.google.common.collect.Iterables;
import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.query.scan.ElementBlock;
import io.pinotconform.query.scan.PathValues;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.core.operator.ColumnContext;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.operator.transform.TransformResultMetadata;
import org.apache.pinot.core.operator.transform.function.BaseTransformFunction;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * {@code f(expression, path...)}: the expression for each element of the paths' arrays, as a multi-value column. It is
 * single-value where a segment is known to have no array, and its single values can be read as long as no row has more.
 * The paths may be left out if the expression only reads one.
 */
public abstract class ElementFunction extends BaseTransformFunction {
    private static final Set<DataType> MULTI_VALUE_TYPES =
            Set.of(DataType.INT, DataType.LONG, DataType.FLOAT, DataType.DOUBLE, DataType.STRING);

    private final String _name;
    /** A key keeps its nulls, as {@link GroupKeys} says. Otherwise they are left out. */
    private final boolean _isKey;

    private final List<ValueFunction.OfPath> _arrays = new ArrayList<>();
    private TransformResultMetadata _metadata = UNKNOWN_METADATA;
    private @Nullable TransformFunction _column;

    private @Nullable ValueBlock _block;
    private @Nullable ElementBlock _elements;
    private @Nullable RoaringBitmap _nulls;

    private ElementFunction(String name, boolean isKey) {
        _name = name;
        _isKey = isKey;
    }

    @Override
    public String getName() {
        return _name;
    }

    @Override
    public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns) {
        super.init(arguments, columns);
        TransformResultMetadata result = expression().getResultMetadata();
        ReadFunction only =
                arguments.size() == 1 && expression() instanceof ReadFunction ? (ReadFunction) expression() : null;
        Stream<ValueFunction> sources = only != null
                ? Stream.of(only.source())
                : arguments.stream().skip(1).map(ValueFunction::of);
        sources.map(ValueFunction::origin)
                .filter(Objects::nonNull)
                .filter(path -> path.path().mayHaveArrays())
                .forEach(_arrays::add);
        if (!result.isSingleValue() || only instanceof ReadFunction.OfColumn) {
            _arrays.clear();
        }
        boolean isSingle = result.isSingleValue()
                && (_arrays.isEmpty()
                        || !MULTI_VALUE_TYPES.contains(result.getDataType().getStoredType()));
        _column = only == null || _isKey || !isSingle ? null : only.sameColumn();
        _metadata = new TransformResultMetadata(result.getDataType(), isSingle, getDictionary() != null);
    }

    private TransformFunction expression() {
        return _arguments.get(0);
    }

    @Override
    public TransformResultMetadata getResultMetadata() {
        return _metadata;
    }

    // Pinot's interface allows null, though its base class does not say so.
    @SuppressWarnings("NullAway")
    @Override
    public @Nullable Dictionary getDictionary() {
        return _column == null ? null : _column.getDictionary();
    }

    @Override
    public int[] transformToDictIdsSV(ValueBlock block) {
        return Objects.requireNonNull(_column).transformToDictIdsSV(block);
    }

    /** The block on which the expression runs. */
    @SuppressWarnings("ReferenceEquality")
    private ValueBlock open(ValueBlock block) {
        if (block != _block) {
            Map<String, PathValues> values = new LinkedHashMap<>();
            _arrays.forEach(path -> values.put(path.path().binding().path(), path.values(block)));
            _elements = values.isEmpty() ? null : ElementBlock.of(block, values);
            _nulls = expression().getNullBitmap(_elements == null ? block : _elements);
            _block = block;
        }
        return _elements == null ? block : _elements;
    }

    private int start(int row) {
        return _elements == null ? row : _elements.start(row);
    }

    private boolean keepsNulls() {
        return _isKey && GroupKeys.hasStandIn(_metadata.getDataType());
    }

    @Override
    public @Nullable RoaringBitmap getNullBitmap(ValueBlock block) {
        open(block);
        RoaringBitmap nulls = _nulls;
        if (nulls == null || keepsNulls() || _elements == null) {
            return keepsNulls() ? null : nulls;
        }
        return RoaringBitmap.bitmapOf(IntStream.range(0, block.getNumDocs())
                .filter(row -> nulls.contains(start(row), start(row + 1)))
                .toArray());
    }

    /** For each row its one result, or an array of those that are not null. */
    final PathValues values(ValueBlock block) {
        PathValues flat = Blocks.values(expression(), open(block));
        return _elements == null
                ? flat
                : PathValues.of(block.getNumDocs(), row -> {
                    List<PathValue> results = IntStream.range(start(row), start(row + 1))
                            .mapToObj(flat::get)
                            .filter(Objects::nonNull)
                            .collect(Collectors.toList());
                    return results.size() > 1 ? PathValue.ofArray(results) : Iterables.getFirst(results, null);
                });
    }

    private Object single(ValueBlock block, DataType type) {
        ValueBlock opened = open(block);
        if (opened.getNumDocs() > block.getNumDocs()) {
            throw Functions.notByElement();
        }
        Object values = Blocks.read(expression(), opened, type, true);
        return keepsNulls()
                ? GroupKeys.withStandIns(values, opened.getNumDocs(), _nulls, _nullHandlingEnabled)
                : values;
    }

    private Object[] multiple(ValueBlock block, DataType type) {
        ValueBlock opened = open(block);
        if (!expression().getResultMetadata().isSingleValue()) {
            return withoutDefaults((Object[]) Blocks.read(expression(), block, type, false));
        }
        Object values = Blocks.read(expression(), opened, type, true);
        RoaringBitmap nulls = keepsNulls() ? null : _nulls;
        Object flat = keepsNulls()
                ? GroupKeys.withStandIns(values, opened.getNumDocs(), _nulls, _nullHandlingEnabled)
                : values;
        Object[] rows = (Object[]) Array.newInstance(flat.getClass(), block.getNumDocs());
        for (int row = 0; row < rows.length; row++) {
            int from = start(row);
            int to = start(row + 1);
            rows[row] = Array.newInstance(
                    flat.getClass().getComponentType(),
                    to - from - (nulls == null ? 0 : (int) nulls.rangeCardinality(from, to)));
            int size = 0;
            for (int element = from; element < to; element++) {
                if (nulls == null || !nulls.contains(element)) {
                    System.arraycopy(flat, element, rows[row], size++, 1);
                }
            }
        }
        return rows;
    }

    /** A null row of a multi-value column holds the column's default. */
    private Object[] withoutDefaults(Object[] stored) {
        if (_nulls == null) {
            return stored;
        }
        Object[] rows = stored.clone();
        Object none = Array.newInstance(rows.getClass().getComponentType().getComponentType(), keepsNulls() ? 1 : 0);
        Object filler =
                keepsNulls() ? GroupKeys.withStandIns(none, 1, RoaringBitmap.bitmapOf(0), _nullHandlingEnabled) : none;
        _nulls.stream().forEach(row -> rows[row] = filler);
        return rows;
    }

    @Override
    public int[] transformToIntValuesSV(ValueBlock block) {
        return (int[]) single(block, DataType.INT);
    }

    @Override
    public long[] transformToLongValuesSV(ValueBlock block) {
        return (long[]) single(block, DataType.LONG);
    }

    @Override
    public float[] transformToFloatValuesSV(ValueBlock block) {
        return (float[]) single(block, DataType.FLOAT);
    }

    @Override
    public double[] transformToDoubleValuesSV(ValueBlock block) {
        return (double[]) single(block, DataType.DOUBLE);
    }

    @Override
    public BigDecimal[] transformToBigDecimalValuesSV(ValueBlock block) {
        return (BigDecimal[]) single(block, DataType.BIG_DECIMAL);
    }

    @Override
    public String[] transformToStringValuesSV(ValueBlock block) {
        return (String[]) single(block, DataType.STRING);
    }

    @Override
    public byte[][] transformToBytesValuesSV(ValueBlock block) {
        return (byte[][]) single(block, DataType.BYTES);
    }

    @Override
    public int[][] transformToIntValuesMV(ValueBlock block) {
        return (int[][]) multiple(block, DataType.INT);
    }

    @Override
    public long[][] transformToLongValuesMV(ValueBlock block) {
        return (long[][]) multiple(block, DataType.LONG);
    }

    @Override
    public float[][] transformToFloatValuesMV(ValueBlock block) {
        return (float[][]) multiple(block, DataType.FLOAT);
    }

    @Override
    public double[][] transformToDoubleValuesMV(ValueBlock block) {
        return (double[][]) multiple(block, DataType.DOUBLE);
    }

    @Override
    public String[][] transformToStringValuesMV(ValueBlock block) {
        return (String[][]) multiple(block, DataType.STRING);
    }

    public static final class OfEach extends ElementFunction {
        public OfEach() {
            super(Functions.EACH, false);
        }
    }

    public static final class OfKey extends ElementFunction {
        public OfKey() {
            super(Functions.KEY, true);
        }
    }
}
