package io.pinotconform.engine;

import static org.testng.Assert.assertEquals;

import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.TestTable;
import java.util.List;
import org.apache.pinot.spi.config.table.DedupConfig;
import org.apache.pinot.spi.config.table.UpsertConfig;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class UpsertChecksTest {
    private static final String BY_TIME = "{'mode':'FULL','deleteRecordColumn':'gone'}";
    private static final String BY_ONE = "{'mode':'FULL','comparisonColumns':['a']}";
    private static final String BY_TWO = "{'mode':'PARTIAL','comparisonColumns':['a','b']}";
    private static final String BY_DERIVED = "{'mode':'FULL','comparisonColumns':['a','derived']}";
    private static final String EXPIRING = "{'dedupEnabled':true,'metadataTTL':1000}";
    private static final String TIME = ",'ts':1710000000000";

    @DataProvider
    Object[][] records() {
        return new Object[][] {
            {BY_TIME, TIME, null},
            {BY_TIME, ",'ts':'2024-03-01T00:00:00.123456Z'", null},
            {BY_TIME, "", RejectReason.BAD_COMPARISON_VALUE},
            {BY_TIME, ",'ts':null", RejectReason.BAD_COMPARISON_VALUE},
            {BY_TIME, ",'ts':'soon'", RejectReason.BAD_COMPARISON_VALUE},
            {BY_TIME, ",'ts':5", RejectReason.BAD_COMPARISON_VALUE},
            {BY_TIME, TIME + ",'gone':'true'", null},
            {BY_TIME, TIME + ",'gone':null", null},
            {BY_TIME, TIME + ",'gone':'yes'", RejectReason.BAD_DELETE_FLAG},
            {BY_ONE, ",'a':1", null},
            {BY_ONE, TIME, RejectReason.BAD_COMPARISON_VALUE},
            {BY_TWO, ",'a':null,'b':1", null},
            {BY_TWO, TIME, RejectReason.BAD_COMPARISON_VALUE},
            {BY_TWO, ",'a':1,'b':1", RejectReason.BAD_COMPARISON_VALUE},
            {BY_TWO, ",'a':'x','b':1", RejectReason.BAD_COMPARISON_VALUE},
            {BY_DERIVED, ",'version':1", null},
            {"{'mode':'NONE'}", "", null},
            {"{'dedupEnabled':true}", "", null},
            {EXPIRING, TIME, null},
            {EXPIRING, ",'ts':'soon'", RejectReason.BAD_DEDUP_TIME},
            {"{'dedupEnabled':true,'metadataTTL':1000,'dedupTimeColumn':'a'}", TIME, RejectReason.BAD_DEDUP_TIME},
        };
    }

    @Test(dataProvider = "records")
    public void aRecordThatCouldHarmAnotherRowIsRejected(String config, String members, RejectReason reason)
            throws Exception {
        TestTable table =
                TestTable.of("{'columns':{'id':'INT','a':'LONG','b':'LONG','derived':'LONG','gone':'BOOLEAN'},"
                        + "'ingestion':{'transformConfigs':[{'columnName':'derived','transformFunction':'version'}]}}");
        table.schema().addField(new DateTimeFieldSpec("ts", DataType.TIMESTAMP, "TIMESTAMP", "1:MILLISECONDS"));
        table.schema().setPrimaryKeyColumns(List.of("id"));
        table.tableConfig().getValidationConfig().setTimeColumnName("ts");
        if (config.contains("dedup")) {
            table.tableConfig().setDedupConfig(JsonUtils.jsonNodeToObject(Json.of(config), DedupConfig.class));
        } else {
            table.tableConfig().setUpsertConfig(JsonUtils.jsonNodeToObject(Json.of(config), UpsertConfig.class));
        }
        for (Route route : List.of(Route.READER, Route.ENRICHER)) {
            Outcome outcome = route.ingest(table, Json.text("{'id':1" + members + "}"));
            assertEquals(outcome.rows().size(), reason == null ? 1 : 0);
            assertEquals(
                    outcome.rejects().stream()
                            .map(thrown ->
                                    ((RejectedRecordException) thrown).reject().reason())
                            .toList(),
                    reason == null ? List.of() : List.of(reason));
        }
    }
}
