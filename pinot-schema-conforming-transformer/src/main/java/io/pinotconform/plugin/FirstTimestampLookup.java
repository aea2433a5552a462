package io.pinotconform.plugin;

import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.RejectedRecordException;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.function.IOFunction;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** Looks ahead in a file for its first good time. It opens the file again, once, and only if it is asked. */
final class FirstTimestampLookup {
    private final ConformPlan _plan;
    private final IOFunction<Conformer, RowSource> _opener;
    private boolean _isSettled;
    private @Nullable Object _time;

    FirstTimestampLookup(ConformPlan plan, IOFunction<Conformer, RowSource> opener) {
        _plan = plan;
        _opener = opener;
        _isSettled = plan.roles().recordTime() == null && plan.roles().standInTimeFlag() == null;
    }

    @Nullable
    Object get() {
        if (!_isSettled) {
            Conformer conformer = _plan.newConformer();
            conformer.startBatch(() -> null);
            try (RowSource source = _opener.apply(conformer)) {
                readUntilTime(source, conformer);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            _time = conformer.latestTime();
            _isSettled = true;
        }
        return _time;
    }

    /** It passes over what Pinot would. Any other failure ends the search, and the reader reports it in its place. */
    private void readUntilTime(RowSource source, Conformer conformer) {
        boolean continuesOnError = _plan.roles().ingestionConfig().isContinueOnError();
        GenericRow row = new GenericRow();
        while (conformer.latestTime() == null && hasNext(source)) {
            try {
                source.next(row);
            } catch (IOException | RuntimeException e) {
                if (!continuesOnError && !(e instanceof RejectedRecordException)) {
                    return;
                }
            }
        }
    }

    private static boolean hasNext(RowSource source) {
        try {
            return source.hasNext();
        } catch (RuntimeException e) {
            return false;
        }
    }
}
