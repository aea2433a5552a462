package io.pinotconform.engine.internal.inspect;

import io.pinotconform.engine.internal.json.JsonRepair;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What {@code repairJson} would make of a rejected line of a file. Immutable. */
public final class Repairs {
    private final JsonRepair _repair;

    private Repairs(JsonRepair repair) {
        _repair = repair;
    }

    /** Null if the text would still be rejected, or needs no repair. Only the original bytes show a bad byte. */
    public static @Nullable Repairs of(byte[] text, int maxRecordBytes) {
        JsonRepair repair = JsonRepair.of(text, 0, text.length, false, maxRecordBytes);
        return repair != null && repair.isOneObject() ? new Repairs(repair) : null;
    }

    /** The corrected record. Nothing is dropped from it. */
    public byte[] json() {
        return _repair.json();
    }

    /** Each kind of fault, in words for a sentence, such as "a trailing comma". */
    public List<String> faults() {
        return _repair.faults().stream().map(JsonRepair.Fault::words).collect(Collectors.toList());
    }

    /** Whether a byte was not UTF-8. If many records have one, the file is likely in another encoding. */
    public boolean hasBadByte() {
        return _repair.faults().contains(JsonRepair.Fault.NOT_UTF8);
    }
}
