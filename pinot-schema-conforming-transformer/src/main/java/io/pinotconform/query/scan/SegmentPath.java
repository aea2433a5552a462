package io.pinotconform.query.scan;

import com.google.common.base.Suppliers;
import io.pinotconform.engine.internal.path.Numbers;
import io.pinotconform.engine.internal.path.PathBinding;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.engine.internal.path.RowSearch;
import io.pinotconform.pathindex.IndexedPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.pinot.core.operator.ColumnContext;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.operator.transform.function.IdentifierTransformFunction;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** One path in one segment, for one query. It belongs to one thread. */
public final class SegmentPath {
    /** A result is kept for each id, which a larger dictionary would not repay. */
    private static final int MAX_DICTIONARY = 1 << 16;

    /** A query that has read one row in so many may as well read them all, once, for the queries after it. */
    private static final int ROWS_BEFORE_FACTS = 8;

    private final PathBinding _binding;
    private final @Nullable TransformFunction _columnFunction;
    private final @Nullable DataSource _column;
    private final List<TransformFunction> _textFunctions;
    /** Shorter if some text is no column. */
    private final List<DataSource> _texts = new ArrayList<>();

    private final List<String> _paths;

    /** A column that has every value never asks for it. */
    private final Supplier<Optional<IndexedTexts>> _index;

    private @Nullable RowSearch _search;
    private @Nullable ColumnFacts _facts;
    private long _rowsRead;

    /** The functions give the column, if the binding has one, and then the JSON text for each of the paths. */
    public SegmentPath(
            PathBinding binding,
            List<TransformFunction> functions,
            List<String> paths,
            Map<String, ColumnContext> columns) {
        _binding = binding;
        _paths = paths;
        _columnFunction = binding.columnType() == null ? null : ColumnWrapper.unwrap(functions.get(0));
        _textFunctions = functions.subList(functions.size() - paths.size(), functions.size());
        _textFunctions.stream()
                .map(text -> sourceOf(text, columns))
                .filter(Objects::nonNull)
                .forEach(_texts::add);
        // A text that is no column is a restored record, which has the column's value too.
        _column = _columnFunction == null || _texts.size() < paths.size()
                ? null
                : Objects.requireNonNull(sourceOf(_columnFunction, columns), "conformPath needs the column itself");
        _index = Suppliers.memoize(() ->
                Optional.ofNullable(_texts.size() < paths.size() ? null : IndexedTexts.of(_texts, paths, binding)));
    }

    static @Nullable DataSource sourceOf(TransformFunction function, Map<String, ColumnContext> columns) {
        TransformFunction column = ColumnWrapper.unwrap(function);
        return column instanceof IdentifierTransformFunction
                ? Objects.requireNonNull(columns.get(((IdentifierTransformFunction) column).getColumnName()))
                        .getDataSource()
                : null;
    }

    /** Whether the function is a column that the segment lacks. Pinot serves its default then, with no null flags. */
    public static boolean isMadeUp(TransformFunction function, Map<String, ColumnContext> columns) {
        DataSource source = sourceOf(function, columns);
        return source != null && StoredColumn.isMadeUp(source);
    }

    public PathBinding binding() {
        return _binding;
    }

    /** False only if no row of the segment has an array at the path. */
    public boolean mayHaveArrays() {
        if (_column == null) {
            return _index.get().map(IndexedTexts::mayHaveArrays).orElse(true);
        }
        return _binding.isMultiValue() || _binding.columnType() == DataType.JSON || facts()._hasArrays;
    }

    /** The column, if it is known to have the value of every row that has one. */
    public @Nullable TransformFunction wholeColumn() {
        ColumnFacts facts = factsIfCheap();
        return facts != null && facts._exceptions.isEmpty() ? _columnFunction : null;
    }

    /** Whether a double is known to stand for each value in the block, because the column has them all. */
    public boolean hasOnlySafeNumbers(ValueBlock block) {
        TransformFunction column = _binding.columnType() == DataType.LONG
                        && !_binding.isMultiValue()
                        && _binding.read() == PathBinding.Read.COLUMN
                ? wholeColumn()
                : null;
        if (column == null) {
            return false;
        }
        long[] values = Arrays.copyOf(column.transformToLongValuesSV(block), block.getNumDocs());
        forEachIn(block, missing(), row -> values[row] = 0);
        return LongStream.of(values).allMatch(Numbers::isSafe);
    }

    /** Whether {@link #values} gives ids. */
    public boolean hasSmallDictionary() {
        Dictionary dictionary = _column == null || _columnFunction == null || _binding.isMultiValue()
                ? null
                : _columnFunction.getDictionary();
        return dictionary != null && dictionary.length() <= MAX_DICTIONARY;
    }

    /** The rows of the segment that have no value. The path must have a column. */
    public ImmutableRoaringBitmap missing() {
        return facts()._missing;
    }

    /** The rows whose value is not what the column says. */
    public ImmutableRoaringBitmap exceptions() {
        return facts()._exceptions;
    }

    public PathValues values(ValueBlock block) {
        int size = block.getNumDocs();
        if (_texts.size() < _paths.size()) {
            return valuesOfExpressions(block);
        }
        int[] rows = Objects.requireNonNull(block.getDocIds());
        _rowsRead += size;
        ColumnFacts facts = factsIfCheap();
        try (RowReader reader = reader()) {
            if (_column == null && _index.get().isPresent()) {
                return indexed(_index.get().get(), rows, size, reader);
            }
            if (facts == null) {
                return PathValues.of(size, i -> reader.value(rows[i]));
            }
            IntFunction<@Nullable PathValue> read = i -> facts._missing.contains(rows[i])
                    ? null
                    : _binding.value(
                            reader.stored(rows[i]),
                            () -> facts._inJson.contains(rows[i]) ? reader.inJson(rows[i]) : null);
            if (!hasSmallDictionary()) {
                return PathValues.of(size, read);
            }
            TransformFunction column = Objects.requireNonNull(_columnFunction);
            Dictionary dictionary = Objects.requireNonNull(column.getDictionary());
            PathValues values = new PathValues(
                    size,
                    Arrays.copyOf(column.transformToDictIdsSV(block), size),
                    id -> _binding.ofColumn(dictionary.get(id)));
            forEachIn(block, facts._missing, i -> values.set(i, null));
            forEachIn(block, facts._exceptions, i -> values.set(i, read.apply(i)));
            return values;
        }
    }

    private PathValues indexed(IndexedTexts index, int[] rows, int size, RowReader reader) {
        StoredColumn.stopIfCancelled();
        int[] ids = index.ids(rows, size);
        PathValues values = new PathValues(size, ids, index);
        for (int i = 0; i < size; i++) {
            if (ids[i] == IndexedPath.IN_ROW) {
                values.set(i, reader.value(rows[i]));
            }
        }
        return values;
    }

    private PathValues valuesOfExpressions(ValueBlock block) {
        List<String[]> texts = _textFunctions.stream()
                .map(text -> text.transformToStringValuesSV(block))
                .collect(Collectors.toList());
        return PathValues.of(
                block.getNumDocs(), i -> _binding.value(null, () -> search().in(text -> texts.get(text)[i])));
    }

    /** Gives the position in the block of each of these rows of the segment. */
    public static void forEachIn(
            ValueBlock block, ImmutableRoaringBitmap rows, java.util.function.IntConsumer position) {
        if (rows.isEmpty()) {
            return;
        }
        int[] inBlock = Objects.requireNonNull(block.getDocIds());
        PeekableIntIterator next = rows.getIntIterator();
        for (int i = 0; i < block.getNumDocs(); i++) {
            int row = inBlock[i];
            if (i > 0 && row < inBlock[i - 1]) {
                // A block that runs backwards.
                for (; i < block.getNumDocs(); i++) {
                    if (rows.contains(inBlock[i])) {
                        position.accept(i);
                    }
                }
                return;
            }
            if (next.hasNext() && next.peekNext() < row) {
                next.next();
                if (next.hasNext() && next.peekNext() < row) {
                    next.advanceIfNeeded(row);
                }
            }
            if (next.hasNext() && next.peekNext() == row) {
                position.accept(i);
            }
        }
    }

    private @Nullable ColumnFacts factsIfCheap() {
        boolean isCheap = _facts != null
                || (_column != null
                        && (_rowsRead * ROWS_BEFORE_FACTS
                                        >= _column.getDataSourceMetadata().getNumDocs()
                                || ColumnFacts.areKnown(segment(), _binding)));
        return isCheap ? facts() : null;
    }

    private ColumnFacts facts() {
        if (_facts == null) {
            _facts = ColumnFacts.of(
                    segment(), _binding, Objects.requireNonNull(_column, "The path has no column"), this::reader);
        }
        return _facts;
    }

    /** An object that stands for the segment, which Pinot does not show to a function. */
    private Object segment() {
        return Objects.requireNonNull(
                (_texts.isEmpty() ? Objects.requireNonNull(_column) : _texts.get(0)).getForwardIndex());
    }

    private RowReader reader() {
        return new RowReader(_binding, _column, _texts, search(), _index);
    }

    private RowSearch search() {
        _search = _search == null ? new RowSearch(_paths) : _search;
        return _search;
    }
}
