package io.pinotconform.pathindex;

import io.pinotconform.engine.internal.path.PathNames;
import io.pinotconform.engine.internal.path.TextSearch;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.IndexReader;
import org.apache.pinot.segment.spi.index.IndexService;
import org.jspecify.annotations.Nullable;

/** The path index of one column of one segment. Threads may share it. */
public class PathIndex implements IndexReader {
    /** The name of the index in a table config. */
    public static final String NAME = "paths";

    private final List<SealedPart> _parts;

    private final int _rowsLeftOut;

    PathIndex(List<SealedPart> parts) {
        this(parts, 0);
    }

    private PathIndex(List<SealedPart> parts, int rowsLeftOut) {
        _parts = parts;
        _rowsLeftOut = rowsLeftOut;
    }

    /** The index of a sealed column, of which the stored one may hold only the first rows, or none. */
    public static PathIndex covering(@Nullable PathIndex stored, int rows) {
        return stored == null ? new PathIndex(List.of(), rows) : new PathIndex(stored._parts, rows - stored.rows());
    }

    /** Null unless the column has one, and this Pinot is one that it works on. */
    public static @Nullable PathIndex of(DataSource column) {
        Object index = IndexService.getInstance()
                .getOptional(NAME)
                .map(type -> (Object) column.getIndex(type))
                .orElse(null);
        return index instanceof PathIndex ? (PathIndex) index : null;
    }

    /** The function must keep nothing of a part but what {@link Part#select} gives. */
    <T> List<T> map(Function<Part, T> function) {
        return _parts.stream().map(function).collect(Collectors.toList());
    }

    /** Those of the column, even if it has left some out. */
    public final int rows() {
        return _rowsLeftOut
                + map(Part::rows).stream().mapToInt(Integer::intValue).sum();
    }

    public final IndexedPath path(String path) {
        return new IndexedPath(map(part -> new PartPath(part, path)), path);
    }

    /**
     * Whether a row has the text in some value. It gives null for a row that must be read, and belongs to one thread.
     */
    public final IntFunction<@Nullable Boolean> search(TextSearch search) {
        return AllPaths.search(this, search);
    }

    /** The same for the paths that a row has, if this column is that text of the list's. */
    public final IntFunction<@Nullable List<String>> paths(PathNames names, int text) {
        return AllPaths.paths(this, names, text);
    }

    /** The collector unmaps the file, because a query may still read it. */
    @Override
    public final void close() {}
}
