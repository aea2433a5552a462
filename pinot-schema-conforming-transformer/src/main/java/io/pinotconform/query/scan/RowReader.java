package io.pinotconform.query.scan;

import io.pinotconform.engine.internal.path.Matches;
import io.pinotconform.engine.internal.path.PathBinding;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.engine.internal.path.RowSearch;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.NullValueVectorReader;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** Reads the value at a path in single rows of a segment. It holds buffers until it is closed. */
final class RowReader implements AutoCloseable {
    private final PathBinding _binding;
    private final @Nullable DataSource _column;
    private final List<DataSource> _texts;
    private final RowSearch _search;
    private final Supplier<Optional<IndexedTexts>> _index;
    private final IdentityHashMap<DataSource, StoredColumn> _open = new IdentityHashMap<>();

    RowReader(
            PathBinding binding,
            @Nullable DataSource column,
            List<DataSource> texts,
            RowSearch search,
            Supplier<Optional<IndexedTexts>> index) {
        _index = index;
        _binding = binding;
        _column = column;
        _texts = texts;
        _search = search;
    }

    /** The column's value, or null. */
    @Nullable
    Object stored(int row) {
        if (_column == null || StoredColumn.isMadeUp(_column)) {
            return null;
        }
        NullValueVectorReader nulls = _column.getNullValueVector();
        return nulls != null && nulls.isNull(row) ? null : read(_column, row);
    }

    @Nullable
    Matches inJson(int row) {
        StoredColumn.stopIfCancelled();
        IndexedTexts index = _index.get().orElse(null);
        return _search.in(text -> index == null ? text(text, row) : index.text(text, row, () -> text(text, row)));
    }

    private String text(int text, int row) {
        return read(_texts.get(text), row).toString();
    }

    /** Those of the rows whose JSON may have something at the path. */
    MutableRoaringBitmap mayBeInJson(MutableRoaringBitmap rows) {
        MutableRoaringBitmap present = rows.clone();
        if (!rows.isEmpty()) {
            _index.get().ifPresent(index -> index.keepPresent(present));
        }
        return present;
    }

    @Nullable
    PathValue value(int row) {
        return _binding.value(stored(row), () -> inJson(row));
    }

    private Object read(DataSource column, int row) {
        return _open.computeIfAbsent(column, StoredColumn::new).get(row);
    }

    @Override
    public void close() {
        _open.values().forEach(StoredColumn::close);
    }
}
