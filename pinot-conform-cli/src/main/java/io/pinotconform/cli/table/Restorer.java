package io.pinotconform.cli.table;

import io.pinotconform.cli.output.RecordFormat;
import io.pinotconform.engine.ConformPlan;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;

/** Streams the records out of a table folder in load order, with one segment open at a time. */
public final class Restorer {
    private Restorer() {}

    /** Returns the number of rows that were passed over because they hold a reject and no record. */
    public static long restore(TableFolder table, RecordFormat.Sink sink) throws IOException {
        ConformPlan plan = table.definition().plan();
        List<FieldSpec> withoutNulls = table.definition().columnsWithoutNulls();
        long rejects = 0;
        GenericRow row = new GenericRow();
        for (Manifest.Segment stored : table.segments()) {
            IndexSegment segment = table.openSegment(stored);
            try (PinotSegmentRecordReader reader = new PinotSegmentRecordReader()) {
                reader.init(segment);
                while (reader.hasNext()) {
                    row.clear();
                    reader.next(row);
                    withoutNulls.forEach(column -> removeDefault(row, column));
                    String record = plan.restore(row);
                    if (record == null) {
                        rejects++;
                    } else {
                        sink.accept(record);
                    }
                }
            } finally {
                segment.destroy();
            }
        }
        return rejects;
    }

    private static void removeDefault(GenericRow row, FieldSpec column) {
        Object filler = column.getDefaultNullValue();
        if (Objects.deepEquals(
                row.getValue(column.getName()), column.isSingleValueField() ? filler : new Object[] {filler})) {
            row.removeValue(column.getName());
        }
    }
}
