package io.pinotconform.query.scan;

import io.pinotconform.engine.internal.path.PathValue;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.core.common.BlockValSet;
import org.apache.pinot.core.operator.blocks.ValueBlock;
import org.apache.pinot.spi.exception.BadQueryRequestException;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A block with a row for each element of another block's arrays, so that any of Pinot's functions works by element. A
 * row without elements still has one, whose value is missing.
 */
public final class ElementBlock implements ValueBlock {
    private final ValueBlock _parent;
    private final Set<String> _paths;
    /** For each row of the parent, its first row here, and then the number of rows. */
    private final int[] _starts;

    private final int[] _parentRows;

    private ElementBlock(ValueBlock parent, Set<String> paths, int[] starts) {
        _parent = parent;
        _paths = paths;
        _starts = starts;
        _parentRows = new int[starts[starts.length - 1]];
        for (int row = 0; row < parent.getNumDocs(); row++) {
            Arrays.fill(_parentRows, starts[row], starts[row + 1], row);
        }
    }

    /** Takes the values of each path that goes by element. Null if none is an array. */
    public static @Nullable ElementBlock of(ValueBlock parent, Map<String, PathValues> paths) {
        int[] starts = new int[parent.getNumDocs() + 1];
        boolean hasArrays = false;
        for (int row = 0; row < parent.getNumDocs(); row++) {
            int most = 1;
            for (PathValues values : paths.values()) {
                PathValue value = values.get(row);
                if (value != null && value.isArray()) {
                    hasArrays = true;
                    if (most > 1 && value.elements().size() > 1) {
                        throw new BadQueryRequestException("One expression reads " + paths.keySet()
                                + ", of which several are arrays in one row. Name their elements, as in"
                                + " \"items[0].price\".");
                    }
                    most = Math.max(most, value.elements().size());
                }
            }
            starts[row + 1] = starts[row] + most;
        }
        return hasArrays ? new ElementBlock(parent, paths.keySet(), starts) : null;
    }

    public ValueBlock parent() {
        return _parent;
    }

    /** The first row that stands for a row of the parent. After the parent's last, it is the number of rows. */
    public int start(int parentRow) {
        return _starts[parentRow];
    }

    /** A path's values here, from those in the parent. */
    public PathValues expand(String path, PathValues inParent) {
        boolean isByElement = _paths.contains(path);
        return PathValues.of(getNumDocs(), row -> {
            PathValue value = inParent.get(_parentRows[row]);
            if (!isByElement || value == null || !value.isArray()) {
                return value;
            }
            List<PathValue> elements = value.elements();
            return elements.isEmpty()
                    ? null
                    : elements.get(Math.min(row - _starts[_parentRows[row]], elements.size() - 1));
        });
    }

    @Override
    public int getNumDocs() {
        return _parentRows.length;
    }

    @Override
    public int @Nullable [] getDocIds() {
        return (int[]) repeat(_parent.getDocIds());
    }

    @Override
    public BlockValSet getBlockValueSet(ExpressionContext expression) {
        return repeating(_parent.getBlockValueSet(expression));
    }

    @Override
    public BlockValSet getBlockValueSet(String column) {
        return repeating(_parent.getBlockValueSet(column));
    }

    @Override
    public BlockValSet getBlockValueSet(String[] paths) {
        return repeating(_parent.getBlockValueSet(paths));
    }

    /** Each of the interface's many getters gives an array by row, or a bitmap of rows, or something that stays. */
    private BlockValSet repeating(BlockValSet column) {
        return (BlockValSet) Proxy.newProxyInstance(
                BlockValSet.class.getClassLoader(),
                new Class<?>[] {BlockValSet.class},
                (proxy, getter, arguments) -> repeat(getter.invoke(column, arguments)));
    }

    /** Takes an array or a bitmap by row of the parent. Anything else stays as it is. */
    public @Nullable Object repeat(@Nullable Object byParentRow) {
        if (byParentRow instanceof RoaringBitmap) {
            RoaringBitmap rows = new RoaringBitmap();
            ((RoaringBitmap) byParentRow).stream().forEach(row -> rows.add((long) _starts[row], _starts[row + 1]));
            return rows;
        }
        if (byParentRow == null || !byParentRow.getClass().isArray()) {
            return byParentRow;
        }
        Object repeated = Array.newInstance(byParentRow.getClass().getComponentType(), getNumDocs());
        for (int row = 0; row < getNumDocs(); row++) {
            System.arraycopy(byParentRow, _parentRows[row], repeated, row, 1);
        }
        return repeated;
    }
}
