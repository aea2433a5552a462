package io.pinotconform.engine.internal.framing;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;

/**
 * The rows of a message that has several. Pinot adds the stream's metadata to the row around them after the decoder
 * has returned, and then forgets that row. So this list hands the metadata on when it is first read after that.
 */
public final class MessageRows extends AbstractList<GenericRow> implements RandomAccess {
    private final GenericRow _around;
    private final List<GenericRow> _rows;
    private boolean _handedOn;

    private MessageRows(GenericRow around, List<GenericRow> rows) {
        _around = around;
        _rows = rows;
    }

    /** Makes {@code around} stand for these rows. For none it is skipped, or Pinot 1.3 would ingest it. */
    public static GenericRow put(GenericRow around, List<GenericRow> rows) {
        around.clear();
        if (rows.isEmpty()) {
            around.putValue(GenericRow.SKIP_RECORD_KEY, true);
        } else {
            around.putValue(GenericRow.MULTIPLE_RECORDS_KEY, new MessageRows(around, rows));
        }
        return around;
    }

    /** Adds the rows that a conformed row stands for: itself, or what {@link #put} gave it. */
    public static void addTo(List<GenericRow> rows, GenericRow row) {
        Object several = row.getValue(GenericRow.MULTIPLE_RECORDS_KEY);
        if (several instanceof MessageRows) {
            rows.addAll(((MessageRows) several)._rows);
        } else if (row.getValue(GenericRow.SKIP_RECORD_KEY) == null) {
            rows.add(row);
        }
    }

    @Override
    public GenericRow get(int index) {
        if (!_handedOn) {
            for (Map.Entry<String, Object> field : _around.getFieldToValueMap().entrySet()) {
                if (StreamDataDecoderImpl.isSpecialKeyType(field.getKey())) {
                    _rows.forEach(row -> row.putValue(field.getKey(), field.getValue()));
                    _handedOn = true;
                }
            }
        }
        return _rows.get(index);
    }

    @Override
    public int size() {
        return _rows.size();
    }
}
