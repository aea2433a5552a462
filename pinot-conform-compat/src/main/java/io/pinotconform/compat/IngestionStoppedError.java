package io.pinotconform.compat;

import io.pinotconform.config.internal.BlockOptions;
import org.jspecify.annotations.Nullable;

/**
 * Stops a task, a job or a consuming segment that would otherwise lose or harm rows. It is an {@link Error} because
 * Pinot answers any exception of a transformer by dropping the row, on a stream and under {@code continueOnError}.
 */
public final class IngestionStoppedError extends Error {
    private static final long serialVersionUID = 1L;

    public IngestionStoppedError(String message) {
        this(message, null);
    }

    public IngestionStoppedError(String message, @Nullable Throwable cause) {
        super(BlockOptions.ENRICHER_TYPE + " stops here, so that no row is lost or harmed. " + message, cause);
    }
}
