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
    private static final String ONLY_DERIVED = "{'mode':'FULL','comparisonColumns':['derived']}";
    private static final String DERIVED_DELETE = "{'mode':'FULL','deleteRecordColumn':'deleted'}";
    private static final String DERIVED_EXPIRY = "{'dedupEnabled':true,'metadataTTL':1000,'dedupTimeColumn':'derived'}";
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
            {BY_DERIVED, ",'a':1", null},
            {BY_DERIVED, ",'a':1,'version':1", RejectReason.BAD_COMPARISON_VALUE},
            {BY_DERIVED, "", RejectReason.BAD_COMPARISON_VALUE},
            {ONLY_DERIVED, ",'version':1.5", null},
            {ONLY_DERIVED, "", RejectReason.BAD_COMPARISON_VALUE},
            {ONLY_DERIVED, ",'version':'new'", RejectReason.BAD_COMPARISON_VALUE},
            {ONLY_DERIVED, ",'version':1e30", RejectReason.BAD_COMPARISON_VALUE},
            {DERIVED_DELETE, TIME, null},
            {DERIVED_DELETE, TIME + ",'op':1", null},
            {DERIVED_DELETE, TIME + ",'op':'maybe'", RejectReason.BAD_DELETE_FLAG},
            {DERIVED_EXPIRY, ",'version':1", null},
            {DERIVED_EXPIRY, TIME, RejectReason.BAD_DEDUP_TIME},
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
        TestTable table = TestTable.of("""
                {'columns':{'id':'INT','a':'LONG','b':'LONG','derived':'LONG','gone':'BOOLEAN','deleted':'BOOLEAN'},
                 'ingestion':{'transformConfigs':[{'columnName':'derived','transformFunction':'version'},
                  {'columnName':'deleted','transformFunction':'op'}]}}""");
        table.schema().addField(new DateTimeFieldSpec("ts", DataType.TIMESTAMP, "TIMESTAMP", "1:MILLISECONDS"));
        table.schema().setPrimaryKeyColumns(List.of("id"));
        table.tableConfig().getValidationConfig().setTimeColumnName("ts");
        if (config.contains("dedup")) {
            table.tableConfig().setDedupConfig(JsonUtils.jsonNodeToObject(Json.of(config), DedupConfig.class));
        } else {
            table.tableConfig().setUpsertConfig(JsonUtils.jsonNodeToObject(Json.of(config), UpsertConfig.class));
        }
        assertRejects(table, "{'id':1" + members + "}", reason);
    }

    @DataProvider
    Object[][] derivedKeys() {
        return new Object[][] {
            {"INT", "k", "{'k':7}", null},
            {"INT", "k", "{}", RejectReason.BAD_PRIMARY_KEY},
            {"INT", "k", "{'k':1.5}", RejectReason.BAD_PRIMARY_KEY},
            {"INT", "k", "{'k':3000000000}", RejectReason.BAD_PRIMARY_KEY},
            {"INT", "abs(k)", "{'k':'x'}", RejectReason.BAD_PRIMARY_KEY},
            {"STRING", "upper(k)", "{'k':'a'}", null},
            {"STRING", "upper(k)", "{'k':'" + "a".repeat(513) + "'}", RejectReason.BAD_PRIMARY_KEY},
            {"STRING", "__key", "{}", null},
        };
    }

    @Test(dataProvider = "derivedKeys")
    public void aDerivedKeyMustComeOutWhole(String type, String function, String record, RejectReason reason)
            throws Exception {
        TestTable table = TestTable.of("{'columns':{'id':'" + type + "'},'ingestion':{'continueOnError':true,"
                + "'transformConfigs':[{'columnName':'id','transformFunction':'" + function + "'}]}}");
        table.schema().setPrimaryKeyColumns(List.of("id"));
        table.tableConfig()
                .setDedupConfig(JsonUtils.jsonNodeToObject(Json.of("{'dedupEnabled':true}"), DedupConfig.class));
        assertRejects(table, record, reason);
    }

    private static void assertRejects(TestTable table, String record, RejectReason reason) throws Exception {
        for (Route route : List.of(Route.READER, Route.ENRICHER)) {
            Outcome outcome = route.ingest(table, Json.text(record));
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
