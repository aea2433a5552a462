package io.pinotconform.plugin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertNull;
import static org.testng.Assert.expectThrows;

import io.pinotconform.engine.ConformListener;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.Reject;
import io.pinotconform.testing.Case;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Streams;
import io.pinotconform.testing.TestTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.BytesStreamMessage;
import org.apache.pinot.spi.stream.StreamMessageMetadata;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class ConformingMessageDecoderTest {
    private static final String TABLE = "{'columns':{'a':'INT'}}";
    private static final String TABLE_WITH_METADATA = """
            {'columns':{'a':'INT','__key':'STRING','__header$trace':'STRING','__metadata$offset':'LONG',
                        'upper':'STRING'},
             'ingestion':{'transformConfigs':[{'columnName':'upper','transformFunction':'upper(__key)'}]}}""";
    private static final String METADATA = "'__key':'k1','__header$trace':'t1','__metadata$offset':7,'upper':'K1'";

    @DataProvider
    Object[] streamRoutes() {
        return Stream.of(Route.values()).filter(route -> !route.readsFiles()).toArray();
    }

    @Test(dataProvider = "streamRoutes")
    public void streamMetadataFillsItsColumnsAndIsNoPartOfTheRecord(Route route) throws Exception {
        Outcome outcome = consumeWithMetadata(route, "{'a':1,'b':2}");
        outcome.assertRows("[{'a':1,'indexableExtras':{'b':2}," + METADATA + "}]");
        outcome.assertRestores(Json.text("{'a':1,'b':2}"));
    }

    @DataProvider
    Object[] messagesOfTwoRecords() {
        return new Object[] {"[{'a':1},{'a':2}]", "{'a':1}\n{'a':2}\n", " {'a':1} {'a':2}"};
    }

    @Test(dataProvider = "messagesOfTwoRecords")
    public void eachRowOfAMessageGetsItsMetadata(String message) throws Exception {
        consumeWithMetadata(Route.DECODER, message).assertRows("[{'a':1," + METADATA + "},{'a':2," + METADATA + "}]");
    }

    @Test
    public void aRecordKeyNamedLikeStreamMetadataIsKept() throws Exception {
        Outcome outcome = consumeWithMetadata(Route.DECODER, "{'__key':'mine'}");
        outcome.assertRows("[{'indexableExtras':{'__key':'mine'}," + METADATA + "}]");
        outcome.assertRestores(Json.text("{'__key':'mine'}"));
    }

    @Test
    public void anEmptyArrayGivesNoRowAndNoError() throws Exception {
        consumeWithMetadata(Route.DECODER, " [ ] ").assertRows("[]");
    }

    @DataProvider
    Object[] brokenMessages() {
        return new Object[] {
            "",
            "7",
            "null",
            "'text'",
            "[1]",
            "[{'a':1},{'a':",
            "{'a':1}}",
            "{'a':1,}",
            "{'a' 1}",
            "{a:1}",
            "{'a':01}",
            "{'b':1.}",
            "{'b':-}",
            "{'b':1e}",
            "{'b':NaN}",
            "{'b':[1 2]}",
            "{'b':[1}}",
            "{'b':'\\x'}",
            "{'b':'\\u12g4'}",
            "{'b':'\t'}",
            "{'b':'\u00ff'}",
            "{'\u00c3':1}",
            "{'b':'\u00c0\u0080'}",
            "{'b':'\u00ed\u00a0\u0080'}",
            "{'b':'\u00f4\u0090\u0080\u0080'}",
            "{'b':" + "[".repeat(100_000)
        };
    }

    /** Each character of the message is one byte. */
    @Test(dataProvider = "brokenMessages")
    public void aBrokenMessageIsRejectedAndLeavesNoTrace(String message) throws Exception {
        try (Ingestion ingestion = new Ingestion(Route.DECODER, TestTable.of(TABLE))) {
            Outcome outcome = ingestion.ingest(Json.text(message).getBytes(ISO_8859_1));
            assertEquals(outcome.describe(), "[]");
            assertEquals(outcome.rejects().size(), 1);
            ingestion.ingest(bytes("{'c':3}")).assertRows("[{'indexableExtras':{'c':3}}]");
        }
    }

    @Test
    public void aBrokenElementCostsOnlyItselfAndIsCounted() throws Exception {
        TestTable table = TestTable.of(TABLE);
        List<Reject> rejects = new ArrayList<>();
        Conformer conformer = table.plan().newConformer(new ConformListener() {
            @Override
            public void rejected(Reject reject) {
                rejects.add(reject);
            }
        });
        String message = Json.text("[{'a':1},{'a':tru},{'a':3}]");
        conformer.conform(bytes(message), 0, message.length(), new GenericRow());
        assertEquals(rejects.stream().map(Reject::text).toList(), List.of(Json.text("{'a':tru}")));
        Route.DECODER.ingest(table, message).assertRows("[{'a':1},{'a':3}]");
    }

    @Test
    public void readsOnlyItsSliceOfThePayload() throws Exception {
        TestTable table = TestTable.of(TABLE);
        ConformingMessageDecoder decoder = new ConformingMessageDecoder();
        Streams.start(decoder, Map.of(), table, table.fieldsToRead());
        byte[] payload = bytes("xx{'a':1,'b':'some text'}{'a':2}");
        GenericRow row = decoder.decode(payload, 2, 23, new GenericRow());
        Records.assertRestored(table, table.plan().restore(row), Json.of("{'a':1,'b':'some text'}"));
        for (int length = 0; length < 23; length++) {
            assertNull(decoder.decode(payload, 2, length, new GenericRow()), "length " + length);
        }
    }

    @Test
    public void aTableWithoutTheBlockIsRefusedAtStartUp() throws Exception {
        TestTable table = TestTable.of(TABLE).withoutBlock();
        Case.assertMentions(startFailure(table, Map.of()), "enrichmentConfigs", "schemaConforming");
    }

    @Test
    public void anUnknownDelegateIsRefusedAtStartUp() throws Exception {
        Case.assertMentions(
                startFailure(TestTable.of(TABLE), Map.of("delegate", "com.example.Gone")), "com.example.Gone");
    }

    private static Exception startFailure(TestTable table, Map<String, String> properties) {
        return expectThrows(
                Exception.class, () -> Streams.start(new ConformingMessageDecoder(), properties, table, Set.of()));
    }

    private static Outcome consumeWithMetadata(Route route, String message) throws Exception {
        GenericRow headers = new GenericRow();
        headers.putValue("trace", "t1");
        headers.putValue("unused", new byte[] {1});
        StreamMessageMetadata metadata = Streams.metadata()
                .setHeaders(headers)
                .setMetadata(Map.of("offset", "7"))
                .build();
        try (Ingestion ingestion = new Ingestion(route, TestTable.of(TABLE_WITH_METADATA))) {
            return ingestion.consume(new BytesStreamMessage(bytes("k1"), bytes(message), metadata));
        }
    }

    private static byte[] bytes(String singleQuoted) {
        return Json.text(singleQuoted).getBytes(UTF_8);
    }
}
