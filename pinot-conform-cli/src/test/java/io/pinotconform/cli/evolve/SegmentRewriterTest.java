package io.pinotconform.cli.evolve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.segment.SegmentSecrets;
import io.pinotconform.cli.store.RewriteCounts;
import io.pinotconform.engine.internal.rewrite.SecretFinder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.config.table.ColumnPartitionConfig;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.config.table.SegmentZKPropsConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class SegmentRewriterTest extends SegmentTestBase {
    private static final long DAY = 86_400_000;
    private static final long TIME = 19_000 * DAY + 5;

    @Test
    public void everyTypeIsBackfilledAndThenKept() throws Exception {
        String[][] columns = {
            {"INT", "7"},
            {"LONG", "5000000000"},
            {"FLOAT", "1.1"},
            {"DOUBLE", "0.1"},
            {"BIG_DECIMAL", "1.50"},
            {"BOOLEAN", "true"},
            {"TIMESTAMP", "1700000000000"},
            {"STRING", "'null'"},
            {"BYTES", "'00ff'"},
            {"JSON", "{'b':1.50,'a':[null]}"},
            {"INT[]", "[2,1]"},
            {"LONG[]", "[3]"},
            {"FLOAT[]", "[1.1]"},
            {"DOUBLE[]", "[0.1]"},
            {"BOOLEAN[]", "[false,true]"},
            {"TIMESTAMP[]", "[1700000000000]"},
            {"STRING[]", "['b','a']"},
            {"BYTES[]", "['00ff','01']"},
            {"MAP STRING", "{'k':'v'}"},
            {"MAP INT", "{'k':1}"},
            {"MAP LONG", "{'k':1,'l':5000000000}"},
            {"MAP FLOAT", "{'k':1.1}"},
            {"MAP DOUBLE", "{'k':0.1}"},
            {"MAP BOOLEAN", "{'k':true}"}
        };
        Draft table = Draft.withExtras();
        StringBuilder fits = new StringBuilder("{'last':1");
        StringBuilder nulls = new StringBuilder("{'last':2");
        StringBuilder misfits = new StringBuilder("{'last':3");
        for (int i = 0; i < columns.length; i++) {
            fits.append(",'c" + i + "':" + columns[i][1]);
            nulls.append(",'c" + i + "':null");
            misfits.append(",'c" + i + "':[[{}]]");
        }
        String[] records = {fits + "}", nulls + "}", misfits + "}", "{}"};
        store(table, records);
        for (int i = 0; i < columns.length; i++) {
            table.column("c" + i, columns[i][0]);
        }
        assertEquals(rewrite(table), new RewriteCounts(1, 2, 0, 0));
        assertRestores(table, records);
        assertEquals(values("indexableExtras").get(0), "{\"last\":1}");
        assertEquals(values("c0"), Arrays.asList(7, null, null, null));

        assertEquals(rewrite(table.column("last", "INT")), new RewriteCounts(1, 3, 0, 0));
        assertRestores(table, records);
        assertEquals(values("indexableExtras").get(0), "{}");
        assertEquals(values("c9").get(0), "{\"b\":1.50,\"a\":[null]}");
    }

    @Test
    public void aSegmentNeedsNothingUntilItLacksAColumnOrAnIndex() throws Exception {
        Draft table = searchable().column("n", "INT");
        store(table, "{'x':{'a':1,'b_noIndex':2},'n':1,'y':'" + "z".repeat(600) + "'}", "{'n':0,'x_noIndex':1}");
        assertEquals(rewrite(table), RewriteCounts.NONE);
        assertEquals(rewrite(table.column("unused", "INT")), new RewriteCounts(1, 0, 0, 0));
        assertEquals(values("unused"), Arrays.asList(null, null));
        table.set("/tableIndexConfig", "{'invertedIndexColumns':['n']}");
        assertEquals(rewrite(table), new RewriteCounts(1, 0, 0, 0));
    }

    @Test
    public void inAColumnWithoutNullFlagsTheDefaultStandsForNull() throws Exception {
        Draft table = Draft.withExtras()
                .set("/tableIndexConfig", "{'nullHandlingEnabled':false}")
                .column("a", "STRING");
        String[] records = {"{'a':'x','b':1}", "{'d':-2147483648}"};
        store(table, records);
        assertEquals(rewrite(table.column("b", "INT").column("c", "STRING[]")), new RewriteCounts(1, 1, 0, 0));
        assertRestores(table, records);
        assertEquals(rewrite(table.column("d", "INT")), new RewriteCounts(1, 1, 0, 0));
        assertRestores(table, records);
    }

    @Test
    public void aDroppedValueIsNowhereInTheNewSegment() throws Exception {
        Draft table = searchable()
                .column("ctx", "JSON")
                .column("rejectedRecord", "JSON")
                .column("m", "MAP STRING");
        store(
                table,
                "{'pw':'hunter2','ctx':{'pw':'hunter2','k':1},'l':[{'pw':'hunter2'}],'u_noIndex':{'pw':'hunter2'}}",
                "{'m':{'pw':'hunter2','k':'v'},'a.pw':'hunter2'}",
                "{'id':1,'pw':'hunter2',,}",
                "{'other':1}");
        assertTrue(holds("hunter2"));
        assertEquals(rewrite(table.options("{'fieldPathsToDrop':['**.pw']}")), new RewriteCounts(1, 2, 0, 1));
        assertFalse(holds("hunter2"));
        assertRestores(table, "{'ctx':{'k':1},'l':[{}]}", "{'m':{'k':'v'}}", "{'other':1}");
    }

    @Test
    public void theMergedTextMayLackAForwardIndex() throws Exception {
        String unreadable = "{'name':'%s','indexes':{'forward':{'disabled':true},'inverted':{}}}";
        Draft table = Draft.withExtras()
                .column("__mergedTextIndex", "STRING[]")
                .set("", "{'fieldConfigList':[" + unreadable.formatted("__mergedTextIndex") + "]}");
        store(table, "{'pw':'hunter2','a':2}", "{'a':1}", "{'a':2}");
        assertEquals(rewrite(table.options("{'fieldPathsToDrop':['pw']}")), new RewriteCounts(1, 1, 0, 0));
        assertFalse(holds("hunter2"));
        assertTrue(holds("2:a"));

        rewrite(table.column("a", "INT").set("", "{'fieldConfigList':[]}"));
        assertRestores(table, "{'a':2}", "{'a':1}", "{'a':2}");
    }

    @Test
    public void rejectsAreScrubbedWhetherWholeCutOrNotUtf8() throws Exception {
        Draft table = Draft.withExtras()
                .column("rejectedRecord", "JSON")
                .options("{'maxRecordBytes':60,'requiredFields':{'paths':['id']}}");
        store(
                table,
                "{'pw':'hunter2','a':1}",
                "{'id':1,'pw':'hunter2','long':'" + "x".repeat(60) + "'}",
                "{'id':'\u00ff','pw':'hunter2'}",
                "{'b':1}");
        assertTrue(reject(1).has("cut"));
        table.options("{'fieldPathsToDrop':['pw'],'maxRecordBytes':1000}");
        SegmentSecrets secrets = new SegmentSecrets(table.definition().plan());
        assertEquals(secrets.findAll(_segment), List.of("3 rows under fieldPathsToDrop pw"));
        assertEquals(rewrite(table), new RewriteCounts(1, 0, 0, 3));
        assertEquals(secrets.findAll(_segment), List.of());
        assertFalse(holds("hunter2"));
        assertEquals(reject(0).get("text").asText(), "{\"a\":1}");
        assertTrue(reject(1).has("cut"));
        assertEquals(
                new String(Base64.getDecoder().decode(reject(2).get("base64").asText()), ISO_8859_1),
                "{\"id\":\"\u00ff\",\"pw [the rest may hold a dropped value]");
    }

    @Test
    public void onlyARejectMeetsTheFilterAndMayFailATransform() throws Exception {
        Draft table = Draft.withExtras()
                .time()
                .column("rejectedRecord", "JSON")
                .derived("twice", "LONG", "times(n, 2)")
                .options("{'requiredFields':{'paths':['id']}}");
        String stored = "{'id':1,'ts':" + TIME + ",'n':1,'level':'debug'}";
        String timed = "{'ts':" + (TIME + 1) + ",'n':2,'level':'info'}";
        String untimed = "{'n':3,'level':'info'}";
        store(table, stored, timed, untimed, "{'n':4,'level':'debug'}", "{'n':'many','level':'info'}");
        table.options("{'requiredFields':{'paths':['level']}}")
                .set("/ingestionConfig/filterConfig", "{'filterFunction':'strcmp(level, \\u0027debug\\u0027) = 0'}");
        assertEquals(rewrite(table), new RewriteCounts(1, 0, 2, 0));
        assertRestores(table, stored, timed, untimed);
        assertEquals(values("twice"), Arrays.asList(2L, 4L, 6L, null, null));
        assertEquals(values("ts"), Arrays.asList(TIME, TIME + 1, null, null, null));
        assertEquals(metadata().getEndTime(), TIME + 1);
    }

    @Test
    public void noRejectIsReplayedPastAFilterThatReadsADroppedPath() throws Exception {
        Draft table = Draft.withExtras()
                .column("rejectedRecord", "JSON")
                .set("/ingestionConfig/filterConfig", "{'filterFunction':'isNotNull(optOut)'}")
                .options("{'requiredFields':{'paths':['id']},'fieldPathsToDrop':['optOut']}");
        store(table, "{'optOut':true,'a':1}");
        assertEquals(rewrite(table.options("{'requiredFields':{'paths':['a']}}")), RewriteCounts.NONE);
    }

    @Test
    public void aLossyTableReplaysAsItIngests() throws Exception {
        Draft table = Draft.withExtras()
                .column("rejectedRecord", "JSON")
                .column("n", "INT")
                .derived("ts", "", "plus(at, 0)")
                .options("{'requiredFields':{'paths':['id']},'lossyColumns':['n']}");
        store(table, "{'n':'42','at':" + TIME + "}");
        assertEquals(rewrite(table.options("{'requiredFields':{'paths':['n']}}")), new RewriteCounts(1, 0, 1, 0));
        assertRestores(table, "{'n':42,'at':" + TIME + "}");
        assertEquals(values("ts"), List.of(TIME));
    }

    @Test
    public void whatIsNotInTheRecordStaysAndNewDerivedColumnsAreFilled() throws Exception {
        Draft table = Draft.withExtras()
                .column("__key", "STRING")
                .column("site", "STRING")
                .derived("loud", "STRING", "upper(name)")
                .options("{'staticValues':{'site':'old'}}");
        List<GenericRow> rows = conform(table, "{'name':'ann','n':1,'other':1}", "{'n':2}");
        rows.get(0).putValue("__key", "k1");
        build(table, rows, config -> {});
        table.options("{'staticValues':{'site':'new','zone':'eu'},'fieldPathsToDrop':['other']}")
                .column("zone", "STRING")
                .derived("next", "INT", "plus(n, 1)")
                .derived("size", "INT", "length(loud)");
        assertEquals(rewrite(table), new RewriteCounts(1, 1, 0, 0));
        assertEquals(values("__key"), Arrays.asList("k1", null));
        assertEquals(values("site"), List.of("old", "old"));
        assertEquals(values("zone"), List.of("eu", "eu"));
        assertEquals(values("loud"), Arrays.asList("ANN", null));
        assertEquals(values("next"), List.of(2, 3));
        assertEquals(values("size"), Arrays.asList(3, null));
    }

    @DataProvider
    Object[] standInFlags() {
        return new Object[] {false, true};
    }

    @Test(dataProvider = "standInFlags")
    public void standInTimesAndTheTimeRangeStay(boolean hasFlag) throws Exception {
        Draft table = Draft.withExtras().time();
        if (hasFlag) {
            table.column("guessed", "BOOLEAN").options("{'standInTimeField':'guessed'}");
        }
        String[] records = {"{'a':1}", "{'ts':" + TIME + ",'a':2}", "{'ts':'never','a':3}"};
        List<GenericRow> rows = conform(table, records);
        // No rewrite would choose this stand-in anew.
        rows.get(0).putValue("ts", TIME - DAY);
        build(table, rows, config -> {});
        List<Object> times = values("ts");
        table.column("a", "INT")
                .set("", "{'fieldConfigList':[{'name':'ts','timestampConfig':{'granularities':['DAY']}}]}");
        rewrite(table);
        rewrite(table.column("b", "INT"));
        assertRestores(table, records);
        assertEquals(values("ts"), times);
        assertEquals(List.of(metadata().getStartTime(), metadata().getEndTime()), List.of(TIME - DAY, TIME));
        assertEquals(
                values("$ts$DAY"),
                hasFlag ? List.of(TIME - DAY - 5, TIME - 5, TIME - 5) : Arrays.asList(null, TIME - 5, null));
    }

    @Test
    public void aNullTimeBecomesAStandInOnceTheTableMarksThem() throws Exception {
        Draft table = Draft.withExtras().time();
        String[] records = {"{'ts':" + TIME + ",'a':1}", "{'ts':'never','a':2}", "{'a':3}"};
        build(table, conform(table, records), config -> {});
        rewrite(table.column("guessed", "BOOLEAN").options("{'standInTimeField':'guessed'}"));
        assertRestores(table, records);
        assertEquals(values("ts"), List.of(TIME, TIME, TIME));
        assertEquals(values("guessed"), List.of(0, 1, 1));
    }

    @Test
    public void theOrderTheMetadataAndThePartitionsStay() throws Exception {
        Draft table = Draft.withExtras().column("id", "INT").set("/tableIndexConfig", "{'sortedColumn':['id']}");
        String[] records = {"{'id':1,'a':9}", "{'id':4,'a':3}", "{'id':7,'a':5}"};
        SegmentZKPropsConfig offsets = new SegmentZKPropsConfig();
        offsets.setStartOffset("10");
        offsets.setEndOffset("13");
        build(table, conform(table, records), config -> {
            config.setCustomProperties(Map.of("custom.pinotConformInputs", "W10", "custom.PurgeTask.time", "0"));
            config.setSegmentZKPropsConfig(offsets);
            config.setSegmentPartitionConfig(
                    new SegmentPartitionConfig(Map.of("id", new ColumnPartitionConfig("Modulo", 3))));
        });
        rewrite(table.column("a", "INT"));
        assertRestores(table, records);
        SegmentMetadataImpl metadata = metadata();
        assertEquals(metadata.getName(), "s_0");
        assertEquals(metadata.getCustomMap(), Map.of("pinotConformInputs", "W10", "PurgeTask.time", "0"));
        assertEquals(List.of(metadata.getStartOffset(), metadata.getEndOffset()), List.of("10", "13"));
        assertTrue(metadata.getColumnMetadataFor("id").isSorted());
        assertEquals(metadata.getColumnMetadataFor("id").getPartitions(), Set.of(1));
    }

    @Test
    public void rowsFromBeforeThePluginAreRewritten() throws Exception {
        Draft plain = new Draft().column("a", "INT").withoutBlock();
        build(plain, List.of(row(Map.of("a", 1)), row(Map.of())), config -> {});
        Draft table = Draft.withExtras().column("a", "INT");
        assertEquals(rewrite(table), new RewriteCounts(1, 0, 0, 0));
        assertRestores(table, "{'a':1}", "{}");
    }

    @Test
    public void rowsOfTheBuiltInTransformerAreRewritten() throws Exception {
        Draft builtIn = Draft.withExtras()
                .column("a", "INT")
                .withoutBlock()
                .set(
                        "/ingestionConfig/schemaConformingTransformerConfig",
                        "{'indexableExtrasField':'indexableExtras','unindexableExtrasField':'unindexableExtras',"
                                + "'unindexableFieldSuffix':'_noIndex'}");
        build(
                builtIn,
                List.of(row(Map.of("a", 1, "b", Map.of("c", 2), "d_noIndex", 3)), row(Map.of("a", 2))),
                config -> {});
        Draft table = Draft.withExtras().column("a", "INT").column("b.c", "INT");
        rewrite(table);
        assertRestores(table, "{'a':1,'b':{'c':2},'d_noIndex':3}", "{'a':2}");
        assertEquals(values("b.c"), Arrays.asList(2, null));
    }

    @Test
    public void aRowThatWouldNotRestoreStopsTheRewrite() throws Exception {
        Draft table = Draft.withExtras();
        store(table, "{'n':1}", "{'n':'31337'}");
        table.column("n", "INT").options("{'lossyColumns':['n']}");
        assertRefused(
                table,
                "Row 2: Its record would not restore as before."
                        + " The likely cause is that the new columns [n] are lossy");
    }

    @Test
    public void aFailingTransformStopsTheRewrite() throws Exception {
        Draft table = Draft.withExtras();
        store(table, "{'n':'x31337'}");
        assertRefused(table.derived("twice", "LONG", "times(n, 2)"), "Row 1: Pinot's transforms failed on it");
    }

    @Test
    public void aColumnThatTheSchemaLacksStopsTheRewrite() throws Exception {
        store(Draft.withExtras().column("n", "INT"), "{'n':31337}");
        assertRefused(Draft.withExtras(), "The schema lacks its columns [n]");
    }

    @Test
    public void aColumnThatCannotBeReadStopsTheRewrite() throws Exception {
        Draft table = Draft.withExtras()
                .column("n", "INT")
                .set("", "{'fieldConfigList':[{'name':'n','indexes':{'forward':{'disabled':true},'inverted':{}}}]}");
        store(table, "{'n':2}", "{'n':1}", "{'n':2}");
        assertRefused(table.set("", "{'fieldConfigList':[]}"), "Its columns [n] have no forward index");
    }

    @Test
    public void aColumnThatAReloadAddedIsAbsent() throws Exception {
        Draft table = Draft.withExtras();
        store(table, "{'a':'x'}", "{}");
        TableDefinition next = table.column("a", "STRING").definition();
        ImmutableSegmentLoader.load(_segment.toFile(), new IndexLoadingConfig(next.tableConfig(), next.schema()))
                .destroy();
        assertTrue(metadata().getColumnMetadataFor("a").isAutoGenerated());
        assertEquals(rewrite(table), new RewriteCounts(1, 1, 0, 0));
        assertEquals(values("a"), Arrays.asList("x", null));
    }

    @Test
    public void derivedColumnsAreComputedAgainWithoutTheDroppedValue() throws Exception {
        Draft table = searchable()
                .column("ctx", "JSON")
                .derived("copy", "STRING", "jsonFormat(who)")
                .derived("coded", "STRING", "toBase64(toUtf8(copy))")
                .derived("picked", "STRING", "jsonPathString(who, '$.pw', 'none')")
                .derived("ofColumn", "JSON", "jsonFormat(ctx)")
                .derived("ofExtras", "STRING", "jsonPathString(indexableExtras, '$.pw', 'none')")
                .derived("digest", "STRING", "md5(toUtf8(pw))")
                .derived("own", "STRING", "upper(name)")
                .derived("stamp", "LONG", "plus(n, now())");
        String[] records = {
            "{'who':{'pw':'hunter2','l':[{'pw':'hunter2'}]},'ctx':{'pw':'hunter2','k':1},'pw':'hunter2','n':1}",
            "{'who':{'a':1},'own':'hunter2','name':'x','n':1}"
        };
        store(table, records);
        List<Object> stamps = values("stamp");
        List<Object> digests = values("digest");
        assertEquals(rewrite(table.options("{'fieldPathsToDrop':['**.pw','own']}")), new RewriteCounts(1, 2, 0, 0));
        assertEquals(values("stamp"), stamps);

        for (boolean isFresh : new boolean[] {false, true}) {
            if (isFresh) {
                _segment = _scratch.resolve("fresh/s_0");
                store(table, records);
            }
            assertFalse(holds("hunter2"));
            assertEquals(values("copy"), List.of("{\"l\":[{}]}", "{\"a\":1}"));
            assertEquals(
                    values("coded").get(0), Base64.getEncoder().encodeToString("{\"l\":[{}]}".getBytes(ISO_8859_1)));
            assertEquals(values("picked"), List.of("none", "none"));
            assertEquals(values("ofColumn").get(0), "{\"k\":1}");
            assertEquals(values("own"), Arrays.asList(null, "X"));
            assertEquals(values("digest"), digests);
        }
    }

    @Test
    public void copiesFromArraysAndWhatIsDerivedFromThemAreRedactedToo() throws Exception {
        Draft table = searchable()
                .column("mails", "STRING[]")
                .derived("first", "STRING", "reverse(arrayElementAtString(mails, 1))")
                .options("{'columnsFromArrays':{'mails':'to.mail'}}");
        store(table, "{'to':[{'mail':'hunter2@example.com'}]}");
        assertTrue(holds("2retnuh"));
        rewrite(table.options("{'patternsToRedact':['email']}"));
        assertFalse(holds("hunter2"));
        assertEquals(values("first"), List.of("]detcader["));
    }

    @Test
    public void aColumnOfAnEnricherOrOfAnEarlierFunctionLosesTheValueToo() throws Exception {
        String enrichers = "{'enrichmentConfigs':[{'enricherType':'schemaConforming','properties':{}},"
                + "{'enricherType':'generateColumn','properties':{'fieldToFunctionMap':{'made':'jsonFormat(who)'}}}]}";
        Draft before = Draft.withExtras().column("made", "STRING").set("/ingestionConfig", enrichers);
        store(before.derived("tag", "STRING", "upper(pw)"), "{'who':{'pw':'ab','a':1},'pw':'hunter2','env':'dev'}");
        rewrite(Draft.withExtras()
                .column("made", "STRING")
                .set("/ingestionConfig", enrichers)
                .derived("tag", "STRING", "upper(env)")
                .options("{'fieldPathsToDrop':['**.pw']}"));
        assertEquals(values("made"), List.of("{\"a\":1}"));
        assertEquals(values("tag"), List.of("DEV"));
    }

    @Test
    public void aCopyThatAnEarlierScrubLeftIsComputedAgain() throws Exception {
        Draft table = Draft.withExtras()
                .derived("copy", "STRING", "jsonFormat(who)")
                .derived("loud", "STRING", "upper(copy)")
                .options("{'fieldPathsToDrop':['who.pw']}");
        List<GenericRow> rows = conform(table, "{'who':{'a':1}}");
        rows.get(0).putValue("copy", "{\"a\":1,\"pw\":\"hunter2\"}");
        build(table, rows, config -> {});
        assertEquals(
                new SecretFinder(table.definition().plan()).rulesBrokenBy(rows().get(0)),
                List.of("fieldPathsToDrop who.pw"));
        assertEquals(rewrite(table), new RewriteCounts(1, 1, 0, 0));
        assertEquals(values("loud"), List.of("{\"A\":1}"));
    }

    @Test
    public void aDerivedColumnThatCannotBeComputedAgainIsNamed() throws Exception {
        Draft table = Draft.withExtras()
                .derived("both", "STRING", "concat(jsonFormat(who), note, '')")
                .options("{'fieldPathsToSkipStorage':['note']}");
        store(table, "{'who':{'pw':31337},'note':'n'}");
        assertRefused(table.options("{'fieldPathsToDrop':['who.pw']}"), "Row 1: Column 'both' was computed from");
    }

    @Test
    public void aSegmentPastTheSizeIsRebuiltInParts() throws Exception {
        Draft table = Draft.withExtras();
        String[] records = {"{'a':1}", "{'a':2}", "{'a':3}", "{'a':4}", "{'a':5}"};
        store(table, records);
        List<Integer> rows = new ArrayList<>();
        Path folder = _scratch.resolve("parts");
        RewriteCounts counts = new SegmentRewriter(table.column("a", "INT").definition())
                .rewrite(_segment, folder, 14, count -> {
                    rows.add(count);
                    return "s_" + rows.size();
                });
        assertEquals(counts, new RewriteCounts(1, 5, 0, 0));
        assertEquals(rows, List.of(2, 2, 1));
        _segment = folder.resolve("s_1");
        assertRestores(table, records);
    }
}
