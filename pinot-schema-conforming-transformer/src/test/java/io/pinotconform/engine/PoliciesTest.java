package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.plugin.SchemaConformingTransformer;
import io.pinotconform.testing.Case;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** What the case files cannot say about the policies and the built-in's options. */
public class PoliciesTest {
    @DataProvider
    Object[][] epochColumns() {
        return new Object[][] {
            {DataType.LONG, "1:MILLISECONDS:EPOCH", "2026-01-01T00:00:01.2345Z", 1767225601234L},
            {DataType.LONG, "EPOCH|NANOSECONDS", "2026-01-01T00:00:01.2345Z", 1767225601234500000L},
            {DataType.LONG, "EPOCH|MILLISECONDS|300", "2026-01-01T00:00:01Z", 5890752003L},
            {DataType.INT, "EPOCH|SECONDS", "2026-01-01 02:00:01+02:00", 1767225601},
            {DataType.INT, "EPOCH|DAYS", "1969-12-31T23:00:00Z", -1},
            {DataType.INT, "EPOCH|MILLISECONDS", "2026-01-01", null},
            {DataType.LONG, "EPOCH|NANOSECONDS", "2300-01-01", null},
            {DataType.LONG, "EPOCH|SECONDS", "20260101", 1767225600L},
            {DataType.LONG, "EPOCH|SECONDS", "20260230", null},
            {DataType.LONG, "EPOCH|SECONDS", "1767225601", 1767225601L}
        };
    }

    @Test(dataProvider = "epochColumns")
    public void textFillsAnEpochColumnInItsOwnUnit(DataType type, String format, String text, Object expected)
            throws Exception {
        TestTable table = TestTable.of("{'columns':{},'config':{'dateFormats':{'t':['yyyyMMdd']}}}");
        table.schema().addField(new DateTimeFieldSpec("t", type, format, "1:DAYS"));
        String message = Json.text("{'t':'" + text + "'}");
        Outcome outcome = Route.DECODER.ingest(table, message);
        outcome.assertRestores(message);
        GenericRow row = outcome.rows().get(0);
        assertEquals(row.isNullValue("t") ? null : row.getValue("t"), expected);
    }

    @Test
    public void aRejectNamesItsCauseButNoValue() throws Exception {
        String policies = "'onMisfit':'reject','requiredFields':{'paths':['id','u.name','v'],'atLeast':2}";
        TestTable table = TestTable.of("{'columns':{'n':'INT'},'config':{" + policies + "}}");
        for (Route route : List.of(Route.READER, Route.ENRICHER)) {
            Case.assertMentions(
                    route.ingest(table, Json.text("{'id':1}")).rejects().get(0), "1 of the 2", "[u.name, v]");
            Exception misfit = route.ingest(table, Json.text("{'id':1,'v':2,'n':'hunter2'}"))
                    .rejects()
                    .get(0);
            Case.assertMentions(misfit, "[n]", "onMisfit");
            assertEquals(misfit.getMessage().contains("hunter2"), false);
        }
    }

    @Test
    public void aRejectRowHasTheStaticValuesAndNoDroppedOnes() throws Exception {
        TestTable table = TestTable.of("{'columns':{'n':'INT','source':'STRING','rejectedRecord':'JSON'},'config':"
                + "{'onMisfit':'reject','staticValues':{'source':'eu-1'},'fieldPathsToDrop':['pw']}}");
        for (Route route : Route.values()) {
            GenericRow row = route.ingest(table, Json.text("{'n':'x','pw':'hunter2'}"))
                    .rows()
                    .get(0);
            assertEquals(row.getValue("source"), "eu-1");
            assertEquals(table.describe(row).at("/rejectedRecord/text").asText(), Json.text("{'n':'x'}"));
        }
    }

    @Test
    public void aConsumingSegmentGetsNoMoreDocumentsThanItTakes() throws Exception {
        TestTable offline = TestTable.of("{'columns':{'__mergedTextIndex':'STRING[]'}}");
        TableConfig realtime = JsonUtils.stringToObject(
                offline.tableConfig().toJsonString().replace("OFFLINE", "REALTIME"), TableConfig.class);
        String message = "{\"a\":" + IntStream.range(0, 1001).boxed().toList() + "}";
        assertEquals(documents(offline, message).length, 1002);
        Object[] capped = documents(new TestTable(offline.schema(), realtime), message);
        assertEquals(capped.length, 1000);
        assertEquals(capped[999], "998:a 999:a 1000:a");
    }

    private static Object[] documents(TestTable table, String message) throws Exception {
        return (Object[]) Route.DECODER.ingest(table, message).rows().get(0).getValue("__mergedTextIndex");
    }

    @Test
    public void storedRowsWithoutExtrasAreNotConformedAgain() throws Exception {
        TestTable table = TestTable.of("{'columns':{'ok':'BOOLEAN','svc':'STRING','m':'INT[]','indexableExtras':null},"
                + "'config':{'enableIndexableExtras':false,'columnNameToJsonKeyPathMap':{'svc':'tags.service'}}}");
        Outcome stored = Segments.store(table, Json.text("{'ok':true,'tags':{'service':'api'},'m':[1,2],'x':1}"));
        GenericRow row = stored.rows().get(0);
        String before = stored.describe();
        new SchemaConformingTransformer(table.tableConfig(), table.schema()).enrich(row);
        table.newPipeline().processRow(row);
        assertEquals(stored.describe(), before);
        assertTrue(before.contains("api"), before);
    }

    @Test
    public void theTransformsOfTheOptionsPageWork() throws Exception {
        String page = Files.readString(Path.of("../docs/options.md"), UTF_8);
        String transforms = StringUtils.substringBetween(page, "```json\n\"transformConfigs\":", "```");
        TestTable table = TestTable.of(
                Json.parse(Json.text("{'columns':{'host':'STRING','endpoint':'STRING','http.method':'STRING'},"
                                + "'ingestion':{'transformConfigs':")
                        + transforms + "}}"));
        String message = Json.text("{'hostname':'Web-4','http':{'method':'GET','path':'/a'}}");
        for (Route route : Route.values()) {
            Outcome outcome = route.ingest(table, message);
            outcome.assertRows("[{'host':'web-4','endpoint':'GET /a','http.method':'GET',"
                    + "'indexableExtras':{'hostname':'Web-4','http':{'path':'/a'}}}]");
            outcome.assertRestores(message);
        }
    }
}
