package io.pinotconform.query.scan;

import com.google.common.base.Suppliers;
import io.pinotconform.engine.internal.path.PathNames;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.engine.internal.path.TextSearch;
import io.pinotconform.pathindex.PathIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.pinot.core.operator.ColumnContext;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.core.operator.transform.function.TransformFunction;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.jspecify.annotations.Nullable;

/** The JSON arguments of a function that looks at all their paths, in one segment. It belongs to one thread. */
public final class WholeTexts {
    private final List<TransformFunction> _arguments;
    private final BiFunction<TransformFunction, ValueBlock, PathValues> _values;

    /** By position, the arguments that are columns. */
    private final Map<Integer, DataSource> _stored = new LinkedHashMap<>();

    private final Supplier<List<PathIndex>> _indexes =
            Suppliers.memoize(() -> TextIndexes.of(List.copyOf(_stored.values())));

    /** {@code values} reads an argument that is no column. */
    public WholeTexts(
            List<TransformFunction> arguments,
            Map<String, ColumnContext> columns,
            BiFunction<TransformFunction, ValueBlock, PathValues> values) {
        _arguments = arguments;
        _values = values;
        for (int text = 0; text < arguments.size(); text++) {
            DataSource column = SegmentPath.sourceOf(arguments.get(text), columns);
            if (column != null) {
                _stored.put(text, column);
            }
        }
    }

    /** Whether each row of a block has a text in this argument. */
    public Function<ValueBlock, List<Boolean>> searcher(int text, TextSearch search) {
        return reader(text, index -> index.search(search), search::isInStored, search::isIn);
    }

    /** The paths that each row of a block has in this argument. */
    public Function<ValueBlock, List<List<String>>> lister(int text, PathNames names) {
        return reader(
                text,
                index -> index.paths(names, text),
                json -> names.inStored(text, json),
                value -> names.in(text, value));
    }

    /**
     * Gives one argument's result for each row of a block. It comes from the path index, or from the row's text where
     * that gives null, or else from the value of an expression.
     */
    // The mapping gives what its function does.
    @SuppressWarnings("unchecked")
    private <T> Function<ValueBlock, List<T>> reader(
            int text,
            Function<PathIndex, IntFunction<@Nullable T>> ofIndex,
            Function<String, T> ofStored,
            Function<@Nullable PathValue, T> ofValue) {
        DataSource column = _stored.get(text);
        if (column == null) {
            ValueMapping mapping = new ValueMapping(ofValue::apply);
            return block -> (List<T>) Arrays.asList(mapping.apply(_values.apply(_arguments.get(text), block)));
        }
        Supplier<IntFunction<@Nullable T>> index = Suppliers.memoize(() -> _indexes.get()
                        .isEmpty()
                ? row -> null
                : ofIndex.apply(_indexes.get().get(List.copyOf(_stored.keySet()).indexOf(text))));
        return block -> read(block, column, index.get(), ofStored);
    }

    private static <T> List<T> read(
            ValueBlock block, DataSource column, IntFunction<@Nullable T> index, Function<String, T> ofStored) {
        int[] rows = Objects.requireNonNull(block.getDocIds());
        List<T> results = new ArrayList<>(block.getNumDocs());
        try (StoredColumn stored = new StoredColumn(column)) {
            for (int i = 0; i < block.getNumDocs(); i++) {
                T known = index.apply(rows[i]);
                if (known == null) {
                    StoredColumn.stopIfCancelled();
                }
                results.add(known == null ? ofStored.apply(stored.get(rows[i]).toString()) : known);
            }
        }
        return results;
    }
}
