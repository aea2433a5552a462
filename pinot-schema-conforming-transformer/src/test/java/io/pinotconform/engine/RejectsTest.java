package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertNull;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.ConfigException;
import io.pinotconform.testing.Case;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.TestTable;
import java.util.Base64;
import java.util.List;
import org.apache.pinot.spi.config.table.DedupConfig;
import org.apache.pinot.spi.config.table.UpsertConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class RejectsTest {
    private static final String LIMITS = "'maxDepth':3,'maxRecordBytes':60,'fieldPathsToDrop':['**.pw']";
    private static final String STORING = "{'columns':{'a':'INT','rejectedRecord':'JSON'},'config':{" + LIMITS + "}}";

    /** The message, the reason, the byte offset, and the text that is kept. */
    @DataProvider
    Object[][] rejects() {
        String filler = "x".repeat(60);
        return new Object[][] {
            {"{'a':tru}", RejectReason.BROKEN_JSON, 8, "{'a':tru}"},
            {"{'a':1,}", RejectReason.BROKEN_JSON, 7, "{'a':1,}"},
            {"{'a':01}", RejectReason.BROKEN_JSON, 6, "{'a':01}"},
            {"{'a':1} oops", RejectReason.BROKEN_JSON, 8, "{'a':1} oops"},
            {"{'pw':'broken text has no paths'", RejectReason.CUT_OFF, 32, "{'pw [the rest may hold a dropped value]"},
            {"'text'", RejectReason.NOT_AN_OBJECT, 0, "'text'"},
            {"{'b':[[[]]]}", RejectReason.TOO_DEEP, 7, "{'b':[[[]]]}"},
            {
                "{'pw':1,'b':[[[{'pw':{'c':[2]},'k':3},{}]]],'p\\u0077':4}",
                RejectReason.TOO_DEEP,
                14,
                "{'b':[[[{'k':3},{}]]]}"
            },
            {"{'b':'" + filler + "'}", RejectReason.TOO_LARGE, 60, "{'b':'" + filler.substring(6)},
            {"{'b':1,'pw':'" + filler + "'}", RejectReason.TOO_LARGE, 60, "{'b':1,"}
        };
    }

    @Test(dataProvider = "rejects")
    public void becomesARowOfTheRejectColumn(String message, RejectReason reason, int offset, String text)
            throws Exception {
        TestTable table = TestTable.of(STORING);
        for (Route route : List.of(Route.DECODER, Route.READER)) {
            Outcome outcome = route.ingest(table, Json.text(message));
            assertEquals(outcome.rows().size(), 1);
            JsonNode row = table.describe(outcome.rows().get(0));
            assertEquals(row.size(), 1, row.toString());
            assertEquals(row.at("/rejectedRecord/reason").asText(), reason.name());
            assertTrue(row.at("/rejectedRecord/message").asText().contains("offset " + offset + "."), row.toString());
            assertEquals(row.at("/rejectedRecord/text").asText(), Json.text(text));
            assertEquals(row.at("/rejectedRecord/cut").asBoolean(), reason == RejectReason.TOO_LARGE);
            assertNull(table.plan().restore(outcome.rows().get(0)));
        }
    }

    @Test(dataProvider = "rejects")
    public void isThrownWithoutThatColumnAndLeavesNothingBehind(
            String message, RejectReason reason, int offset, String text) throws Exception {
        Conformer conformer = TestTable.of("{'columns':{'a':'INT'},'config':{" + LIMITS + "}}")
                .plan()
                .newConformer();
        GenericRow row = new GenericRow();
        conform(conformer, "{'a':5,'b_noIndex':1}", row);
        Reject reject = expectThrows(RejectedRecordException.class, () -> conform(conformer, message, row))
                .reject();
        assertEquals(reject.reason(), reason);
        assertTrue(reject.message().contains("offset " + offset + "."), reject.message());
        assertEquals(reject.text(), Json.text(text));
        assertEquals(row.getFieldToValueMap().size(), 0);
        assertEquals(conform(conformer, "{}", row).getFieldToValueMap().toString(), "{indexableExtras={}}");
    }

    @Test
    public void aRecordAtEachLimitIsAccepted() throws Exception {
        String message = Json.text("{'b':[[1]],'c':'" + "x".repeat(42) + "'}");
        assertEquals(message.length(), 60);
        for (Route route : Route.values()) {
            route.ingest(TestTable.of(STORING), message).assertRestores(message);
        }
    }

    @Test
    public void aBadElementCostsOnlyItself() throws Exception {
        String message = "[{'a':1},7,{'a':tru},{'b':[[[1]]]},[{'pw':1}],{'a':2} x,{'b':'%s'},{'a':3}]";
        TestTable table = TestTable.of(STORING);
        for (Route route : List.of(Route.DECODER, Route.READER)) {
            List<String> rows = route.ingest(table, Json.text(message.formatted("x".repeat(60)))).rows().stream()
                    .map(table::describe)
                    .map(row -> row.has("a")
                            ? row.get("a").asText()
                            : row.at("/rejectedRecord/reason").asText())
                    .toList();
            assertEquals(
                    String.join(" ", rows),
                    "1 NOT_AN_OBJECT BROKEN_JSON TOO_DEEP NOT_AN_OBJECT BROKEN_JSON TOO_LARGE 3",
                    route.name());
        }
    }

    @Test
    public void aFileReaderPassesOverNulsAndTombstones() throws Exception {
        TestTable table = TestTable.of(STORING);
        List<String> rows = Route.READER.ingest(table, Json.text("\0\0{'a':1}\nnull\n{'a':2}")).rows().stream()
                .map(row -> table.describe(row).path("a").asText())
                .toList();
        assertEquals(rows, List.of("1", "2"));
    }

    @Test
    public void bytesThatAreNoTextAreKeptWhole() throws Exception {
        byte[] message = "{\"b\":\"caf\u00e9\"}".getBytes(ISO_8859_1);
        TestTable table = TestTable.of(STORING);
        for (Route route : List.of(Route.DECODER, Route.WRAPPING_DECODER)) {
            try (Ingestion ingestion = new Ingestion(route, table)) {
                JsonNode reject =
                        table.describe(ingestion.ingest(message).rows().get(0)).get("rejectedRecord");
                assertEquals(reject.get("reason").asText(), route.readsBytes() ? "BROKEN_JSON" : "UNDECODABLE");
                assertEquals(Base64.getDecoder().decode(reject.get("base64").asText()), message);
            }
        }
    }

    @DataProvider
    Object[][] primaryKeys() {
        return new Object[][] {
            {"{'id':1,'k':'abc'}", true},
            {"{'id':'1','k':'a'}", true},
            {"{'k':'a'}", false},
            {"{'id':null,'k':'a'}", false},
            {"{'id':'x','k':'a'}", false},
            {"{'id':1,'k':'abcd'}", false}
        };
    }

    @Test(dataProvider = "primaryKeys")
    public void aPrimaryKeyMustFitWhole(String message, boolean accepted) throws Exception {
        for (boolean upsert : new boolean[] {true, false}) {
            TestTable table = keyed("{'columns':{'id':'INT','k':{'dataType':'STRING','maxLength':3}}}", upsert);
            for (Route route : List.of(Route.DECODER, Route.READER, Route.WRAPPING_DECODER)) {
                Outcome outcome = route.ingest(table, Json.text(message));
                assertEquals(outcome.rows().size(), accepted ? 1 : 0);
                assertEquals(outcome.rejects().size(), accepted ? 0 : 1);
            }
        }
    }

    @Test
    public void theRejectColumnIsRefusedWhereItsRowsWouldOverwriteOthers() throws Exception {
        TestTable table = keyed("{'columns':{'id':'INT','k':'STRING','rejectedRecord':'JSON'}}", true);
        Case.assertMentions(expectThrows(ConfigException.class, table::plan), "rejectedRecord", "upsert");
    }

    private static TestTable keyed(String definition, boolean upsert) throws Exception {
        TestTable table = TestTable.of(definition);
        table.schema().setPrimaryKeyColumns(List.of("id", "k"));
        if (upsert) {
            table.tableConfig().setUpsertConfig(new UpsertConfig(UpsertConfig.Mode.FULL));
        } else {
            table.tableConfig().setDedupConfig(new DedupConfig());
        }
        return table;
    }

    private static GenericRow conform(Conformer conformer, String singleQuoted, GenericRow row) {
        byte[] bytes = Json.text(singleQuoted).getBytes(UTF_8);
        return conformer.conform(bytes, 0, bytes.length, row);
    }
}
