package io.pinotconform.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.compat.IngestionStoppedError;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.RecordStream;
import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.engine.internal.rewrite.RowRewriter;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Streams;
import io.pinotconform.testing.TestTable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.BytesStreamMessage;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** What the cases of {@code recordsPath} cannot say: rejects beside rows, large files, and what is not split. */
public class RecordsPathTest {
    private static TestTable table(String options) throws IOException {
        return TestTable.of("{'columns':{'n':'INT','rejectedRecord':'JSON'},'config':{'recordsPath':'Records',"
                + "'fieldPathsToDrop':['pw']" + options + "}}");
    }

    /** Each row as its restored record, or as its reject's reason and text. */
    private static List<String> fates(Route route, TestTable table, String singleQuoted) throws Exception {
        Outcome outcome = route.ingest(table, singleQuoted.replace('\'', '"'));
        assertEquals(outcome.rejects(), List.of());
        ConformPlan plan = table.plan();
        return outcome.rows().stream()
                .map(row -> {
                    String record = plan.restore(row);
                    if (record != null) {
                        return sorted(record);
                    }
                    JsonNode reject = Json.parse((String) row.getValue("rejectedRecord"));
                    return reject.get("reason").asText() + " "
                            + reject.get("text").asText();
                })
                .map(text -> text.replace('"', '\''))
                .toList();
    }

    private static String sorted(String record) {
        Map<String, JsonNode> members = new TreeMap<>();
        Json.parse(record).properties().forEach(member -> members.put(member.getKey(), member.getValue()));
        return Json.write(members);
    }

    @DataProvider
    Object[] routes() {
        return Route.values();
    }

    @Test(dataProvider = "routes")
    public void rejectsKeepTheEnclosingMembersButNoDroppedValue(Route route) throws Exception {
        assertEquals(
                fates(route, table(""), "{'pw':'secret','Records':[{'n':1},[{'pw':'secret'}],null,{'n':2}],'a':1}"),
                List.of(
                        "{'a':1,'n':1}",
                        "NOT_AN_OBJECT [{}]\n{'a':1}",
                        "NOT_AN_OBJECT null\n{'a':1}",
                        "{'a':1,'n':2}"));
    }

    @Test(dataProvider = "routes")
    public void limitsAreForEachRecord(Route route) throws Exception {
        List<String> fates = fates(
                route,
                table(",'maxRecordBytes':40,'maxDepth':2"),
                "{'Records':[{'n':1},{'x':'" + "y".repeat(99) + "'},{'x':[[1]]},{'n':2}],'a':1}");
        assertEquals(
                fates.stream().map(fate -> fate.split(" ", -1)[0]).toList(),
                List.of("{'a':1,'n':1}", "TOO_LARGE", "TOO_DEEP", "{'a':1,'n':2}"));
    }

    @DataProvider
    Object[][] badElements() {
        List<Object[]> runs = new ArrayList<>();
        for (String bad : List.of(
                "{'x':nope,'pw':'secret'}", "{'x':'a'b','pw':'secret'}", "{'x':1,}", "{'x':1},'pw':'secret'}", "")) {
            for (String gap : List.of("", "\n  ")) {
                String message = "{'Records':[" + gap + "{'n':1}," + gap + bad + "," + gap + "{'n':2}],'a':1}";
                runs.add(new Object[] {Route.DECODER, message});
                runs.add(new Object[] {Route.READER, message});
            }
        }
        return runs.toArray(Object[][]::new);
    }

    @Test(dataProvider = "badElements")
    public void aMalformedElementCostsOnlyItself(Route route, String message) throws Exception {
        List<String> fates = fates(route, table(""), message);
        assertEquals(fates.size(), 3, fates.toString());
        assertEquals(List.of(fates.get(0), fates.get(2)), List.of("{'a':1,'n':1}", "{'a':1,'n':2}"));
        assertTrue(fates.get(1).startsWith("BROKEN_JSON") && fates.get(1).contains("'a':1"), fates.get(1));
        assertFalse(fates.get(1).contains("secret"), fates.get(1));
    }

    @Test
    public void aCutMessageCostsOnlyItselfAndShowsNoDroppedValue() throws Exception {
        String cut = "{'Records':[{'pw':'secret'},{'x':'" + "y".repeat(99) + "'},{'n'";
        List<String> fates =
                fates(Route.READER, table(",'maxRecordBytes':60"), cut + "\n{'Records':[{'n':1}]}\n" + cut);
        assertEquals(
                fates.stream().map(fate -> fate.split(" ", -1)[0]).toList(),
                List.of("BROKEN_JSON", "{'n':1}", "CUT_OFF"));
        assertFalse(fates.toString().contains("secret"), fates.toString());
    }

    @Test
    public void aLargeMessageIsStreamedWithTheMembersAfterItsArray() throws IOException {
        int count = 40_000;
        String pad = "x".repeat(150);
        String file = IntStream.range(0, count)
                .mapToObj(n -> n == 30_000 ? "{\"n\":?}" : "{\"n\":" + n + ",\"p\":\"" + pad + "\"}")
                .collect(Collectors.joining(",\n", "\n{\"Records\":[\n", "\n],\"last\":true}\n{\"n\":-1}"));
        ConformPlan plan = table(",'maxRecordBytes':1000").plan().throwingRejects();
        try (RecordStream records = plan.newConformer().read(new ByteArrayInputStream(file.getBytes(UTF_8)))) {
            GenericRow row = new GenericRow();
            for (int n = 0; n < count; n++) {
                if (n == 30_000) {
                    expectThrows(RejectedRecordException.class, () -> records.next(row));
                } else {
                    assertEquals(
                            sorted(plan.restore(records.next(row))),
                            "{\"last\":true,\"n\":" + n + ",\"p\":\"" + pad + "\"}");
                }
                assertEquals(records.line(), n + 3);
            }
            assertEquals(plan.restore(records.next(row)), "{\"n\":-1}");
            assertFalse(records.hasNext());
        }
    }

    @Test(dataProvider = "routes")
    public void copiesOfEnclosingMembersAreLimitedWhereAllRowsAreHeld(Route route) throws Exception {
        List<String> fates = fates(
                route,
                table(",'maxExpandedBytes':50000"),
                "{'Records':[" + "{'pw':'secret'},".repeat(99) + "{}],'a':'" + "y".repeat(999) + "'}");
        assertEquals(fates.size(), route == Route.READER ? 100 : 1);
        assertEquals(fates.get(0).startsWith("TOO_LARGE"), route != Route.READER);
        assertFalse(fates.toString().contains("secret"));
    }

    @Test(dataProvider = "routes")
    public void aMessageThatExpandsTooFarIsRejectedWhole(Route route) throws Exception {
        String message = "{'a':'" + "y".repeat(1 << 20) + "','Records':[" + "{'n':1},".repeat(1999) + "{'n':1}]}";
        List<String> fates = fates(route, table(""), message);
        assertEquals(fates.size(), 1);
        assertEquals(
                Json.parse(fates.get(0).replace("TOO_LARGE ", "").replace('\'', '"')),
                Json.parse(message.replace('\'', '"')));
    }

    @Test
    public void aFileGoesOnAfterAMessageThatExpandsTooFar() throws Exception {
        String records = "'Records':[" + "{'n':1},".repeat(999) + "{'n':1}]}\n";
        // Each is longer than a record may be, and the copies in each take more than maxExpandedBytes.
        List<String> fates = fates(
                Route.READER,
                table(",'maxExpandedBytes':50000,'maxRecordBytes':2000"),
                "{'a':'" + "y".repeat(900) + "'," + records + "{'a':'" + "y".repeat(850) + "'," + records);
        assertEquals(fates.size(), 1001);
        assertTrue(fates.get(0).startsWith("TOO_LARGE {'a':"), fates.get(0));
        assertTrue(fates.get(1).startsWith("{'a':"), fates.get(1));
    }

    @DataProvider
    Object[][] manyRecords() {
        return new Object[][] {{"{'Records':[", ",", "]}"}, {"[", ",", "]"}, {"", "\n", ""}};
    }

    @Test(dataProvider = "manyRecords")
    public void theRowsOfAMessageAreLimited(String start, String between, String end) throws Exception {
        TestTable table = table(",'maxExpandedBytes':5120");
        String nine = start + ("{'n':1}" + between).repeat(9);
        assertEquals(fates(Route.DECODER, table, nine + "{}" + end).size(), 10);
        String eleven = nine + "{}" + between + "{}" + end;
        assertEquals(fates(Route.DECODER, table, eleven), List.of("TOO_LARGE " + eleven));
    }

    @Test(dataProvider = "routes")
    public void eachRowGetsTheMetadataOfItsMessage(Route route) throws Exception {
        if (route.readsFiles()) {
            return;
        }
        TestTable table = TestTable.of("{'columns':{'n':'INT','__key':'STRING'},'config':{'recordsPath':'Records'}}");
        byte[] message = "{\"Records\":[{\"n\":1},{\"n\":2}]}".getBytes(UTF_8);
        try (Ingestion ingestion = new Ingestion(route, table)) {
            ingestion
                    .consume(new BytesStreamMessage(
                            "k".getBytes(UTF_8),
                            message,
                            Streams.message(message).getMetadata()))
                    .assertRows("[{'n':1,'__key':'k'},{'n':2,'__key':'k'}]");
        }
    }

    @Test
    public void decodedBytesStayBytes() throws IOException {
        ConformPlan plan = table("").plan();
        GenericRow decoded = new GenericRow();
        decoded.putValue("Records", List.of(Map.of("n", new byte[] {0x12})));
        GenericRow row = (GenericRow)
                ((List<?>) plan.newConformer().conform(decoded).getValue(GenericRow.MULTIPLE_RECORDS_KEY)).get(0);
        assertEquals(plan.restore(row), "{\"n\":\"12\"}");
        assertEquals(row.getValue("indexableExtras").toString(), "{\"n\":\"12\"}");
    }

    @Test
    public void aStoredRecordIsNotSplitAgain() throws Exception {
        TestTable table = table("");
        String record = "{\"Records\":[{\"a\":1},{\"a\":2}],\"n\":1}";
        GenericRow stored = Route.DECODER
                .ingest(table, "{\"Records\":[" + record + "]}")
                .rows()
                .get(0);
        ConformPlan plan = table.plan();
        assertEquals(
                plan.restore(new RowRewriter(plan.roles()).rewrite(stored, true).row()), record);
    }

    @Test
    public void aRejectedMessageIsNotReplayedAsOneRecord() throws Exception {
        TestTable before = TestTable.of("{'columns':{'n':'INT','rejectedRecord':'JSON'},'config':{'maxDepth':1}}");
        GenericRow stored =
                Route.DECODER.ingest(before, "{\"Records\":[{\"n\":1}]}").rows().get(0);
        assertEquals(
                new RowRewriter(table("").plan().roles()).rewrite(stored, true).kind(), RowRewriter.Kind.REJECT);
    }

    @Test(dataProvider = "routes")
    public void aMovedMemberIsStillParsedAndDropped(Route route) throws Exception {
        TestTable table = TestTable.of("{'columns':{'n':'INT'},'config':{'recordsPath':'Records',"
                + "'fieldPathsToParse':['log'],'fieldPathsToDrop':['log.pw']}}");
        route.ingest(table, Json.write(Map.of("log", "{\"pw\":1,\"k\":2}", "Records", List.of(Map.of("log", 3)))))
                .assertRows("[{'indexableExtras':{'log':3,'_outer1':{'log':{'k':2}}}}]");
    }

    @Test
    public void anEnricherThatCannotReturnRowsStops() throws IOException {
        TestTable table = table("");
        GenericRow row = new GenericRow();
        row.putValue("Records", new Object[] {Map.of("n", 1)});
        SchemaConformingTransformer enricher = new SchemaConformingTransformer(table.tableConfig(), table.schema());
        assertTrue(expectThrows(IngestionStoppedError.class, () -> enricher.enrich(row))
                .getMessage()
                .contains("recordsPath"));
    }
}
