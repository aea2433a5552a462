package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TestTable;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Values that would harm Pinot are kept from it, and still restored. */
public class HazardsTest {
    @DataProvider
    Object[][] harmfulValues() {
        return new Object[][] {
            {
                "{'x':{'y':[1,{'z':'\\udc00'}],'w':2}}",
                "{'indexableExtras':{'x':{'w':2}},'unindexableExtras':{'x':{'y':[1,{'z':'\\udc00'}]}}}"
            },
            {"{'j':{'a':'\\ud800','b':1}}", "{'j':{'b':1},'unindexableExtras':{'j':{'a':'\\ud800'}}}"},
            {"{'j':['\\ud800']}", "{'unindexableExtras':{'j':['\\ud800']}}"},
            {"{'n':'\\ud800'}", "{'unindexableExtras':{'n':'\\ud800'}}"},
            {"{'x':'\\ud800','x':1}", "{'indexableExtras':{'x':1}}"},
            {"{'x':[{'pw':'\\ud800','a':1}]}", "{'indexableExtras':{'x':[{'a':1}]}}"},
            {"{'x':'\\ud83d\\ude00'}", "{'indexableExtras':{'x':'\\ud83d\\ude00'}}"}
        };
    }

    @Test(dataProvider = "harmfulValues")
    public void halfASurrogatePairStaysOutOfIndexableJson(String message, String row) throws Exception {
        TestTable table = TestTable.of("{'columns':{'j':'JSON','n':'INT'},'config':{'fieldPathsToDrop':['x.pw']}}");
        for (Route route : Route.values()) {
            Outcome outcome = route.ingest(table, Json.text(message));
            outcome.assertRows("[" + row + "]");
            outcome.assertRestores(Json.text(message));
        }
    }

    /** Pinot's own decoding refuses such a key, so only the routes that read bytes meet it. */
    @Test
    public void halfASurrogatePairInAKeyMovesItsMember() throws Exception {
        Route.DECODER
                .ingest(TestTable.of("{'columns':{}}"), Json.text("{'k\\ud800':{'a':1},'b':1}"))
                .assertRows("[{'indexableExtras':{'b':1},'unindexableExtras':{'k\\ud800':{'a':1}}}]");
    }

    @DataProvider
    Object[][] tokensAtJacksonsLimits() {
        return new Object[][] {
            {"{'x':-" + "9".repeat(1000) + "}", false},
            {"{'x':" + "9".repeat(1001) + "}", true},
            {"{'x':9." + "9".repeat(999) + "}", false},
            {"{'x':9." + "9".repeat(999) + "e1}", true},
            {"{'" + "é".repeat(50_000) + "':1}", false},
            {"{'" + "k".repeat(50_001) + "':1}", true}
        };
    }

    @Test(dataProvider = "tokensAtJacksonsLimits")
    public void onlyATokenThatPinotCannotParseMoves(String message, boolean moves) throws Exception {
        GenericRow row = Route.DECODER
                .ingest(TestTable.of("{'columns':{}}"), Json.text(message))
                .rows()
                .get(0);
        JsonUtils.flatten((String) row.getValue("indexableExtras"), new JsonIndexConfig());
        assertEquals(row.getValue(moves ? "unindexableExtras" : "indexableExtras"), Json.text(message));
    }

    /** The arrays' count and length, the scalars beside them, whether they multiply, and how many arrays stay. */
    @DataProvider
    Object[][] siblingArrays() {
        return new Object[][] {
            {3, 8, 0, true, 3},
            {6, 8, 0, true, 5},
            {6, 8, 0, false, 6},
            {4, 10, 200, true, 3},
            {1, 150_000, 0, true, 1},
            {1, 10_000, 100, false, 0}
        };
    }

    @Test(dataProvider = "siblingArrays")
    public void arraysMoveUntilTheIndexCanTakeTheRest(int arrays, int length, int scalars, boolean multiply, int kept)
            throws Exception {
        String array = IntStream.range(0, length).boxed().toList().toString();
        String members = IntStream.range(0, arrays + scalars)
                .mapToObj(i -> "\"k" + i + "\":" + (i < arrays ? array : "1"))
                .collect(Collectors.joining(",", "{", "}"));
        JsonIndexConfig index = new JsonIndexConfig();
        index.setDisableCrossArrayUnnest(!multiply);
        for (String column : List.of("indexableExtras", "j")) {
            TestTable table = TestTable.of("{'columns':{'j':'JSON'}}");
            String message = column.equals("j") ? "{\"j\":" + members + "}" : members;
            assertEquals(Route.DECODER.ingest(table, message).rows().get(0).isNullValue("unindexableExtras"), true);

            table.tableConfig().getIndexingConfig().setJsonIndexConfigs(Map.of(column, index));
            Outcome outcome = Route.DECODER.ingest(table, message);
            outcome.assertRestores(message);
            assertEquals(table.describe(outcome.rows().get(0)).get(column).size(), kept + scalars);
        }
    }

    @DataProvider
    Object[] keysThatJacksonCannotReadFromBytes() throws Exception {
        String zeros = ",0".repeat(1000);
        return new Object[] {
            MalformedRecordsTest.resource("emoji-key.jsonl").strip(),
            Json.text("{'a':[{'" + "é".repeat(30_000) + "':1}" + zeros + "]}")
        };
    }

    @Test(dataProvider = "keysThatJacksonCannotReadFromBytes")
    public void theGuardReadsEveryValidKey(String message) throws Exception {
        GenericRow row = Route.DECODER.ingest(indexed(""), message).rows().get(0);
        assertEquals(row.getValue("indexableExtras"), message);
        assertFalse(JsonUtils.flatten(message, new JsonIndexConfig()).isEmpty());
    }

    /** Records of few entries and very many bytes, and the keys that stay indexable. */
    @DataProvider
    Object[][] costlyInBytes() throws Exception {
        String zeros = "[0" + ",0".repeat(20_000) + "]";
        return new Object[][] {
            {MalformedRecordsTest.resource("deep-arrays.jsonl").strip(), List.of()},
            {"{'s':'" + "x".repeat(100_000) + "','a':" + zeros + ",'b':[1,2]}", List.of("s", "b")},
            {"{'" + "k".repeat(40_000) + "':" + zeros + ",'b':1}", List.of("b")},
            {"{'b':1,'" + "k".repeat(40_000) + "':[null" + ",null".repeat(20_000) + "]}", List.of("b")}
        };
    }

    @Test(dataProvider = "costlyInBytes")
    public void theGuardCountsBytes(String singleQuoted, List<String> kept) throws Exception {
        String message = Json.text(singleQuoted);
        Outcome outcome = Route.DECODER.ingest(indexed(""), message);
        outcome.assertRestores(message);
        JsonNode extras = Json.parse((String) outcome.rows().get(0).getValue("indexableExtras"));
        assertEquals(extras.properties().stream().map(Map.Entry::getKey).toList(), kept);
    }

    /** The path ".a" counts 2 for its node and 2 for its entry, and the value 6. */
    @Test
    public void aValueAtTheByteLimitStays() throws Exception {
        String message = Json.text("{'a':'text'}");
        Route.DECODER
                .ingest(indexed("'maxJsonIndexBytes':10"), message)
                .assertRows("[{'indexableExtras':{'a':'text'}}]");
        Route.DECODER
                .ingest(indexed("'maxJsonIndexBytes':9"), message)
                .assertRows("[{'unindexableExtras':{'a':'text'}}]");
    }

    @Test
    public void membersThatNoLongerFitLeaveAJsonColumn() throws Exception {
        TestTable table = TestTable.of("{'columns':{'j':'JSON'},'config':{'maxJsonIndexEntries':4}}");
        table.tableConfig().getIndexingConfig().setJsonIndexColumns(List.of("j"));
        String message = Json.text("{'j':{'a':1,'o':{'b':2,'c':3},'p':{'d':4}}}");
        Outcome outcome = Route.DECODER.ingest(table, message);
        outcome.assertRows("[{'j':{'a':1,'o':{'b':2}},'unindexableExtras':{'j':{'o':{'c':3},'p':{'d':4}}}}]");
        outcome.assertRestores(message);
    }

    @Test
    public void aValueTooDeepForTheIndexMoves() throws Exception {
        for (int levels : new int[] {512, 513}) {
            String message = "{\"k\":".repeat(levels) + "1" + "}".repeat(levels);
            GenericRow row = Route.DECODER
                    .ingest(indexed("'maxDepth':1000"), message)
                    .rows()
                    .get(0);
            assertEquals(row.getValue(levels == 512 ? "indexableExtras" : "unindexableExtras"), message);
        }
    }

    private static TestTable indexed(String config) throws Exception {
        TestTable table = TestTable.of("{'columns':{},'config':{" + config + "}}");
        table.tableConfig().getIndexingConfig().setJsonIndexColumns(List.of("indexableExtras"));
        return table;
    }

    @Test
    public void randomRecordsStayWithinSmallLimitsAndRestore() throws Exception {
        Random random = new Random(1);
        int moved = 0;
        for (int round = 0; round < 60; round++) {
            TestTable table = TestTable.of(RandomTable.next(random).definition());
            if (!table.schema().hasColumn("unindexableExtras")) {
                continue;
            }
            int maxLength = round % 2 == 0 ? 2 + random.nextInt(60) : 10_000;
            table.options().put("maxIndexableExtrasLength", maxLength).put("maxJsonIndexEntries", 12);
            table.tableConfig().getIndexingConfig().setJsonIndexColumns(List.of("indexableExtras"));
            ConformPlan plan = table.plan();
            try (Ingestion ingestion = new Ingestion(Route.DECODER, table)) {
                for (int i = 0; i < 100; i++) {
                    String record = RandomJson.record(random).toString();
                    Outcome outcome = ingestion.ingest(record.getBytes(UTF_8));
                    outcome.assertRestores(record, plan);
                    String extras = (String) outcome.rows().get(0).getValue("indexableExtras");
                    assertTrue(extras.getBytes(UTF_8).length <= maxLength, record);
                    List<Map<String, String>> documents = JsonUtils.flatten(extras, new JsonIndexConfig());
                    assertTrue(documents.stream().mapToInt(Map::size).sum() <= 12, record);
                    moved += record.length() > maxLength ? 1 : 0;
                }
            }
        }
        assertTrue(moved > 500, "records past the limit: " + moved);
    }

    @Test
    public void theLargestMembersLeaveOversizeExtras() throws Exception {
        TestTable table = TestTable.of("{'columns':{},'config':{'maxIndexableExtrasLength':19}}");
        Route.DECODER
                .ingest(table, Json.text("{'a':1,'r':{'body':'a long text','n':2}}"))
                .assertRows(
                        "[{'indexableExtras':{'a':1,'r':{'n':2}},'unindexableExtras':{'r':{'body':'a long text'}}}]");
        Route.DECODER
                .ingest(table, Json.text("{'a': 1, 'r': {'n': 2}}"))
                .assertRows("[{'indexableExtras':{'a':1,'r':{'n':2}}}]");
    }

    @DataProvider
    Object[][] times() {
        return new Object[][] {
            {DataType.LONG, "EPOCH|MILLISECONDS", "1790000000123", List.of("1790", "-1", "9223372036854775807")},
            {DataType.INT, "EPOCH|MINUTES|5", "5966666", List.of("1", "2147483647")},
            {DataType.TIMESTAMP, "TIMESTAMP", "'2026-03-01T10:00:00Z'", List.of("0", "'2099-01-01T00:00:00Z'")},
            {DataType.STRING, "SIMPLE_DATE_FORMAT|yyyy-MM-dd", "'2026-03-01'", List.of("'2026-02-30'", "'soon'", "''")},
            {DataType.INT, "SIMPLE_DATE_FORMAT|yyyyMMdd", "20260301", List.of("20261301", "7")}
        };
    }

    @Test(dataProvider = "times")
    public void aTimeThatWouldStopTheSealIsAMisfit(DataType type, String format, String good, List<String> bad)
            throws Exception {
        TestTable table = TestTable.of("{'columns':{}}");
        table.schema().addField(new DateTimeFieldSpec("t", type, format, "1:DAYS"));
        table.tableConfig().getValidationConfig().setTimeColumnName("t");
        String input = Json.text("{'t':" + good + "}\n{'t':" + String.join("}\n{'t':", bad) + "}");
        Outcome stored = Segments.store(table, input);
        stored.assertRestores(input);
        for (int i = 0; i < stored.rows().size(); i++) {
            assertEquals(
                    table.describe(stored.rows().get(i)).has("t"),
                    i == 0,
                    stored.rows().get(i).toString());
        }
    }

    @Test
    public void theTimeColumnTakesAnEpochNumberInAnyUnit() throws Exception {
        TestTable table = TestTable.of("{'columns':{}}");
        table.schema().addField(new DateTimeFieldSpec("t", DataType.LONG, "EPOCH|MILLISECONDS", "1:DAYS"));
        table.tableConfig().getValidationConfig().setTimeColumnName("t");
        String input = Json.text("{'t':1790000000}\n{'t':'1790000000000000'}\n{'t':1790000000000000000}");
        Outcome stored = Segments.store(table, input);
        stored.assertRestores(input);
        stored.rows().forEach(row -> assertEquals(row.getValue("t"), 1_790_000_000_000L));
    }

    @DataProvider
    Object[][] maps() {
        return new Object[][] {
            {DataType.INT, "{'a':1,'b.c':2e1}", "{'a':1,'b.c':20}"},
            {DataType.INT, "{}", null},
            {DataType.INT, "{'a':'1','b':2,'b':3}", "{'a':1,'b':3}"},
            {DataType.INT, "{'a':1,'pw':'x','b_noIndex':'x','\\ud800':2}", "{'a':1}"},
            {DataType.INT, "{'a':1,'b':'x'}", null},
            {DataType.INT, "{'a':null}", null},
            {DataType.INT, "[1]", null},
            {DataType.LONG, "{'a':9007199254740993}", "{'a':9007199254740993}"},
            {DataType.FLOAT, "{'a':0.1,'b':1e10}", "{'a':0.1,'b':1e10}"},
            {DataType.DOUBLE, "{'a':2e23}", "{'a':2e23}"},
            {DataType.BOOLEAN, "{'a':true}", "{'a':true}"},
            {DataType.STRING, "{'a':'é','b':5,'c':'\\ud800'}", "{'a':'é','b':'5','c':'\\ufffd'}"},
            {DataType.STRING, "{'a':{'b':'c'}}", null}
        };
    }

    @Test(dataProvider = "maps")
    public void aMapColumnTakesAnObjectWhoseValuesFit(DataType valueType, String value, String expected)
            throws Exception {
        TestTable table = TestTable.of("{'columns':{},'config':{'fieldPathsToDrop':['m.pw']}}");
        table.schema()
                .addField(new ComplexFieldSpec(
                        "m",
                        DataType.MAP,
                        true,
                        Map.of(
                                "key", new DimensionFieldSpec("key", DataType.STRING, true),
                                "value", new DimensionFieldSpec("value", valueType, true))));
        table.tableConfig().getIndexingConfig().setNoDictionaryColumns(List.of("m"));
        String message = Json.text("{'m':" + value + "}");
        Outcome stored = Segments.store(table, message);
        stored.assertRestores(message);
        GenericRow row = Route.DECODER.ingest(table, message).rows().get(0);
        assertEquals(row.isNullValue("m"), expected == null);
        if (expected != null) {
            // The JDK writes some doubles with more digits than they need.
            JsonNode map = Json.parse(JsonUtils.DEFAULT_WRITER
                    .with(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                    .writeValueAsString(row.getValue("m")));
            assertEquals(Json.canonical(map), Json.canonical(Json.of(expected)));
        }
    }
}
