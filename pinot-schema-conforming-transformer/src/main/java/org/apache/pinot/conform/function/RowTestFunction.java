package org.apache.pinot.conform.function;

import io.pinotconform.compat.KnownRows;
import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathPredicate;
import io.pinotconform.engine.internal.path.TextSearch;
import io.pinotconform.query.scan.ElementBlock;
import io.pinotconform.query.scan.PathValues;
import io.pinotconform.query.scan.SegmentPath;
import io.pinotconform.query.scan.WholeTexts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.pinot.core.operator.ColumnContext;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** The INT functions that judge a row, and are never NULL. */
public abstract class RowTestFunction extends BlockFunction {
    private RowTestFunction(String name) {
        super(name, DataType.INT);
    }

    @Override
    public final @Nullable RoaringBitmap getNullBitmap(ValueBlock block) {
        return null;
    }

    /** {@code conformRelate(json, operator, json)}. */
    public static final class OfRelate extends RowTestFunction {
        public OfRelate() {
            super(Functions.RELATE);
        }

        @Override
        @Nullable
        Object[] compute(ValueBlock block) {
            PathValues left = ValueFunction.valuesOf(_arguments.get(0), block);
            PathValues right = ValueFunction.valuesOf(_arguments.get(2), block);
            String operator = literal(1);
            return IntStream.range(0, left.size())
                    .mapToObj(row -> PathPredicate.relate(left.get(row), operator, right.get(row)))
                    .toArray();
        }
    }

    /** {@code conformFits}, which takes the arguments of {@code conformPath}. */
    public static final class OfFits extends RowTestFunction implements KnownRows {
        private @Nullable SegmentPath _path;

        public OfFits() {
            super(Functions.FITS);
        }

        @Override
        public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns) {
            super.init(arguments, columns);
            _path = ValueFunction.OfPath.of(this, arguments, columns).path();
        }

        @Override
        @Nullable
        Object[] compute(ValueBlock block) {
            SegmentPath path = Objects.requireNonNull(_path);
            Object[] results = new Object[block.getNumDocs()];
            Arrays.fill(results, PathPredicate.TRUE);
            SegmentPath.forEachIn(block, path.missing(), row -> results[row] = PathPredicate.UNKNOWN);
            SegmentPath.forEachIn(block, path.exceptions(), row -> results[row] = PathPredicate.FALSE);
            return results;
        }

        @Override
        public ImmutableRoaringBitmap rowsWhere(IntPredicate result, int rows) {
            SegmentPath path = Objects.requireNonNull(_path);
            boolean takesRest = result.test(PathPredicate.TRUE);
            MutableRoaringBitmap found = new MutableRoaringBitmap();
            if (result.test(PathPredicate.UNKNOWN) != takesRest) {
                found.or(path.missing());
            }
            if (result.test(PathPredicate.FALSE) != takesRest) {
                found.or(path.exceptions());
            }
            // Another query may have seen later rows of a consuming segment.
            found.remove(rows, found.isEmpty() ? rows : Math.max(rows, found.last() + 1L));
            if (takesRest) {
                found.flip(0L, rows);
            }
            return found;
        }
    }

    /** {@code conformFind(text, json...)}. The text is JSON, as the operand of a test is. */
    public static final class OfFind extends RowTestFunction {
        private final List<Function<ValueBlock, List<Boolean>>> _texts = new ArrayList<>();

        public OfFind() {
            super(Functions.FIND);
        }

        @Override
        public void init(List<TransformFunction> arguments, Map<String, ColumnContext> columns) {
            super.init(arguments, columns);
            TextSearch search = TextSearch.ofLiteral(literal(0));
            WholeTexts texts = new WholeTexts(arguments.subList(1, arguments.size()), columns, ValueFunction::valuesOf);
            for (int text = 0; text < arguments.size() - 1; text++) {
                _texts.add(texts.searcher(text, search));
            }
        }

        @Override
        @Nullable
        Object[] compute(ValueBlock block) {
            if (block instanceof ElementBlock) {
                ElementBlock elements = (ElementBlock) block;
                return (Object[]) Objects.requireNonNull(elements.repeat(compute(elements.parent())));
            }
            Object[] results = new Object[block.getNumDocs()];
            Arrays.fill(results, PathPredicate.FALSE);
            for (Function<ValueBlock, List<Boolean>> text : _texts) {
                List<Boolean> found = text.apply(block);
                for (int row = 0; row < results.length; row++) {
                    if (found.get(row)) {
                        results[row] = PathPredicate.TRUE;
                    }
                }
            }
            return results;
        }
    }
}
