package io.pinotconform.engine;

import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.Internal;
import io.pinotconform.engine.internal.stored.StoredRows;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** Recognises rows that are conformed already. It belongs to one thread. */
@Internal
public final class ConformedRows {
    private final StoredRows _rows;

    /** The plan is null where there is no schema. */
    public ConformedRows(ConformConfig config, @Nullable ConformPlan plan) {
        _rows = new StoredRows(config, plan == null ? null : plan.layout());
    }

    /** Whether a {@link Conformer} has just filled the row. */
    public boolean isFresh(GenericRow row) {
        return _rows.isFresh(row);
    }

    /** Whether the row looks as if it was read back from a segment. {@code columns} is null if they are not known. */
    public boolean isStored(GenericRow row, @Nullable Set<String> columns) {
        return _rows.isStored(row, columns);
    }

    /** Readies a stored row for the rest of Pinot's pipeline. */
    public void protect(GenericRow row) {
        _rows.protect(row);
    }
}
