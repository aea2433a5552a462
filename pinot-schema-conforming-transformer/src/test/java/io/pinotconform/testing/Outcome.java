package io.pinotconform.testing;

import static org.testng.Assert.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.engine.ConformPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;

/** The rows that came out of Pinot's transform pipeline for a message or a file, and what was refused on the way. */
public record Outcome(TestTable table, List<GenericRow> rows, List<Exception> rejects) {
    Outcome(TestTable table) {
        this(table, new ArrayList<>(), new ArrayList<>());
    }

    void process(TransformPipeline pipeline, GenericRow decoded) {
        pipeline.processRow(decoded).getTransformedRows().forEach(row -> rows.add(row.copy()));
    }

    /** The rows in the case format, as a text that is equal for equal values. */
    public String describe() {
        return Json.canonical(JsonUtils.newArrayNode()
                .addAll(rows.stream().map(table::describe).toList()));
    }

    /** Asserts that nothing was rejected, and that the rows are these, in the case format. */
    public void assertRows(JsonNode expected) {
        assertEquals(rejects, List.of(), "rejected: " + rejects);
        assertEquals(describe(), Json.canonical(expected));
    }

    public void assertRows(String singleQuoted) {
        assertRows(Json.of(singleQuoted));
    }

    /** Asserts that nothing was rejected, and that the rows give back the records of this message. */
    public void assertRestores(String message) throws IOException {
        assertRestores(message, table.plan());
    }

    /** The same with a plan of the table, which a test of many records compiles once. */
    public void assertRestores(String message, ConformPlan plan) throws IOException {
        assertEquals(rejects, List.of(), "rejected: " + rejects);
        List<JsonNode> records = Json.records(message);
        assertEquals(rows.size(), records.size(), "rows");
        for (int i = 0; i < rows.size(); i++) {
            Records.assertRestored(table, plan.restore(rows.get(i)), records.get(i));
        }
    }
}
