package io.pinotconform.engine.internal.record;

import io.pinotconform.config.ConformConfig;
import io.pinotconform.engine.internal.json.BadJsonException;
import io.pinotconform.engine.internal.json.JsonScanner;

/** Finds the end of a record, and holds it to the config's limits. It belongs to one thread. */
public abstract class RecordScanner {
    private final int _maxBytes;

    RecordScanner(ConformConfig.Limits limits) {
        _maxBytes = limits.maxRecordBytes();
    }

    /** For a caller that wants the records' JSON, and has no table. */
    public static RecordScanner withoutTable(ConformConfig.Limits limits) {
        JsonScanner scanner = new JsonScanner(limits.maxDepth());
        return new RecordScanner(limits) {
            @Override
            ScannedRecord scanWithin(byte[] in, int start, int limit) {
                scanner.reset(in, limit);
                int end = scanner.skipValue(start, 0);
                if (in[start] != '{') {
                    throw RefusedRecordException.notAnObject(start);
                }
                boolean spaced = (scanner.takeFlags() & JsonScanner.SPACED) != 0;
                return new ScannedRecord(in, start, end, spaced, scanner.depth() > DeepStack.USUAL_DEPTH);
            }
        };
    }

    /** Checks the record that begins at {@code start}, or throws a {@link BadJsonException}. */
    public final ScannedRecord scan(byte[] in, int start, int limit) {
        boolean capped = limit - start > _maxBytes;
        try {
            return scanWithin(in, start, capped ? start + _maxBytes : limit);
        } catch (BadJsonException fault) {
            throw capped && fault.isCutOff() ? RefusedRecordException.tooLarge(start + _maxBytes, _maxBytes) : fault;
        }
    }

    abstract ScannedRecord scanWithin(byte[] in, int start, int limit);

    public final int maxRecordBytes() {
        return _maxBytes;
    }
}
