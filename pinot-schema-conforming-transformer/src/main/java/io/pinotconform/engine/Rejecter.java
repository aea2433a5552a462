package io.pinotconform.engine;

import java.util.Arrays;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;

/** Accounts for a record that was not accepted: as a row of the reject column if there is one, else by throwing. */
final class Rejecter {
    private final ConformPlan _plan;
    private final ConformListener _listener;
    private final StandInTimes _times;
    private final DroppedKeys _droppedKeys;

    Rejecter(ConformPlan plan, ConformListener listener, StandInTimes times) {
        _times = times;
        _plan = plan;
        _listener = listener;
        _droppedKeys = new DroppedKeys(plan.layout().config().fieldPathsToDrop());
    }

    /** For the record in a range of a message, whose byte offsets count from {@code origin}. */
    GenericRow reject(Fault fault, byte[] in, int origin, int from, int to, GenericRow row) {
        int kept = Math.min(to - from, _plan.limits().maxRecordBytes());
        byte[] text = Arrays.copyOfRange(in, from, from + kept);
        return reject(describe(fault.reason(), fault.describe(origin), 0, text, kept == to - from), row);
    }

    Reject describe(RejectReason reason, String message, long line, byte[] text, boolean whole) {
        PathState root = _plan.states()[0];
        return new Reject(
                reason,
                message,
                line,
                text,
                whole,
                bytes -> RejectRedactor.lessDropped(bytes, whole, root, _droppedKeys));
    }

    GenericRow reject(Reject reject, GenericRow row) {
        // Pinot logs the row of a transformer that throws, and the row may hold dropped values.
        row.clear();
        _listener.rejected(reject);
        FieldSpec column = _plan.layout().rejectedRecord();
        if (column == null) {
            throw new RejectedRecordException(reject);
        }
        row.putValue(column.getName(), new StoredJson(reject.toJson()));
        Column extras = _plan.indexableExtras();
        if (extras != null) {
            row.putValue(extras.name(), StoredJson.EMPTY_OBJECT);
        }
        _plan.rowDefaults().addTo(row);
        _times.standIn(row, reject::text);
        return row;
    }
}
