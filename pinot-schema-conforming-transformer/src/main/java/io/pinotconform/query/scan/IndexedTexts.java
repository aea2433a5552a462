package io.pinotconform.query.scan;

import io.pinotconform.engine.internal.path.PathBinding;
import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.pathindex.IndexedPath;
import io.pinotconform.pathindex.PathIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** One path in the path indexes of a row's JSON columns. It belongs to one thread. */
final class IndexedTexts implements ValueDictionary {
    private final PathBinding _binding;
    private final List<IndexedPath> _paths = new ArrayList<>();
    private final int _rows;

    /** The positions of those that may have the path, and what each one's ids are raised by. */
    private final List<Integer> _present = new ArrayList<>();

    private final int[] _firstIds;

    private IndexedTexts(List<PathIndex> indexes, List<String> paths, int rows, PathBinding binding) {
        _binding = binding;
        _rows = rows;
        _firstIds = new int[indexes.size() + 1];
        for (int text = 0; text < indexes.size(); text++) {
            IndexedPath path = indexes.get(text).path(paths.get(text));
            _paths.add(path);
            _firstIds[text + 1] = _firstIds[text] + path.values();
            if (!path.isAbsent() || path.rows() < rows) {
                _present.add(text);
            }
        }
    }

    /** Takes the path within each column. Null if none has an index. */
    static @Nullable IndexedTexts of(List<DataSource> texts, List<String> paths, PathBinding binding) {
        List<PathIndex> indexes = TextIndexes.of(texts);
        return indexes.isEmpty()
                ? null
                : new IndexedTexts(
                        indexes, paths, texts.get(0).getDataSourceMetadata().getNumDocs(), binding);
    }

    boolean mayHaveArrays() {
        return _paths.stream().anyMatch(path -> path.mayHaveArrays() || path.rows() < _rows);
    }

    /** For each row an id, or one of the marks of {@link IndexedPath}. */
    int[] ids(int[] rows, int size) {
        int[] ids = null;
        for (int text : _present) {
            int[] own = _paths.get(text).ids(rows, size);
            for (int i = 0; text > 0 && i < size; i++) {
                int earlier = ids == null ? IndexedPath.MISSING : ids[i];
                own[i] = own[i] == IndexedPath.MISSING
                        ? earlier
                        : own[i] < 0 || earlier != IndexedPath.MISSING ? IndexedPath.IN_ROW : own[i] + _firstIds[text];
            }
            ids = own;
        }
        if (ids == null) {
            ids = new int[size];
            Arrays.fill(ids, IndexedPath.MISSING);
        }
        return ids;
    }

    @Override
    public @Nullable PathValue get(int id) {
        int text = textOf(id);
        return _binding.unlessMarked(_paths.get(text).value(id - _firstIds[text]));
    }

    @Override
    public void sieve(int id, byte[] utf8, IndexedPath.Runs runs) {
        int text = textOf(id);
        int first = _firstIds[text];
        if (!_binding.hasMarkers()) {
            _paths.get(text)
                    .sieve(id - first, utf8, (from, to, areOthers) -> runs.add(first + from, first + to, areOthers));
        }
    }

    private int textOf(int id) {
        int text = 0;
        while (id >= _firstIds[text + 1]) {
            text++;
        }
        return text;
    }

    /** JSON that has the same at the path as the row has in this column. Null if that is nothing. */
    @Nullable
    String text(int text, int row, Supplier<String> stored) {
        int id = _paths.get(text).ids(new int[] {row}, 1)[0];
        return id == IndexedPath.MISSING
                ? null
                : id == IndexedPath.IN_ROW ? stored.get() : _paths.get(text).document(id);
    }

    /** Takes out of one or more rows those that are known to have nothing at the path. */
    void keepPresent(MutableRoaringBitmap rows) {
        MutableRoaringBitmap present = new MutableRoaringBitmap();
        for (IndexedPath path : _paths) {
            path.addRowsTo(present, rows.first());
            present.add(path.rows(), Math.max(path.rows(), rows.last() + 1L));
        }
        rows.and(present);
    }
}
