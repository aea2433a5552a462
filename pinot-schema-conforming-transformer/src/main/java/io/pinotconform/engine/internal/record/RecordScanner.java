package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonRepair;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import org.jspecify.annotations.Nullable;

/** Finds the end of a record, and holds it to the config's limits. It belongs to one thread. */
public abstract class RecordScanner {
    private final int _maxBytes;
    private final boolean _repairs;
    private final boolean _readsLines;

    RecordScanner(BlockOptions config) {
        _maxBytes = config.limits().maxRecordBytes();
        _repairs = config.policies().repairsJson();
        _readsLines = config.reshape().textLines();
    }

    /** For a caller that wants the records' JSON, and has no table. */
    public static RecordScanner withoutTable(BlockOptions config) {
        JsonScanner scanner = new JsonScanner(config.limits().maxDepth());
        return new RecordScanner(config) {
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

    /**
     * The record that {@code repairJson} makes of a range that failed its scan, or null if the option is off or the
     * range is not exactly one record even then.
     */
    public final @Nullable ScannedRecord scanRepaired(byte[] in, int from, int to, boolean joinsLines) {
        JsonRepair repair = _repairs ? JsonRepair.of(in, from, to, joinsLines, _maxBytes) : null;
        if (repair == null) {
            return null;
        }
        byte[] json = repair.json();
        try {
            ScannedRecord record = scan(json, 0, json.length);
            return record.end() == json.length ? record : null;
        } catch (BadJsonException fault) {
            return null;
        }
    }

    /** The same for a range that must hold nothing but the record. */
    public final ScannedRecord scanAll(byte[] in, int start, int end) {
        ScannedRecord record = scan(in, start, end);
        int after = JsonText.skipSpace(in, record.end(), end);
        if (after < end) {
            throw BadJsonException.expected(after, "',' or ']' after the record");
        }
        return record;
    }

    abstract ScannedRecord scanWithin(byte[] in, int start, int limit);

    public final boolean repairs() {
        return _repairs;
    }

    /** Whether {@code textLines} is set. */
    public final boolean readsLines() {
        return _readsLines;
    }

    public final int maxRecordBytes() {
        return _maxBytes;
    }
}
