package io.pinotconform.engine.internal.framing;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonRepair;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies {@code repairJson} to a message that is broken as a whole. */
public final class MessageRepair {
    private MessageRepair() {}

    /** Null unless the corrected message can be split into records. */
    public static byte @Nullable [] of(byte[] message, int start, int end) {
        JsonRepair repair = JsonRepair.of(message, start, end, true, BlockOptions.MAX_RECORD_BYTES_LIMIT);
        if (repair == null) {
            return null;
        }
        byte[] json = repair.json();
        try {
            new MessageSplitter(Integer.MAX_VALUE).split(json, 0, json.length);
            return json;
        } catch (BadJsonException fault) {
            return null;
        }
    }

    /** A comma after an array's last element leaves an empty range, which is no record. */
    public static List<int[]> lessTrailingComma(List<int[]> records) {
        int last = records.size() - 1;
        return last > 0 && records.get(last)[0] == records.get(last)[1] ? records.subList(0, last) : records;
    }
}
