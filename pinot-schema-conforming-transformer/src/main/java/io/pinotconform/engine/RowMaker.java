package io.pinotconform.engine;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.StoredJson;
import io.pinotconform.engine.internal.framing.DropRules;
import io.pinotconform.engine.internal.framing.Rejection;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.record.DerivedChecks;
import io.pinotconform.engine.internal.record.FilledRow;
import io.pinotconform.engine.internal.record.FunctionCheck;
import io.pinotconform.engine.internal.record.RecordEngine;
import io.pinotconform.engine.internal.record.ReshapeStep;
import io.pinotconform.engine.internal.record.ScannedRecord;
import io.pinotconform.engine.internal.record.StandInTimes;
import io.pinotconform.json.BadJsonException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Makes a row of each record and of each rejection, and tells the listener. Without a reject column, a rejection is
 * thrown instead. It belongs to one thread.
 */
final class RowMaker {
    private final Plan _plan;
    private final ConformListener _listener;
    private final RecordEngine _engine;
    private final StandInTimes _times;
    private final @Nullable DerivedChecks _derived;
    private final DropRules _dropRules;
    private final @Nullable ReshapeStep _reshape;
    private final @Nullable FieldSpec _rejectColumn;
    private @Nullable FunctionCheck _functions;

    /** For {@link Conformer#explain} alone. */
    private @Nullable ScannedRecord _lastAccepted;

    RowMaker(Plan plan, ConformListener listener, RecordEngine engine, StandInTimes times, boolean storesRejects) {
        _rejectColumn = storesRejects ? plan.layout().rejectedRecord() : null;
        _plan = plan;
        _listener = listener;
        _engine = engine;
        _times = times;
        _derived = DerivedChecks.of(plan, times);
        BlockOptions config = plan.layout().config();
        _dropRules = new DropRules(config);
        _reshape = config.reshape().isOn() ? ReshapeStep.withKey(config) : null;
    }

    void startStream() {
        _functions = FunctionCheck.of(_plan.layout());
    }

    DropRules dropRules() {
        return _dropRules;
    }

    /** Throws a {@link BadJsonException} if the table refuses the record. */
    GenericRow fill(ScannedRecord scanned, GenericRow row) {
        return fill(scanned, row, Map.of());
    }

    /** The same, where functions are to get some fields in another form than JSON gives them. */
    GenericRow fill(ScannedRecord scanned, GenericRow row, Map<String, Object> sources) {
        ScannedRecord record = _reshape == null ? scanned : _engine.reshape(scanned, _reshape);
        FilledRow filled = _engine.fill(record, row);
        if (!sources.isEmpty()) {
            sources.forEach(row::putValue);
        }
        if (_derived != null) {
            _derived.check(row);
        }
        if (_functions != null) {
            _functions.check(row);
        }
        List<String> misfits = filled.misfitColumns();
        for (int i = 0; i < misfits.size(); i++) {
            _listener.misfit(misfits.get(i));
        }
        for (int cut = _reshape == null ? 0 : _reshape.cutStrings(); cut > 0; cut--) {
            _listener.cutString();
        }
        _listener.conformed(filled.indexableBytes(), filled.unindexableBytes());
        _lastAccepted = record;
        return row;
    }

    /** Tells the listener that {@code repairJson} corrected what is conformed next. */
    void countRepair() {
        _listener.repaired();
    }

    /** For the record in a range of the input. The fault's position counts from {@code origin}. */
    Rejection rejection(BadJsonException fault, byte[] in, int origin, int from, int to, long line) {
        int kept = Math.min(to - from, _plan.limits().maxRecordBytes());
        byte[] text = Arrays.copyOfRange(in, from, from + kept);
        return new Rejection(fault, origin, line, text, kept == to - from, _dropRules);
    }

    GenericRow reject(Rejection rejection, GenericRow row) {
        forgetLast();
        // Pinot logs the row of a transformer that throws, and the row may hold dropped values.
        row.clear();
        Reject reject = new Reject(rejection);
        _listener.rejected(reject);
        if (_rejectColumn == null) {
            throw new RejectedRecordException(reject);
        }
        row.putValue(_rejectColumn.getName(), new StoredJson(reject.toJson()));
        Column extras = _plan.indexableExtras();
        if (extras != null) {
            row.putValue(extras.name(), StoredJson.EMPTY_OBJECT);
        }
        _plan.rowDefaults().addTo(row);
        _times.standIn(row, rejection::text);
        if (_functions != null && !_functions.passes(row)) {
            row.clear();
            throw new RejectedRecordException(reject);
        }
        return row;
    }

    /** Call it before the last record's bytes are written over. */
    void forgetLast() {
        _lastAccepted = null;
    }

    List<Placement> explainLast() {
        return _lastAccepted == null
                ? List.of()
                : _engine.explain(_lastAccepted).stream().map(Placement::new).collect(Collectors.toList());
    }
}
