package io.pinotconform.compat;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * A row that calls back once it has passed the whole transform pipeline. Pinot has no hook there, but from 1.4 it asks
 * each row that comes out whether it is incomplete, before it stores the row.
 */
// It lives for one pass through the pipeline, and is never serialised.
@SuppressWarnings("serial")
public final class FollowedRow extends GenericRow {
    private final Set<String> _written = new HashSet<>();
    private Consumer<FollowedRow> _atEnd = row -> {};
    private Consumer<String> _atRead = field -> {};
    private boolean _hasArrived;
    private boolean _isIncomplete;

    private FollowedRow(GenericRow row) {
        init(row);
    }

    /** The row itself if it is followed already, or else a copy. */
    public static FollowedRow of(GenericRow row) {
        return row instanceof FollowedRow && !((FollowedRow) row)._hasArrived
                ? (FollowedRow) row
                : new FollowedRow(row);
    }

    /** Listeners are called in the order in which they were added. */
    public FollowedRow whenArrived(Consumer<FollowedRow> listener) {
        _atEnd = _atEnd.andThen(listener);
        return this;
    }

    /** The listener hears the name of each field that is read. */
    public FollowedRow whenRead(Consumer<String> listener) {
        _atRead = _atRead.andThen(listener);
        return this;
    }

    /** The fields that the pipeline has put. Its type conversion puts each column of the schema, null or not. */
    public Set<String> written() {
        return _written;
    }

    public boolean hasArrived() {
        return _hasArrived;
    }

    @Override
    public Object getValue(String field) {
        _atRead.accept(field);
        return super.getValue(field);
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
