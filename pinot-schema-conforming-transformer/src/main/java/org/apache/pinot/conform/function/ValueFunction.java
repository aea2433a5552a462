package org.apache.pinot.conform.function;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathBinding;
import io.pinotconform.engine.internal.path.PathNames;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.query.scan.ElementBlock;
import io.pinotconform.query.scan.PathValues;
import io.pinotconform.query.scan.SegmentPath;
import io.pinotconform.query.scan.ValueMapping;
import io.pinotconform.query.scan.WholeTexts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pinot.core.operator.ColumnContext;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.operator.transform.TransformResultMetadata;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A function that gives JSON. Our other functions take its values as they are, and so neither writes nor parses any.
 */
public abstract class ValueFunction extends BlockFunction {
    private @Nullable ValueBlock _block;
    private @Nullable PathValues _values;

    private ValueFunction(String name) {
        super(name, DataType.STRING);
    }

    /** Any other function is taken to give JSON texts. */
    static ValueFunction of(TransformFunction argument) {
        return argument instanceof ValueFunction
                ? (ValueFunction) argument
                : new ValueFunction(Functions.JSON) {
                    @Override
                    PathValues read(ValueBlock block) {
                        String[] texts = argument.transformToStringValuesSV(block);
                        return PathValues.of(block.getNumDocs(), row -> PathValue.parse(texts[row]));
                    }
                };
    }

    static PathValues valuesOf(TransformFunction argument, ValueBlock block) {
        return of(argument).values(block);
    }

    abstract PathValues read(ValueBlock block);

    /** Null unless it gives the values of a path. */
    @Nullable
    OfPath origin() {
        return null;
    }

    /** Null unless it gives the results of another function, which has one for each row. */
    @Nullable
    TransformFunction singleArgument() {
        return null;
    }

    @SuppressWarnings("ReferenceEquality")
    final PathValues values(ValueBlock block) {
        if (block != _block || _values == null) {
            _values = read(block);
            _block = block;
        }
        return _values;
    }

    @Override
    final @Nullable Object[] compute(ValueBlock block) {
        return new ValueMapping(PathValue::jsonOf).apply(values(block));
    }

    /** {@code conformPath(binding, column, json...)}. */
    public static final class OfPath extends ValueFunction {
        private @Nullable SegmentPath _path;

        /** Set where the binding says that its argument is the value. */
        private @Nullable ValueFunction _whole;

        public OfPath() {
            super(Functions.PATH);
        }

        OfPath(SegmentPath path) {
            this();
            _path = path;
        }

        /** From the arguments of a function that takes those of this one. */
        static OfPath of(BlockFunction call, List<TransformFunction> arguments, Map<String, ColumnContext> columns) {
            PathBinding binding = PathBinding.parse(call.literal(0));
            int texts = arguments.size() - (binding.columnType() == null ? 1 : 2);
            return new OfPath(
                    new SegmentPath(binding, arguments.subList(1, arguments.size()), binding.pathsIn(texts), columns));
        }

        @Override
        public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns) {
            super.init(arguments, columns);
            _path = of(this, arguments, columns).path();
            _whole = _path.binding().isWhole() ? ValueFunction.of(arguments.get(1)) : null;
        }

        SegmentPath path() {
            return Objects.requireNonNull(_path);
        }

        @Override
        OfPath origin() {
            return this;
        }

        @Override
        PathValues read(ValueBlock block) {
            if (block instanceof ElementBlock) {
                ElementBlock elements = (ElementBlock) block;
                return elements.expand(path().binding().path(), values(elements.parent()));
            }
            return _whole == null ? path().values(block) : _whole.values(block);
        }
    }

    /** {@code conformOne(json [, 'NUMBER'])}. */
    public static final class OfOne extends ValueFunction {
        private @Nullable ValueFunction _source;

        public OfOne() {
            super(Functions.ONE);
        }

        @Override
        public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns) {
            super.init(arguments, columns);
            _source = of(arguments.get(0));
        }

        @Override
        @Nullable
        OfPath origin() {
            return Objects.requireNonNull(_source).origin();
        }

        @Override
        PathValues read(ValueBlock block) {
            PathValues values = Objects.requireNonNull(_source).values(block);
            OfPath origin = origin();
            boolean needsNumber = _arguments.size() > 1;
            return origin != null && !needsNumber && !origin.path().mayHaveArrays()
                    ? values
                    : PathValues.of(values.size(), row -> Functions.one(values.get(row), needsNumber));
        }
    }

    /** {@code conformJson(value)}. */
    public static final class OfSql extends ValueFunction {
        public OfSql() {
            super(Functions.JSON);
        }

        @Override
        @Nullable
        TransformFunction singleArgument() {
            TransformResultMetadata result = _arguments.get(0).getResultMetadata();
            return result.isSingleValue() && result.getDataType() != DataType.BIG_DECIMAL ? _arguments.get(0) : null;
        }

        @Override
        PathValues read(ValueBlock block) {
            TransformFunction argument = _arguments.get(0);

            if (argument instanceof ElementFunction) {
                return ((ElementFunction) argument).values(block);
            }
            return Blocks.values(argument, block);
        }
    }

    /** {@code conformPick(json, 'MIN' or 'MAX', json)}. */
    public static final class OfPick extends ValueFunction {
        public OfPick() {
            super(Functions.PICK);
        }

        @Override
        PathValues read(ValueBlock block) {
            PathValues left = valuesOf(_arguments.get(0), block);
            PathValues right = valuesOf(_arguments.get(2), block);
            String which = literal(1);
            return PathValues.of(left.size(), row -> Functions.pick(left.get(row), which, right.get(row)));
        }
    }

    /** {@code conformNames(options, json...)}. */
    public static final class OfNames extends ValueFunction {
        private final List<Function<ValueBlock, List<List<String>>>> _texts = new ArrayList<>();
        private @Nullable PathNames _names;

        public OfNames() {
            super(Functions.NAMES);
        }

        @Override
        public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns) {
            super.init(arguments, columns);
            PathNames names = new PathNames(literal(0));
            WholeTexts texts = new WholeTexts(arguments.subList(1, arguments.size()), columns, ValueFunction::valuesOf);
            IntStream.range(0, arguments.size() - 1).forEach(text -> _texts.add(texts.lister(text, names)));
            _names = names;
        }

        @Override
        PathValues read(ValueBlock block) {
            List<List<List<String>>> paths =
                    _texts.stream().map(text -> text.apply(block)).collect(Collectors.toList());
            return PathValues.of(
                    block.getNumDocs(),
                    row -> Objects.requireNonNull(_names)
                            .join(text -> paths.get(text).get(row)));
        }
    }
}
