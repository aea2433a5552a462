package io.pinotconform.cli.table;

import io.pinotconform.engine.ConformListener;
import io.pinotconform.engine.Reject;
import io.pinotconform.engine.RejectedRecordException;

/** Makes a bad record throw even where the table has a column for rejects, which would hold it as a row. */
public final class RefuseRejects implements ConformListener {
    @Override
    public void rejected(Reject reject) {
        throw new RejectedRecordException(reject.message(), reject);
    }
}
