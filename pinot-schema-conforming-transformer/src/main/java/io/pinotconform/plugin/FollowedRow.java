package io.pinotconform.plugin;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * A row that calls back once it has passed the whole transform pipeline. Pinot has no hook there, but it asks each row
 * that comes out whether it is incomplete, before it stores the row.
 */
// It lives for one pass through the pipeline, and is never serialised.
@SuppressWarnings("serial")
final class FollowedRow extends GenericRow {
    private final Set<String> _written = new HashSet<>();
    private final Consumer<FollowedRow> _atEnd;
    private boolean _hasArrived;
    private boolean _isIncomplete;

    FollowedRow(GenericRow row, Consumer<FollowedRow> atEnd) {
        _atEnd = atEnd;
        init(row);
    }

    /** The fields that the pipeline has put. Its type conversion puts each column of the schema, null or not. */
    Set<String> written() {
        return _written;
    }

    boolean hasArrived() {
        return _hasArrived;
    }

    @Override
    public void putValue(String field, @Nullable Object value) {
        _written.add(field);
        super.putValue(field, value);
    }

    @Override
    public void markIncomplete() {
        _isIncomplete = true;
    }

    @Override
    public boolean isIncomplete() {
        if (!_hasArrived) {
            _hasArrived = true;
            _atEnd.accept(this);
        }
        return _isIncomplete;
    }
}
