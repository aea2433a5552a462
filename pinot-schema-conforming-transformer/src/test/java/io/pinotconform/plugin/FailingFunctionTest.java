package io.pinotconform.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.compat.FieldRequest;
import io.pinotconform.compat.PipelineOwner;
import io.pinotconform.compat.WriterBuffer;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Streams;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.List;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.BytesStreamMessage;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** In a stream, a record on which a function fails is a reject, and its message's other records are stored. */
public class FailingFunctionTest {
    private static final String REJECTS = ",'rejectedRecord':'JSON'";
    private static final String ABS = "'transformConfigs':[{'columnName':'out','transformFunction':'abs(n)'}]";
    private static final String MESSAGE = Json.text("[{'n':-1},{'n':'oops'},{'n':3}]");

    private static TestTable table(String columns, String config, String ingestion) throws IOException {
        return TestTable.of(
                "{'columns':{'out':'INT'" + columns + "},'config':{" + config + "},'ingestion':{" + ingestion + "}}");
    }

    private static JsonNode rejectOf(GenericRow row) {
        return Json.parse((String) row.getValue("rejectedRecord"));
    }

    @DataProvider
    Object[][] failures() {
        return new Object[][] {
            {ABS, "The function of 'out'"},
            {"'transformConfigs':[{'columnName':'out','transformFunction':'n'}]", "The function of 'out'"},
            {"'filterConfig':{'filterFunction':'abs(n) > 9'}", "The table's filter"},
        };
    }

    @Test(dataProvider = "failures")
    public void theRecordIsStoredAsAReject(String ingestion, String cause) throws Exception {
        TestTable table = table(REJECTS, "", ingestion);
        List<GenericRow> rows = Route.DECODER.ingest(table, MESSAGE).rows();
        assertEquals(rows.size(), 3);
        assertEquals(table.plan().restore(rows.get(0)), "{\"n\":-1}");
        assertEquals(table.plan().restore(rows.get(2)), "{\"n\":3}");
        JsonNode reject = rejectOf(rows.get(1));
        assertEquals(reject.get("reason").asText(), "TRANSFORM_FAILED");
        assertEquals(reject.get("text").asText(), "{\"n\":\"oops\"}");
        assertTrue(reject.get("message").asText().startsWith(cause), reject.toString());
    }

    @Test
    public void withoutARejectColumnItCostsOnlyItself() throws Exception {
        Route.DECODER
                .ingest(table("", "", ABS), MESSAGE)
                .assertRows("[{'out':1,'indexableExtras':{'n':-1}},{'out':3,'indexableExtras':{'n':3}}]");
    }

    @Test
    public void aDroppedValueThatTheFunctionReadIsInNoReject() throws Exception {
        TestTable table = table(REJECTS, "'fieldPathsToDrop':['n']", "'filterConfig':{'filterFunction':'abs(n) > 9'}");
        JsonNode reject = rejectOf(Route.WRAPPING_DECODER
                .ingest(table, Json.text("{'n':'hunter2','a':1}"))
                .rows()
                .get(0));
        assertEquals(reject.get("text").asText(), "{\"a\":1}");
        assertFalse(reject.toString().contains("hunter2"));
    }

    @Test
    public void aRejectsRowOnWhichTheFunctionFailsTooIsLeftOut() throws Exception {
        String ingestion =
                "'transformConfigs':[{'columnName':'out','transformFunction':'abs(coalesce(n, \\u0027x\\u0027))'}]";
        Route.DECODER
                .ingest(table(REJECTS, "", ingestion), MESSAGE)
                .assertRows("[{'out':1,'indexableExtras':{'n':-1}},{'out':3,'indexableExtras':{'n':3}}]");
    }

    @Test
    public void continueOnErrorKeepsTheRecord() throws Exception {
        Route.DECODER
                .ingest(table(REJECTS, "", ABS + ",'continueOnError':true"), MESSAGE)
                .assertRestores(MESSAGE);
    }

    @Test
    public void aFunctionThatNeedsMetadataIsNotTriedWithoutIt() throws Exception {
        TestTable table = table(REJECTS + ",'key':'INT'", "", """
                'filterConfig':{'filterFunction':'abs(coalesce(key, n)) > 9'},
                'transformConfigs':[{'columnName':'key','transformFunction':'abs(coalesce(__key, n))'},
                 {'columnName':'out','transformFunction':'abs(m)'}]""");
        try (Ingestion stream = new Ingestion(Route.DECODER, table)) {
            Outcome outcome = stream.consume(new BytesStreamMessage(
                    "7".getBytes(UTF_8),
                    Json.text("[{'n':'x'},{'m':'x'}]").getBytes(UTF_8),
                    Streams.metadata().build()));
            assertEquals(outcome.rows().get(0).getValue("key"), 7);
            assertEquals(table.plan().restore(outcome.rows().get(0)), "{\"n\":\"x\"}");
            assertEquals(rejectOf(outcome.rows().get(1)).get("reason").asText(), "TRANSFORM_FAILED");
        }
    }

    @Test
    public void aStreamsEnricherRejectsItToo() throws Exception {
        ConformPlan plan = table("", "", ABS).plan();
        RowEnricher enricher = new RowEnricher(
                plan.roles().config(),
                null,
                plan,
                new FieldRequest(true),
                new WriterBuffer("indexableExtras"),
                PipelineOwner.STREAM);
        GenericRow row = new GenericRow();
        row.putValue("n", "oops");
        assertEquals(
                expectThrows(RejectedRecordException.class, () -> enricher.enrich(row))
                        .reject()
                        .reason(),
                RejectReason.TRANSFORM_FAILED);
        assertTrue(row.getFieldToValueMap().isEmpty(), "Pinot logs the row");
    }
}
