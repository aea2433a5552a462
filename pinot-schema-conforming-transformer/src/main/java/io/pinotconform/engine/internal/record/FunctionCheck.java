package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.internal.plan.Derivations;
import io.pinotconform.engine.internal.plan.PipelineTrial;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Tries a stream's row on the table's transform functions and filter. Where one fails, Pinot would log the row with any
 * dropped value that they read, and skip its whole message, with the good records in it. It belongs to one thread.
 */
public final class FunctionCheck {
    private final PipelineTrial _trial;
    private final Set<String> _derived;

    private FunctionCheck(PipelineTrial trial, Set<String> derived) {
        _derived = derived;
        _trial = trial;
    }

    /** Null if there is nothing to try, or if Pinot keeps a row on which a function fails. */
    public static @Nullable FunctionCheck of(Layout layout) {
        PipelineTrial trial =
                layout.ingestionConfig().isContinueOnError() ? null : PipelineTrial.withoutMetadata(layout);
        return trial == null ? null : new FunctionCheck(trial, new Derivations(layout).results());
    }

    public boolean passes(GenericRow row) {
        return failureOf(row) == null;
    }

    /** Throws a {@code BadJsonException} unless the row passes. */
    public void check(GenericRow row) {
        RuntimeException failure = failureOf(row);
        if (failure != null) {
            throw new RefusedRecordException(
                    RejectReason.TRANSFORM_FAILED,
                    explain(failure),
                    "Correct the function, or set continueOnError to store the record without its result.");
        }
    }

    private @Nullable RuntimeException failureOf(GenericRow row) {
        try {
            _trial.run(row);
            return null;
        } catch (RuntimeException e) {
            return e;
        }
    }

    /** Pinot's messages quote values, so only the column that one ends with is taken from it. */
    private String explain(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        return _derived.stream()
                .filter(column -> message.endsWith("for column: " + column))
                .findFirst()
                .map(column -> "The function of '" + column + "' fails on the record, or gives what does not fit")
                .orElse("The table's filter, or another step of its ingestion, fails on the record");
    }
}
