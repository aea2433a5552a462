package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.column.NonJsonValues;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import java.util.List;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Takes records from bytes to rows. Each method throws a {@link BadJsonException} for a record that cannot be accepted,
 * and none depends on the call before it. It belongs to one thread.
 */
public final class RecordEngine extends RecordScanner {
    /** After a longer record the buffers are made anew, so that none stays large or holds the record. */
    private static final int LARGE_RECORD_BYTES = 1 << 18;

    private final Plan _plan;
    private final NonJsonValues _nonJson;
    private final StandInTimes _times;
    private RecordSteps _steps;

    /** The record whose outline the steps hold, unused. Scanning leaves one, which saves a second pass. */
    private @Nullable ScannedRecord _outlined;

    public RecordEngine(Plan plan, NonJsonValues nonJson, StandInTimes times) {
        super(plan.layout().config());
        _plan = plan;
        _nonJson = nonJson;
        _times = times;
        _steps = new RecordSteps(plan, nonJson, times);
    }

    @Override
    ScannedRecord scanWithin(byte[] in, int start, int limit) {
        _outlined = null;
        try {
            ScannedRecord record = outline(in, start, limit);
            _outlined = record;
            return record;
        } catch (BadJsonException fault) {
            releaseIfLarge(fault.position() - start);
            throw fault;
        }
    }

    private ScannedRecord outline(byte[] in, int start, int limit) {
        try {
            return _steps.outline(in, start, limit, false);
        } catch (BadJsonException fault) {
            if (!fault.isTooDeep() || _plan.limits().maxDepth() <= DeepStack.USUAL_DEPTH) {
                throw fault;
            }
            return DeepStack.call(() -> _steps.outline(in, start, limit, true));
        }
    }

    /** The record as the step reshapes it, which is valid until the step's next use. */
    public ScannedRecord reshape(ScannedRecord record, ReshapeStep step) {
        JsonBuffer reshaped = step.apply(record.bytes(), record.start(), record.end());
        _nonJson.follow(record.bytes(), reshaped == null ? null : reshaped.bytes(), step::originOf);
        if (reshaped == null) {
            return record;
        }
        ScannedRecord scanned = scan(reshaped.bytes(), 0, reshaped.size()).withShape(step.shape());
        _outlined = scanned;
        return scanned;
    }

    /** Replaces the row's content with the record. */
    public FilledRow fill(ScannedRecord record, GenericRow row) {
        row.clear();
        takeOutline(record);
        try {
            return record.isDeep() ? DeepStack.call(() -> _steps.fill(record, row)) : _steps.fill(record, row);
        } finally {
            releaseIfLarge(record.end() - record.start());
        }
    }

    /** Where each value of the record goes. */
    public List<PlacedValue> explain(ScannedRecord record) {
        takeOutline(record);
        try {
            return record.isDeep() ? DeepStack.call(() -> _steps.explain(record)) : _steps.explain(record);
        } finally {
            releaseIfLarge(record.end() - record.start());
        }
    }

    // It is the very scan that counts, not the range.
    @SuppressWarnings("ReferenceEquality")
    private void takeOutline(ScannedRecord record) {
        if (record != _outlined) {
            scanWithin(record.bytes(), record.start(), record.end());
        }
        _outlined = null;
    }

    private void releaseIfLarge(int recordBytes) {
        if (recordBytes > LARGE_RECORD_BYTES) {
            _steps = new RecordSteps(_plan, _nonJson, _times);
        }
    }
}
