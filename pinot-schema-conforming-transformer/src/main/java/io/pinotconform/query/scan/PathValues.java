package io.pinotconform.query.scan;

import io.pinotconform.engine.internal.path.PathValue;
import io.pinotconform.pathindex.IndexedPath;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The values at a path in a block of rows. A row has an id in a dictionary, or else a value of its own. */
public final class PathValues {
    /** The id of a row that has its own value, or none. */
    static final int OWN = IndexedPath.MISSING;

    private final int _size;
    private final int @Nullable [] _ids;
    private final @Nullable ValueDictionary _dictionary;
    private @Nullable PathValue @Nullable [] _own;

    PathValues(int size, int @Nullable [] ids, @Nullable ValueDictionary dictionary) {
        _size = size;
        _ids = ids;
        _dictionary = dictionary;
    }

    public static PathValues of(int size, IntFunction<@Nullable PathValue> rows) {
        PathValues values = new PathValues(size, null, null);
        for (int row = 0; row < size; row++) {
            values.set(row, rows.apply(row));
        }
        return values;
    }

    void set(int row, @Nullable PathValue value) {
        if (_ids != null) {
            _ids[row] = OWN;
        }
        if (value != null || _own != null) {
            _own = _own == null ? new PathValue[_size] : _own;
            _own[row] = value;
        }
    }

    public int size() {
        return _size;
    }

    int id(int row) {
        return _ids == null ? OWN : _ids[row];
    }

    /** Gives each value that has no id, with its row. */
    void forEachOwn(ObjIntConsumer<PathValue> action) {
        for (int row = 0; _own != null && row < _size; row++) {
            PathValue value = id(row) == OWN ? _own[row] : null;
            if (value != null) {
                action.accept(value, row);
            }
        }
    }

    ValueDictionary dictionary() {
        return Objects.requireNonNull(_dictionary);
    }

    public @Nullable PathValue get(int row) {
        int id = id(row);
        return id != OWN ? dictionary().get(id) : _own == null ? null : _own[row];
    }
}
