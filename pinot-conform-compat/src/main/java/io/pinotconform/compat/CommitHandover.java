package io.pinotconform.compat;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Passes a column's consuming index to the creator of its sealed one, for which Pinot has no call. It relies on Pinot
 * committing the indexes of a consuming segment on the thread that then builds the sealed segment. The taker must still
 * check that the rows are the same.
 */
public final class CommitHandover<T> {
    // Each kind of index has one instance, in a static field.
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Map<String, WeakReference<T>>> _byColumn = ThreadLocal.withInitial(HashMap::new);

    public void leave(String column, T index) {
        _byColumn.get().put(column, new WeakReference<>(index));
    }

    /** Gives an index once. Null if this thread has left none for the column. */
    public @Nullable T take(String column) {
        WeakReference<T> left = _byColumn.get().remove(column);
        return left == null ? null : left.get();
    }
}
