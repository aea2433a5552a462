package io.pinotconform.engine.internal.inspect;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.internal.record.ReshapeStep;
import io.pinotconform.engine.internal.reshape.StoredShape;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reshapes records as ingestion does, without a table. It needs no hash key: a value that would be hashed is redacted.
 * It leaves dropping to the caller. It belongs to one thread.
 */
public final class RecordReshaper {
    private final ReshapeStep _step;

    public RecordReshaper(BlockOptions config) {
        _step = ReshapeStep.withoutKey(config);
    }

    /** Stored extras as queries see them: without what {@code keepShape} has noted there. */
    public static String withoutShape(String extras) {
        return StoredShape.removeFrom(extras);
    }

    /**
     * One line of JSON, or the same array if nothing changes. Null if ingestion would reject the record, as malformed
     * or as past a limit once it is reshaped.
     */
    public byte @Nullable [] reshape(byte[] record) {
        try {
            JsonBuffer reshaped = _step.apply(record, 0, record.length);
            if (reshaped == null) {
                return record;
            }
            JsonBuffer compact = new JsonBuffer();
            compact.appendCompact(reshaped.bytes(), 0, reshaped.size(), false);
            return Arrays.copyOf(compact.bytes(), compact.size());
        } catch (BadJsonException fault) {
            return null;
        }
    }
}
