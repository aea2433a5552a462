package io.pinotconform.index;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Turns the records of each value into the values of each row, for {@code JSON_EXTRACT_INDEX}. It only reads. */
final class RowValues {
    private final RowStarts _rows;

    RowValues(RowStarts rows) {
        _rows = rows;
    }

    Map<String, RoaringBitmap> rowsByValue(Map<String, RoaringBitmap> recordsByValue) {
        Map<String, RoaringBitmap> byValue = new HashMap<>();
        recordsByValue.forEach((value, records) -> {
            RoaringBitmap rows = new RoaringBitmap();
            RunSink sink = _rows.toRows(Runs.into(rows));
            records.forEach((int record) -> sink.add(record, record + 1));
            byValue.put(value, rows);
        });
        return byValue;
    }

    /** Of a row's several values it gives any one. The bitmaps hold records, or else rows. */
    @Nullable
    String[] oneForEach(int[] rows, int length, Map<String, RoaringBitmap> byValue, boolean ofRecords) {
        Int2ObjectMap<String> values = valuesInSpan(rows, length, byValue, ofRecords);
        @Nullable String[] found = new String[length];
        for (int i = 0; i < length; i++) {
            int end = start(rows[i] + 1, ofRecords);
            for (int id = start(rows[i], ofRecords); id < end && found[i] == null; id++) {
                found[i] = values.get(id);
            }
        }
        return found;
    }

    /** In the order of the row's records. */
    String[][] allForEach(int[] rows, int length, Map<String, RoaringBitmap> recordsByValue) {
        Int2ObjectMap<String> values = valuesInSpan(rows, length, recordsByValue, true);
        String[][] found = new String[length][];
        List<String> ofRow = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            ofRow.clear();
            for (int record = start(rows[i], true); record < start(rows[i] + 1, true); record++) {
                String value = values.get(record);
                if (value != null) {
                    ofRow.add(value);
                }
            }
            found[i] = ofRow.toArray(new String[0]);
        }
        return found;
    }

    /** The value of each record or row, from the least of these rows to the greatest. */
    private Int2ObjectMap<String> valuesInSpan(
            int[] rows, int length, Map<String, RoaringBitmap> byValue, boolean ofRecords) {
        int from = start(Arrays.stream(rows, 0, length).min().orElse(0), ofRecords);
        int to = start(Arrays.stream(rows, 0, length).max().orElse(-1) + 1, ofRecords);
        Int2ObjectMap<String> values = new Int2ObjectOpenHashMap<>(length);
        byValue.forEach((value, bitmap) -> {
            PeekableIntIterator ids = bitmap.getIntIterator();
            ids.advanceIfNeeded(from);
            while (ids.hasNext() && ids.peekNext() < to) {
                values.put(ids.next(), value);
            }
        });
        return values;
    }

    private int start(int row, boolean ofRecords) {
        return ofRecords ? _rows.start(Math.min(row, _rows.rows())) : row;
    }
}
