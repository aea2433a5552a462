package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class CheckCommandTest extends CommandTestBase {
    private static final Path REALTIME = EXAMPLES.resolve("realtime-table.json");
    private static final String ROOT = "";
    private static final String INGESTION = "/ingestionConfig";
    private static final String BLOCK = INGESTION + "/enrichmentConfigs/0/properties";
    private static final String STREAM = INGESTION + "/streamIngestionConfig/streamConfigMaps/0";
    private static final String URIS = "{'schemaURI':'absent.json','tableConfigURI':'absent.json'}";
    private static final String STOCK = "{'stream.kafka.decoder.class.name':'org.example.StockDecoder'}";
    private static final String TASK = "{'task':{'taskTypeConfigsMap':{'PurgeTask':{}}}}";

    @Test
    public void theExamplesAreCleanAloneAndAgainstThemselves() throws IOException {
        for (Path table : List.of(TABLE, REALTIME)) {
            assertFinds(check(table, "--previous-schema", SCHEMA), 0, 0);
        }
    }

    @DataProvider
    public static Object[][] warnings() {
        return new Object[][] {
            {"lossyColumns prevents a lossless restore", BLOCK, "{'lossyColumns':['ts']}"},
            {"nullMarkers prevents a lossless restore", BLOCK, "{'nullMarkers':['N/A']}"},
            {"fieldPathsToSkipStorage prevents a lossless restore", BLOCK, "{'fieldPathsToSkipStorage':['a']}"},
            {"enableIndexableExtras is false", BLOCK, "{'enableIndexableExtras':false}"},
            {"enableUnindexableExtras is false", BLOCK, "{'enableUnindexableExtras':false}"},
            {"aggregation", "/tableIndexConfig", "{'aggregateMetrics':true}"},
            {"The delegate a.B", STREAM, "{'stream.kafka.decoder.prop.delegate':'a.B'}"},
            {"continueOnError", INGESTION, "{'filterConfig':{'filterFunction':'env IS NULL'}}"},
            {"has a dictionary", "/fieldConfigList/2", "{'encodingType':'DICTIONARY','indexes':{}}"},
            {"disableCrossArrayUnnest", "/fieldConfigList/1/indexes", "{'json':{}}"},
            {"folds", ROOT, "{'task':{'taskTypeConfigsMap':{'MergeRollupTask':{'1d.mergeType':'rollup'}}}}"},
        };
    }

    @Test(dataProvider = "warnings")
    public void warns(String warning, String at, String members) throws IOException {
        assertFinds(check(with(REALTIME, at, members)), 0, 1, warning);
    }

    @Test
    public void warnsOfAColumnThatPinotsMergeCannotWrite() throws IOException {
        Path schema = with(SCHEMA, "/dimensionFieldSpecs/0", "{'dataType':'BYTES','singleValueField':false}");
        assertFinds(run("check", "--schema", schema, "--table", with(TABLE, ROOT, TASK)), 0, 1, "multi-value BYTES");
    }

    @Test
    public void listsPinotsProblemsAndOursAtOnce() throws IOException {
        Path table = with(with(REALTIME, BLOCK, "{'maxDept':3,'lossyColumns':['nope']}"), STREAM, STOCK);
        table = with(table, "/tableIndexConfig", "{'invertedIndexColumns':['absent']}");
        assertFinds(check(table), 4, 0, "maxDepth", "'nope'", "Pinot refuses it", "no schemaURI");
    }

    @Test
    public void aFunctionThatPinotCannotReadIsAProblem() throws IOException {
        Path table = with(TABLE, INGESTION, "{'filterConfig':{'filterFunction':'noSuchFunction(a)'}}");
        assertFinds(check(table), 2, 0, "noSuchFunction");
    }

    @Test
    public void theEnricherRouteIsAWarningUnlessPinotWithholdsFields() throws IOException {
        Path table = with(with(REALTIME, STREAM, STOCK), BLOCK, URIS);
        assertFinds(check(table), 0, 1, "enricher route");
        JsonNode earlier = json("{'enricherType':'generateColumn','properties':{'fieldToFunctionMap':{}}}");
        table = edited(
                table, json -> json.withArray(INGESTION + "/enrichmentConfigs").insert(0, earlier));
        assertFinds(check(table), 1, 1, "list ours first");
    }

    @Test
    public void aFilterThatTasksRunAgainNeedsTheUrisAndAStoredField() throws IOException {
        Path table = with(
                with(TABLE, ROOT, TASK),
                INGESTION,
                "{'continueOnError':true,'filterConfig':{'filterFunction':'env IS NULL'}}");
        assertFinds(check(table), 1, 0, "Add schemaURI");
        table = with(table, BLOCK, URIS);
        assertFinds(check(table), 0, 0);
        assertFinds(check(table, "--previous-table", TABLE), 0, 1, "The filter is new");
        assertFinds(check(with(table, BLOCK, "{'fieldPathsToDrop':['env']}")), 0, 1, "'env' is not stored");
    }

    @Test
    public void checksBothHalvesOfAHybridTableAndThatTheyAgree() throws IOException {
        Path realtime = with(with(REALTIME, STREAM, STOCK), BLOCK, "{'columnNameToJsonKeyPathMap':{}}");
        assertFinds(check(hybrid(realtime)), 3, 0, "REALTIME: The decoder", "'user.id' in the offline half");
    }

    @Test
    public void onePreviousFileMeansThatTheOtherIsUnchanged() throws IOException {
        assertFinds(
                check(TABLE, "--previous-table", with(TABLE, BLOCK, "{'columnNameToJsonKeyPathMap':{}}")),
                1,
                0,
                "'userId' was");
        assertFinds(
                check(TABLE, "--previous-schema", with(SCHEMA, "/dimensionFieldSpecs/0", "{'name':'old'}")),
                1,
                0,
                "'old' is gone");
    }

    @Test
    public void spellingsMayBeKeptLaterButAColumnsUsualOneIsFixed() throws IOException {
        Path off = with(TABLE, BLOCK, "{'keepKeySpelling':false}");
        Path nested = with(TABLE, BLOCK, "{'columnKeySpellings':{'userId':['user','id']}}");
        Path dotted = with(TABLE, BLOCK, "{'columnKeySpellings':{'userId':['user.id']}}");
        assertFinds(check(nested, "--previous-table", off), 0, 0);
        assertFinds(check(dotted, "--previous-table", TABLE), 1, 0, "is now spelt [\"user.id\"]");
        assertFinds(check(off, "--previous-table", dotted), 1, 0, "was spelt [\"user.id\"]");
        Path realtime = with(REALTIME, BLOCK, "{'columnKeySpellings':{'userId':['user.id']}}");
        assertFinds(check(hybrid(realtime)), 2, 0, "[\"user.id\"] in the realtime half");
    }

    @Test
    public void aPreviousBuiltInIsComparedByItsMeaning() throws IOException {
        Path builtIn = with(TABLE, INGESTION, """
                {'enrichmentConfigs':[],'schemaConformingTransformerConfig':{'indexableExtrasField':'indexableExtras',
                 'unindexableExtrasField':'unindexableExtras','columnNameToJsonKeyPathMap':{'userId':'user.id'}}}""");
        assertFinds(check(TABLE, "--previous-table", builtIn), 0, 0);
        Path remapped = with(TABLE, BLOCK, "{'columnNameToJsonKeyPathMap':{}}");
        assertFinds(check(remapped, "--previous-table", builtIn), 1, 0, "was the value at 'user.id'");
    }

    @Test
    public void warnsOfPartialUpsert() throws IOException {
        Path table = with(
                REALTIME,
                ROOT,
                "{'upsertConfig':{'mode':'PARTIAL'},'routing':{'instanceSelectorType':'strictReplicaGroup'}}");
        Path schema = with(SCHEMA, ROOT, "{'primaryKeyColumns':['userId']}");
        assertFinds(run("check", "--schema", schema, "--table", table), 0, 1, "Partial upsert");
    }

    @Test
    public void nullHandlingMayBeSwitchedOnButNotOff() throws IOException {
        Path off = with(TABLE, "/tableIndexConfig", "{'nullHandlingEnabled':false}");
        Path schema = with(SCHEMA, ROOT, "{'enableColumnBasedNullHandling':false}");
        assertFinds(check(off), 0, 0);
        assertFinds(run("check", "--schema", schema, "--table", TABLE), 0, 1, "multi-stage");
        assertFinds(
                run("check", "--schema", SCHEMA, "--table", off, "--previous-schema", schema),
                0,
                1,
                "keep Pinot's default");
        assertFinds(
                run("check", "--schema", schema, "--table", off, "--previous-schema", SCHEMA),
                1,
                1,
                "which lack null handling",
                "Without null handling");
    }

    @Test
    public void aHybridTableNeedsAMarkForStandInTimesAndMustKeepIt() throws IOException {
        assertFinds(check(hybrid(REALTIME)), 1, 0, "standInTimeField");
        Path moving = with(REALTIME, ROOT, "{'task':{'taskTypeConfigsMap':{'RealtimeToOfflineSegmentsTask':{}}}}");
        assertFinds(check(moving), 1, 0, "standInTimeField");
        Path filtered = with(
                hybrid(moving),
                "/OFFLINE" + INGESTION,
                "{'continueOnError':true,'filterConfig':{'filterFunction':'env IS NULL'}}");
        assertFinds(check(filtered), 2, 0, "the filter of", "Add schemaURI");
        JsonNode mark = json("{'name':'standIn','dataType':'BOOLEAN'}");
        Path schema =
                edited(SCHEMA, json -> json.withArray("/dimensionFieldSpecs").add(mark));
        Path half = hybrid(with(REALTIME, BLOCK, "{'standInTimeField':'standIn'}"));
        assertFinds(run("check", "--schema", schema, "--table", half), 1, 0, "in the offline half");
        Path both = with(half, "/OFFLINE" + BLOCK, "{'standInTimeField':'standIn'}");
        assertFinds(
                run(
                        "check",
                        "--schema",
                        schema,
                        "--table",
                        both,
                        "--previous-schema",
                        SCHEMA,
                        "--previous-table",
                        TABLE),
                0,
                0);
        assertFinds(run("check", "--schema", schema, "--table", TABLE, "--previous-table", both), 1, 0, "was the mark");
    }

    @Test
    public void aComparisonColumnMayBeDerivedFromTheRecordOrFromMetadata() throws IOException {
        Path table = with(
                REALTIME,
                ROOT,
                "{'upsertConfig':{'mode':'FULL'},'routing':{'instanceSelectorType':'strictReplicaGroup'}}");
        table = with(
                table,
                INGESTION,
                "{'continueOnError':true,'transformConfigs':"
                        + "[{'columnName':'ts','transformFunction':'fromEpochSeconds(t)'}]}");
        Path schema = with(SCHEMA, ROOT, "{'primaryKeyColumns':['userId']}");
        assertFinds(run("check", "--schema", schema, "--table", table), 0, 0);
        table = with(table, INGESTION + "/transformConfigs/0", "{'transformFunction':'plus(t, __metadata$offset)'}");
        assertFinds(run("check", "--schema", schema, "--table", table), 1, 0, "both the record and stream metadata");
    }

    @Test
    public void aPlainTableMayAdoptThePluginIfItsColumnsKeepTheirMeaning() throws IOException {
        Path plain = edited(TABLE, json -> json.remove(List.of("ingestionConfig", "fieldConfigList")));
        Path narrow = edited(SCHEMA, json -> {
            json.withArray("/dimensionFieldSpecs").remove(9);
            json.withArray("/dimensionFieldSpecs").remove(8);
        });
        Path unmapped = with(TABLE, BLOCK, "{'columnNameToJsonKeyPathMap':{}}");
        assertFinds(
                run(
                        "check",
                        "--schema",
                        SCHEMA,
                        "--table",
                        unmapped,
                        "--previous-schema",
                        narrow,
                        "--previous-table",
                        plain),
                0,
                0);
        assertFinds(
                run(
                        "check",
                        "--schema",
                        SCHEMA,
                        "--table",
                        TABLE,
                        "--previous-schema",
                        narrow,
                        "--previous-table",
                        plain),
                1,
                0,
                "was the value at 'userId'");
        assertFinds(check(unmapped, "--previous-table", plain), 2, 0, "is now the indexable extras");
    }

    @Test
    public void aRestoredColumnShouldHaveAForwardIndexAndMustKeepIt() throws IOException {
        Path table = with(
                TABLE,
                "/fieldConfigList/0",
                "{'name':'level','encodingType':'DICTIONARY','indexes':{'forward':{'disabled':true}}}");
        assertFinds(check(table, "--previous-table", table), 0, 1, "no forward index");
        assertFinds(check(table, "--previous-table", TABLE), 1, 1, "loses its forward index");
    }

    private static Outcome check(Path table) {
        return run("check", "--schema", SCHEMA, "--table", table);
    }

    private static Outcome check(Path table, String option, Path previous) {
        return run("check", "--schema", SCHEMA, "--table", table, option, previous);
    }

    private static void assertFinds(Outcome outcome, long problems, long warnings, String... texts) {
        String all = outcome.out() + outcome.err();
        assertEquals(
                outcome.lines().stream()
                        .filter(line -> line.startsWith("problem: "))
                        .count(),
                problems,
                all);
        assertEquals(
                outcome.lines().stream()
                        .filter(line -> line.startsWith("warning: "))
                        .count(),
                warnings,
                all);
        outcome.exits(problems == 0 ? 0 : 1);
        for (String text : texts) {
            assertTrue(outcome.out().contains(text), all);
        }
    }

    private Path with(Path file, String at, String members) throws IOException {
        ObjectNode added = json(members);
        return edited(file, json -> ((ObjectNode) json.at(at)).setAll(added));
    }

    private static ObjectNode json(String singleQuoted) throws IOException {
        return (ObjectNode) JSON.readTree(singleQuoted.replace('\'', '"'));
    }

    private Path hybrid(Path realtime) throws IOException {
        ObjectNode both = JSON.createObjectNode();
        both.set("OFFLINE", JSON.readTree(TABLE.toFile()));
        both.set("REALTIME", JSON.readTree(realtime.toFile()));
        return file("hybrid.json", both.toString());
    }
}
