package io.pinotconform.it.realtime;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.plugin.ConformingMessageDecoder;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.StandInJsonDecoder;
import java.io.IOException;
import java.util.List;
import org.testng.Assert.ThrowingRunnable;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** A table that is wired wrongly fails with the fix, and no dropped value reaches the server's log. */
public class MiswiringTest extends KafkaTestBase {
    private static final String RECORD = Json.text("{'ts':" + TIME + ",'level':'INFO','auth':{'token':'" + SECRET
            + "'},'user':{'id':7,'password':'" + SECRET + "'},'unknown':'kept'}");
    private static final List<byte[]> MESSAGES = utf8(List.of(RECORD, RECORD, RECORD));
    private static final String USE_OUR_DECODER =
            "set the stream's decoder class to " + ConformingMessageDecoder.class.getName();
    private static final String REMOVE_BUILT_IN = "Remove ingestionConfig.schemaConformingTransformerConfig.";
    private static final String OTHER_ENRICHER =
            "{'enricherType':'generateColumn','properties':{'fieldToFunctionMap':{'service':'lower(level)'}}}";

    private static ExampleTable stockDecoder() throws IOException {
        return new ExampleTable().stream("decoder.class.name", StandInJsonDecoder.class.getName());
    }

    private static ExampleTable withBuiltIn(ExampleTable table) {
        return table.ingestion(
                "schemaConformingTransformerConfig",
                "{'indexableExtrasField':'indexableExtras','unindexableExtrasField':'unindexableExtras'}");
    }

    /** One start shows both faults, because Pinot takes seconds to give up on a decoder. */
    @Test
    public void theDecoderRefusesToStartOnASchemaFaultOrBesideTheBuiltIn() throws Exception {
        ExampleTable table = withBuiltIn(new ExampleTable().column("auth.token", "STRING"));
        try (ServerLog log = new ServerLog()) {
            expectThrows(Exception.class, () -> consume(table, MESSAGES).close());
            // Pinot throws only that its attempts ran out.
            log.assertHas("Column 'auth.token' can never be filled: 'auth.token' in fieldPathsToDrop covers its path");
            log.assertHas(REMOVE_BUILT_IN);
            log.assertLacks(SECRET);
        }
    }

    @DataProvider
    public Object[][] enricherFaults() throws IOException {
        String aggregation = "[{'columnName':'durationMs','aggregationFunction':'SUM(took)'}]";
        return new Object[][] {
            {stockDecoder().column("auth.token", "STRING"), "Column 'auth.token' can never be filled"},
            {withBuiltIn(stockDecoder()), REMOVE_BUILT_IN},
            {
                stockDecoder().enricherBeforeOurs(OTHER_ENRICHER),
                "the enricher 'generateColumn' runs before it; list ours first. To keep them, " + USE_OUR_DECODER
            },
            {
                stockDecoder().ingestion("aggregationConfigs", aggregation),
                "the table has aggregationConfigs. To keep them, " + USE_OUR_DECODER
            }
        };
    }

    @Test(dataProvider = "enricherFaults")
    public void theEnricherStopsTheStreamBeforeItsFirstMessage(ExampleTable table, String message) {
        assertStops(() -> consumeWithUris(table, MESSAGES).close(), message);
    }

    private static void assertStops(ThrowingRunnable consume, String message) {
        try (ServerLog log = new ServerLog()) {
            String stop = expectThrows(IllegalStateException.class, consume).getMessage();
            assertTrue(stop.startsWith("The stream stopped at offset 0:"), stop);
            assertTrue(stop.contains(message) && stop.contains("so that no row is lost"), stop);
            assertFalse(stop.contains(SECRET), stop);
            log.assertLacks(SECRET);
        }
    }

    @DataProvider
    public Object[][] withoutUris() throws IOException {
        // A function's source makes the decoder extract the object that holds a dropped value.
        String function = "[{'columnName':'service','transformFunction':'jsonFormat(auth)'}]";
        return new Object[][] {
            {stockDecoder()},
            {withBuiltIn(stockDecoder())},
            {stockDecoder().ingestion("transformConfigs", function)},
            {stockDecoder().ingestion("continueOnError", "true")}
        };
    }

    @Test(dataProvider = "withoutUris")
    public void aStockDecoderWithoutUrisStopsTheStreamBeforeItsFirstMessage(ExampleTable table) {
        assertStops(() -> consume(table, MESSAGES).close(), USE_OUR_DECODER);
    }

    @Test
    public void withUrisTheEnricherKeepsUnknownFieldsAndLogsNoRejectsText() throws Exception {
        String tooDeep =
                Json.text("{'password':'" + SECRET + "','deep':" + "[".repeat(600) + "1" + "]".repeat(600) + "}");
        try (ServerLog log = new ServerLog();
                ConsumingSegment segment = consumeWithUris(stockDecoder(), utf8(List.of(RECORD, tooDeep, RECORD)))) {
            assertEquals(segment.errors().size(), 1);
            segment.checkAndSeal(view -> view.assertRestores(List.of(RECORD, RECORD)));
            log.assertHas("maxDepth");
            log.assertLacks(SECRET);
        }
    }
}
