package io.pinotconform.engine.internal.framing;

import io.pinotconform.engine.internal.record.RecordScanner;
import io.pinotconform.engine.internal.record.ScannedRecord;
import io.pinotconform.json.BadJsonException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The next piece of a file: a record, or a rejection of text that is none. Exactly one of the two is set. */
public final class FramedRecord {
    private final long _line;
    private final @Nullable ScannedRecord _record;
    private final @Nullable Rejection _rejection;
    private final boolean _repaired;

    FramedRecord(long line, @Nullable ScannedRecord record, @Nullable Rejection rejection) {
        this(line, record, rejection, false);
    }

    private FramedRecord(long line, @Nullable ScannedRecord record, @Nullable Rejection rejection, boolean repaired) {
        _repaired = repaired;
        _line = line;
        _record = record;
        _rejection = rejection;
    }

    /** The record that {@code repairJson} makes of the rejected text, or else the rejection. */
    static FramedRecord repairedIfPossible(Rejection rejection, RecordScanner scanner, boolean joinsLines) {
        ScannedRecord record = rejection.repairedBy(scanner, joinsLines);
        return new FramedRecord(rejection.line(), record, record == null ? rejection : null, record != null);
    }

    /** For a range that is a record and no more, in a file that goes on. */
    static FramedRecord scan(byte[] in, int start, int end, long line, RecordScanner scanner, DropRules dropRules) {
        try {
            return new FramedRecord(line, scanner.scanAll(in, start, end), null);
        } catch (BadJsonException fault) {
            int kept = Math.min(end - start, scanner.maxRecordBytes());
            byte[] text = Arrays.copyOfRange(in, start, start + kept);
            BadJsonException cause = fault.isCutOff() ? BadJsonException.unfinished(fault.position(), false) : fault;
            // It may come from a line of JSON Lines, so no line break is repaired.
            return repairedIfPossible(
                    new Rejection(cause, start, line, text, kept == end - start, dropRules), scanner, false);
        }
    }

    FramedRecord asRepaired() {
        return new FramedRecord(_line, _record, _rejection, true);
    }

    public boolean isRepaired() {
        return _repaired;
    }

    /** The line on which it begins, from 1. */
    public long line() {
        return _line;
    }

    public @Nullable Rejection rejection() {
        return _rejection;
    }

    /** Only if there is no {@link #rejection}. It is valid until the file is read on. */
    public ScannedRecord record() {
        return Objects.requireNonNull(_record);
    }
}
