package io.pinotconform.it.realtime;

import static org.testng.Assert.assertEquals;

import io.pinotconform.cli.sql.SqlRunner;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.segment.spi.IndexSegment;

/** What a user can get out of a segment, consuming or sealed. */
record SegmentView(TestTable table, IndexSegment segment) {
    /** The answer's rows, each as its cells with {@code |} between them. */
    List<String> query(String sql) {
        return SqlRunner.run(table.tableConfig(), table.schema(), List.of(segment), sql).rows().stream()
                .map(row -> Arrays.stream(row).map(SegmentView::text).collect(Collectors.joining("|")))
                .toList();
    }

    private static String text(Object cell) {
        return cell instanceof String text ? text : Json.write(cell);
    }

    long count(String condition) {
        return Long.parseLong(
                query("SELECT COUNT(*) FROM logs WHERE " + condition).get(0));
    }

    /** The record of each row that holds one, in the order of the stream. */
    List<String> restored() throws IOException {
        ConformPlan plan = table.plan();
        List<String> records = new ArrayList<>();
        try (PinotSegmentRecordReader reader = new PinotSegmentRecordReader()) {
            reader.init(segment);
            while (reader.hasNext()) {
                String record = plan.restore(reader.next());
                if (record != null) {
                    records.add(record);
                }
            }
        }
        return records;
    }

    void assertRestores(List<String> records) throws IOException {
        assertRestored(restored(), records);
    }

    void assertRestored(List<String> restored, List<String> records) {
        assertEquals(restored.size(), records.size());
        for (int i = 0; i < records.size(); i++) {
            Records.assertRestored(table, restored.get(i), Json.parse(records.get(i)));
        }
    }
}
