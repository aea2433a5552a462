package io.pinotconform.plugin;

import io.pinotconform.engine.internal.stored.StoredRows;
import java.util.List;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Notices when the table's filter deletes a stored row for want of a field that lies in the row's extras. That can
 * happen where the block has no URIs, since the enricher then cannot give those fields back. It belongs to one thread.
 */
final class FilteredRowWatch {
    private final StoredRows _rows;
    private final Set<String> _readDownstream;
    private @Nullable GenericRow _last;

    FilteredRowWatch(StoredRows rows, Set<String> readDownstream) {
        _rows = rows;
        _readDownstream = readDownstream;
    }

    /** Checks the row before this one. The row that it returns goes on in this one's place, which Pinot clears. */
    GenericRow follow(GenericRow row) {
        // The steps after the filter would have turned the row's extras into text again.
        if (_last != null && _rows.isFresh(_last)) {
            List<String> unseen = _rows.onlyInExtras(_last, _readDownstream);
            if (!unseen.isEmpty()) {
                throw new IngestionStoppedError("The table's filter would delete a stored row without having seen "
                        + unseen + " in the row's extras. Add schemaURI and tableConfigURI to the block, so that the"
                        + " filter sees what it saw at ingestion.");
            }
        }
        _last = new GenericRow();
        _last.init(row);
        return _last;
    }
}
