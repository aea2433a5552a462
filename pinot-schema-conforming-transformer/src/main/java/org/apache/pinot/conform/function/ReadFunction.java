package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathBinding;
import io.pinotconform.engine.internal.path.PathPredicate;
import io.pinotconform.engine.internal.path.PathType;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.engine.internal.path.TextForm;
import io.pinotconform.query.scan.ElementBlock;
import io.pinotconform.query.scan.SegmentPath;
import io.pinotconform.query.scan.ValueMapping;
import io.pinotconform.query.scan.ValueTests;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pinot.core.operator.ColumnContext;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.operator.transform.TransformResultMetadata;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A function of the value at a path. It takes JSON, or pairs of a JSON column and a path. */
public abstract class ReadFunction extends BlockFunction {
    private static final Set<DataType> WHOLE =
            Set.of(DataType.INT, DataType.LONG, DataType.TIMESTAMP, DataType.BOOLEAN);

    /** Null for a function that reads no one type. */
    private final @Nullable PathType _type;

    private @Nullable ValueFunction _source;
    private @Nullable ValueMapping _mapping;
    private @Nullable SegmentPath _passedOn;

    private ReadFunction(PathType type) {
        super(type.function(), type.type());
        _type = type;
    }

    private ReadFunction(String name) {
        super(name, DataType.INT);
        _type = null;
    }

    @Override
    public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns, boolean nullHandling) {
        super.init(arguments, columns, nullHandling);

        ReadCall call = new ReadCall(_type, arguments.size(), this::literal);
        List<String> paths = call.paths();
        List<TransformFunction> texts = IntStream.range(0, paths.size())
                .mapToObj(i -> arguments.get(2 * i))
                .collect(Collectors.toList());
        ValueFunction source = paths.isEmpty()
                ? ValueFunction.of(arguments.get(0))
                : new ValueFunction.OfPath(new SegmentPath(PathBinding.of(paths.get(0)), texts, paths, columns));
        read(source, value -> {
            Object result = call.apply(value);
            return result instanceof Boolean ? (Object) ((Boolean) result ? 1 : 0) : result;
        });
        ValueFunction.OfPath origin = source.origin();
        // A column has Pinot's default for a missing value, as it has without us.
        boolean hasDefault = origin != null && origin.path().binding().columnType() != null;
        if (!nullHandling
                && !hasDefault
                && _type != null
                && _type.type() != DataType.STRING
                && _type != PathType.COUNT) {
            throw new IllegalArgumentException("Without null handling, a missing value at this path would count as 0."
                    + " Start the query with SET enableNullHandling = true;");
        }
        _passedOn = _type != null
                        && origin != null
                        && arguments.size() == 1
                        && isWhatItStores(_type, origin.path().binding())
                ? origin.path()
                : null;
    }

    final void read(ValueFunction source, Function<@Nullable PathValue, @Nullable Object> function) {
        _source = source;
        _mapping = new ValueMapping(function);
    }

    private static boolean isWhatItStores(PathType type, PathBinding binding) {
        DataType column = binding.columnType();
        if (column == null || binding.isMultiValue() || binding.read() == PathBinding.Read.TIME) {
            return type == PathType.TIME && !binding.isMultiValue() && column != null && binding.isInMillis();
        }
        boolean isWhole = WHOLE.contains(column) && binding.read() == PathBinding.Read.COLUMN;
        return (type == PathType.LONG || type == PathType.DOUBLE || type == PathType.DECIMAL)
                ? isWhole || column == type.type()
                : type != PathType.COUNT && column == type.type() && column != DataType.TIMESTAMP;
    }

    /** Null unless it reads a path. */
    final ValueFunction.@Nullable OfPath origin() {
        return source().origin();
    }

    final ValueFunction source() {
        return Objects.requireNonNull(_source);
    }

    @Override
    @Nullable
    SegmentPath passedOn() {
        // The same few strings are quicker to give than Pinot's, which it decodes for each row.
        return _passedOn != null
                        && _passedOn.binding().columnType() == DataType.STRING
                        && _passedOn.hasSmallDictionary()
                ? null
                : _passedOn;
    }

    /** The column, if it has this function's results for the whole segment. */
    final @Nullable TransformFunction sameColumn() {
        return _passedOn != null
                        && _passedOn.binding().columnType()
                                == getResultMetadata().getDataType()
                ? _passedOn.wholeColumn()
                : null;
    }

    @Override
    @Nullable
    Object[] compute(ValueBlock block) {
        return Objects.requireNonNull(_mapping).apply(source().values(block));
    }

    public static final class OfString extends ReadFunction {
        public OfString() {
            super(PathType.STRING);
        }
    }

    public static final class OfText extends ReadFunction {
        public OfText() {
            super(PathType.TEXT);
        }

        @Override
        @Nullable
        Object[] compute(ValueBlock block) {
            ValueFunction.OfPath origin = origin();
            boolean isExtreme = _arguments.size() == 2
                    && Set.of(TextForm.MIN.name(), TextForm.MAX.name()).contains(literal(1));
            return isExtreme
                            && origin != null
                            && !(block instanceof ElementBlock)
                            && origin.path().hasOnlySafeNumbers(block)
                    ? new Object[block.getNumDocs()]
                    : super.compute(block);
        }
    }

    public static final class OfInt extends ReadFunction {
        public OfInt() {
            super(PathType.INT);
        }
    }

    public static final class OfLong extends ReadFunction {
        public OfLong() {
            super(PathType.LONG);
        }
    }

    public static final class OfDouble extends ReadFunction {
        public OfDouble() {
            super(PathType.DOUBLE);
        }
    }

    public static final class OfDecimal extends ReadFunction {
        public OfDecimal() {
            super(PathType.DECIMAL);
        }
    }

    public static final class OfBoolean extends ReadFunction {
        public OfBoolean() {
            super(PathType.BOOLEAN);
        }
    }

    public static final class OfTimestamp extends ReadFunction {
        public OfTimestamp() {
            super(PathType.TIMESTAMP);
        }
    }

    public static final class OfTime extends ReadFunction {
        public OfTime() {
            super(PathType.TIME);
        }
    }

    public static final class OfCount extends ReadFunction {
        public OfCount() {
            super(PathType.COUNT);
        }

        @Override
        public @Nullable RoaringBitmap getNullBitmap(ValueBlock block) {
            return null;
        }

        @Override
        public int[] transformToIntValuesSV(ValueBlock block) {
            ValueFunction.OfPath origin = origin();
            TransformFunction single = source().singleArgument();
            if (single == null
                    && (origin == null
                            || origin.path().binding().columnType() == null
                            || origin.path().mayHaveArrays())) {
                return super.transformToIntValuesSV(block);
            }
            initIntValuesSV(block.getNumDocs());
            Arrays.fill(_intValuesSV, 1);
            if (single != null) {
                Objects.requireNonNullElseGet(single.getNullBitmap(block), RoaringBitmap::new).stream()
                        .forEach(row -> _intValuesSV[row] = 0);
            } else {
                SegmentPath.forEachIn(
                        block, Objects.requireNonNull(origin).path().missing(), row -> _intValuesSV[row] = 0);
            }
            return _intValuesSV;
        }
    }

    public static final class OfTest extends ReadFunction {
        private @Nullable ValueTests _tests;

        public OfTest() {
            super(Functions.TEST);
        }

        @Override
        public int[] transformToIntValuesSV(ValueBlock block) {
            _tests = _tests == null ? new ValueTests(new PathPredicate(literal(_arguments.size() - 1))) : _tests;
            initIntValuesSV(block.getNumDocs());
            _tests.apply(source().values(block), _intValuesSV);
            return _intValuesSV;
        }

        @Override
        public @Nullable RoaringBitmap getNullBitmap(ValueBlock block) {
            return null;
        }
    }

    /** {@code conformColumn}, which takes the arguments of {@code conformPath}. */
    public static final class OfColumn extends ReadFunction {
        public OfColumn() {
            super(Functions.COLUMN);
        }

        @Override
        public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns, boolean nullHandling) {
            init(arguments, columns);
            ValueFunction.OfPath source = ValueFunction.OfPath.of(this, arguments, columns);
            PathBinding binding = source.path().binding();
            setMetadata(new TransformResultMetadata(
                    Objects.requireNonNull(binding.columnType()), !binding.isMultiValue(), false));
            read(source, binding::asColumn);
        }

        @Override
        SegmentPath passedOn() {
            return Objects.requireNonNull(origin()).path();
        }
    }

    public static final class OfArray extends ReadFunction {
        public OfArray() {
            super(Functions.ARRAY);
            setMetadata(STRING_MV_NO_DICTIONARY_METADATA);
        }

        @Override
        public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns, boolean nullHandling) {
            init(arguments, columns);
            read(ValueFunction.of(arguments.get(0)), Functions::texts);
        }
    }
}
