package io.pinotconform.engine.internal.record;

import java.util.List;

/** What became of a record, besides the row itself. */
public final class FilledRow {
    private final List<String> _misfitColumns;
    private final int _indexableBytes;
    private final int _unindexableBytes;

    FilledRow(List<String> misfitColumns, int indexableBytes, int unindexableBytes) {
        _misfitColumns = misfitColumns;
        _indexableBytes = indexableBytes;
        _unindexableBytes = unindexableBytes;
    }

    /** The columns whose value was not null, and did not fit. */
    public List<String> misfitColumns() {
        return _misfitColumns;
    }

    public int indexableBytes() {
        return _indexableBytes;
    }

    public int unindexableBytes() {
        return _unindexableBytes;
    }
}
