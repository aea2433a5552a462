package io.pinotconform.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Transform functions and filters see their source fields on every route, wherever those fields are stored. */
public class TransformSourcesTest {
    @DataProvider
    Object[] routes() {
        return Route.values();
    }

    @Test(dataProvider = "routes")
    public void aNestedObjectInTheExtras(Route route) throws Exception {
        check(
                route,
                derive("'n':'INT'", "jsonPathString(req, '$.hops[1].host')"),
                "{'req':{'hops':[{},{'host':'h2'}]}}",
                "{'out':'h2','indexableExtras':{'req':{'hops':[{},{'host':'h2'}]}}}");
    }

    @Test(dataProvider = "routes")
    public void anObjectWhoseMemberHasAColumn(Route route) throws Exception {
        check(
                route,
                derive("'req.path':'STRING'", "jsonPathString(req, '$.path')"),
                "{'req':{'path':'/a'}}",
                "{'out':'/a','req.path':'/a'}");
    }

    @Test(dataProvider = "routes")
    public void aJsonColumn(Route route) throws Exception {
        check(
                route,
                derive("'req':'JSON'", "jsonPathString(req, '$.path')"),
                "{'req':{'path':'/a','n':1.5}}",
                "{'out':'/a','req':{'path':'/a','n':1.5}}");
    }

    @Test(dataProvider = "routes")
    public void aColumnWithADottedName(Route route) throws Exception {
        check(
                route,
                derive("'req.path':'STRING'", "upper(\"req.path\")"),
                "{'req':{'path':'/a'}}",
                "{'out':'/A','req.path':'/a'}");
    }

    @Test(dataProvider = "routes")
    public void anArray(Route route) throws Exception {
        check(
                route,
                derive("'n':'INT'", "jsonPathString(tags, '$[1]')"),
                "{'tags':['x','y']}",
                "{'out':'y','indexableExtras':{'tags':['x','y']}}");
    }

    @Test(dataProvider = "routes")
    public void aSuffixedField(Route route) throws Exception {
        check(
                route,
                derive("'n':'INT'", "upper(raw_noIndex)"),
                "{'raw_noIndex':'x'}",
                "{'out':'X','unindexableExtras':{'raw_noIndex':'x'}}");
    }

    @Test(dataProvider = "routes")
    public void aRecordsOwnValueAtADerivedColumnIsKept(Route route) throws Exception {
        String message = Json.text("{'name':'abc','out':'mine'}");
        Outcome outcome = route.ingest(derive("'name':'STRING'", "upper(name)"), message);
        assertEquals(outcome.table().describe(outcome.rows().get(0)).get("indexableExtras"), Json.of("{'out':'mine'}"));
        outcome.assertRestores(message);
    }

    @Test(dataProvider = "routes")
    public void aFilterSeesEachRecordsOwnField(Route route) throws Exception {
        ObjectNode definition = (ObjectNode) Json.of("{'columns':{'n':'INT'}}");
        definition
                .withObject("/ingestion/filterConfig")
                .put("filterFunction", "strcmp(jsonPathString(env, '$.name', 'none'), 'test') = 0");
        try (Ingestion ingestion = new Ingestion(route, TestTable.of(definition))) {
            Map<String, String> rows = new LinkedHashMap<>();
            rows.put("{'n':1,'env':{'name':'live'}}", "[{'n':1,'indexableExtras':{'env':{'name':'live'}}}]");
            rows.put("{'n':2,'env':{'name':'test'}}", "[]");
            rows.put("{'n':3}", "[{'n':3}]");
            for (Map.Entry<String, String> each : rows.entrySet()) {
                ingestion.ingest(Json.text(each.getKey()).getBytes(UTF_8)).assertRows(each.getValue());
            }
        }
    }

    /** A table with these columns, and the column {@code out} that the function fills. */
    private static TestTable derive(String columns, String function) throws IOException {
        ObjectNode definition = (ObjectNode) Json.of("{'columns':{'out':'STRING'," + columns + "}}");
        definition
                .withArray("/ingestion/transformConfigs")
                .addObject()
                .put("columnName", "out")
                .put("transformFunction", function);
        return TestTable.of(definition);
    }

    private static void check(Route route, TestTable table, String record, String row) throws Exception {
        Outcome outcome = route.ingest(table, Json.text(record));
        outcome.assertRows("[" + row + "]");
        outcome.assertRestores(Json.text(record));
    }
}
