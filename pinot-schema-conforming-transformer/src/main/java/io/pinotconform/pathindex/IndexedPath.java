package io.pinotconform.pathindex;

import io.pinotconform.engine.internal.path.PathSearch;
import io.pinotconform.engine.internal.path.PathValue;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** One path in one column's index, as it was when a query began. It belongs to one thread. */
public final class IndexedPath {
    /** In place of an id: the row has nothing at the path, or it must be read. */
    public static final int MISSING = -1;

    public static final int IN_ROW = -2;

    private final List<PartPath> _parts;
    private final PathSearch _search;

    /** By part, and then the totals. */
    private final int[] _firstRows;

    private final int[] _firstIds;

    /** The parts that the latest rows are in. */
    private final PartPath.@Nullable Decoded[] _decoded;

    private int _partOfId;

    IndexedPath(List<PartPath> parts, String path) {
        _parts = parts;
        _search = new PathSearch(path);
        _firstRows = new int[parts.size() + 1];
        _firstIds = new int[parts.size() + 1];
        _decoded = new PartPath.Decoded[parts.size()];
        for (int i = 0; i < parts.size(); i++) {
            _firstRows[i + 1] = _firstRows[i] + parts.get(i).rows();
            _firstIds[i + 1] = _firstIds[i] + parts.get(i).values();
        }
    }

    /** It knows nothing of later rows. */
    public int rows() {
        return _firstRows[_parts.size()];
    }

    /** Every id is less than this. */
    public int values() {
        return _firstIds[_parts.size()];
    }

    /** Whether none of its rows has anything at the path. It decodes no value to tell. */
    public boolean isAbsent() {
        return _parts.stream().allMatch(PartPath::isAbsent);
    }

    public boolean mayHaveArrays() {
        return _parts.stream().anyMatch(PartPath::mayHaveArrays);
    }

    /** The id of each of these rows. */
    public int[] ids(int[] rows, int size) {
        int[] ids = new int[size];
        for (int i = 0; i < size; ) {
            int part = partOf(_firstRows, rows[i]);
            if (part == _parts.size()) {
                ids[i++] = IN_ROW;
                continue;
            }
            if (i == 0) {
                Arrays.fill(_decoded, 0, _decoded[part] == null ? _decoded.length : part, null);
            }
            int end = endOfRun(rows, i, size, _firstRows[part], _firstRows[part + 1]);
            if (_parts.get(part).isAbsent()) {
                Arrays.fill(ids, i, end, MISSING);
            } else {
                copy(decoded(part)._ids, part, rows, ids, i, end);
            }
            i = end;
        }
        return ids;
    }

    /** Where the rows leave a range that the first of them is in. */
    private static int endOfRun(int[] rows, int from, int size, int first, int end) {
        for (int i = from; i < size; i++) {
            if (((rows[i] - first) | (end - 1 - rows[i])) < 0) {
                return i;
            }
        }
        return size;
    }

    private void copy(int[] inPart, int part, int[] rows, int[] ids, int from, int to) {
        int first = _firstRows[part];
        int base = _firstIds[part];
        for (int i = from; i < to; i++) {
            int id = inPart[rows[i] - first];
            // A mark stays as it is. Rows with and without a value alternate, so a branch would be slow.
            ids[i] = id + (base & ~(id >> (Integer.SIZE - 1)));
        }
    }

    /** The last part whose first is not above this. */
    private static int partOf(int[] firsts, int wanted) {
        int low = 0;
        for (int high = firsts.length - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (firsts[middle] <= wanted) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private PartPath.Decoded decoded(int part) {
        PartPath.Decoded decoded = _decoded[part];
        if (decoded == null) {
            decoded = _parts.get(part).decode();
            _decoded[part] = decoded;
        }
        return decoded;
    }

    private int partOfId(int id) {
        _partOfId = id >= _firstIds[_partOfId] && id < _firstIds[_partOfId + 1] ? _partOfId : partOf(_firstIds, id);
        return _partOfId;
    }

    public @Nullable PathValue value(int id) {
        int part = partOfId(id);
        return decoded(part).value(id - _firstIds[part], _search);
    }

    /** Takes the ids from one up to another, and whether each is known to be a string other than the wanted one. */
    public interface Runs {
        void add(int from, int to, boolean areOthers);
    }

    /** Sorts out the ids of the part that this one is in. It is much quicker than {@link #value} for each. */
    public void sieve(int id, byte[] utf8, Runs runs) {
        int part = partOfId(id);
        PartPath.Decoded decoded = decoded(part);
        int first = _firstIds[part];
        int end = _firstIds[part + 1];
        runs.add(first, end, false);
        for (int from = first; from < end; from++) {
            int to = first + decoded.skipOtherStrings(from - first, utf8);
            runs.add(from, to, true);
            from = to;
        }
    }

    /** JSON in which a search for the path finds what it would in a row with this id. */
    public String document(int id) {
        int part = partOfId(id);
        return decoded(part).document(id - _firstIds[part]);
    }

    /** Adds its rows from this one on that have something at the path, or must be read. */
    public void addRowsTo(MutableRoaringBitmap rows, int from) {
        for (int part = partOf(_firstRows, from); part < _parts.size(); part++) {
            int[] ids = _parts.get(part).isAbsent()
                    ? ArrayUtils.EMPTY_INT_ARRAY
                    : _parts.get(part).decode()._ids;
            for (int row = 0; row < ids.length; row++) {
                if (ids[row] != MISSING) {
                    rows.add(_firstRows[part] + row);
                }
            }
        }
    }
}
