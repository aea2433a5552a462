package io.pinotconform.cli.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import io.pinotconform.cli.input.Input;
import io.pinotconform.config.internal.Jackson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.config.table.ingestion.SchemaConformingTransformerConfig;
import org.apache.pinot.spi.data.Schema;
import org.testng.SkipException;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Pinot's built-in transformer and ours differ only in the ways that docs/migrating.md lists. */
public class DifferentialTest {
    private static final String TEXT = "__mergedTextIndex";
    private static final String COLUMNS = "s:STRING n:INT d:DOUBLE ok:BOOLEAN tags:STRING[] ctx:JSON a.b:STRING"
            + " a.n:LONG svc:STRING raw:STRING up:STRING";

    /** The kinds that the generated records show under the default options. */
    private static final Set<Difference> USUAL = EnumSet.of(
            Difference.BOOLEAN,
            Difference.NUMBER,
            Difference.NULL,
            Difference.EMPTY_OBJECT,
            Difference.MISFIT,
            Difference.ORIGINAL,
            Difference.CONVERSION,
            Difference.SUBTREE,
            Difference.JSON_TEXT,
            Difference.SPELLINGS,
            Difference.DOTTED_SUFFIX,
            Difference.TEXT_ARRAY,
            Difference.TEXT_ORDER);

    /** Each is tried on top of a mapped column, and on the same records, so only its options change the kinds. */
    private static final List<OptionSet> OPTIONS = List.of(
            usual(""),
            usual("'enableIndexableExtras':false").less(Difference.SPELLINGS),
            // The built-in throws on a suffixed key that it has no column for.
            usual("'enableUnindexableExtras':false").plus(Difference.BUILT_IN_FAILS),
            usual("'enableIndexableExtras':false,'enableUnindexableExtras':false")
                    .less(
                            Difference.NULL,
                            Difference.EMPTY_OBJECT,
                            Difference.ORIGINAL,
                            Difference.SPELLINGS,
                            Difference.DOTTED_SUFFIX),
            usual("'indexableExtrasField':'json_data_no_idx','unindexableExtrasField':'json_data'"),
            // No dotted key has Y before a dot.
            usual("'unindexableFieldSuffix':'Y'").less(Difference.DOTTED_SUFFIX),
            usual("'fieldPathsToDrop':['x','a.x','ctx.Y','raw.x'],'fieldPathsToPreserveInput':['raw']")
                    .plus(Difference.KEY_ORDER, Difference.DROPPED),
            // The built-in fills the JSON column too, once its path is preserved.
            usual("'fieldPathsToKeepSameAsInput':['raw','ctx']")
                    .plus(Difference.KEY_ORDER)
                    .less(Difference.SUBTREE),
            usual("'fieldPathsToKeepSameAsInputWithIndex':['raw','ctx','x']")
                    .plus(Difference.KEY_ORDER, Difference.PRESERVED)
                    .less(Difference.SUBTREE),
            usual("'fieldPathsToPreserveInputWithIndex':['k.s']")
                    .plus(Difference.KEY_ORDER)
                    .less(Difference.SPELLINGS),
            usual("'fieldPathsToSkipStorage':['x','a.x','s']"),
            usual("'fieldsToDoubleIngest':['s','n','k.s','tags']"),
            usual("'useAnonymousDotInFieldNames':false").less(Difference.SPELLINGS),
            usual("'mergedTextIndexField':'up'"),
            usual("'optimizeCaseInsensitiveSearch':true"),
            usual("'reverseTextIndexKeyValueOrder':false,'jsonKeyValueSeparator':'\u2192'"),
            usual("'mergedTextIndexBeginOfDocAnchor':'^','mergedTextIndexEndOfDocAnchor':'$'"),
            usual("'mergedTextIndexDocumentMaxLength':40"),
            usual("'mergedTextIndexBinaryDocumentDetectionMinLength':4"),
            usual("'mergedTextIndexBinaryTokenDetectionMinLength':6"),
            usual("'mergedTextIndexPathToExclude':['svc','a.x','n'],'mergedTextIndexPrefixToExclude':['ctx.','Y']")
                    .less(Difference.SPELLINGS));

    private static final int RECORDS = 300;
    private static final List<String> KEYS = List.of(
            "s n d ok tags ctx a a b k k svc raw x x Y a.b a.x k.s message z_noindex z_noindex.b m_logtype".split(" "));
    private static final List<String> SCALARS = List.of(("1|7|-3|-0|1.50|2.5|-0.0|1e3|12345678901"
                    + "|0.12345678901234567890123"
                    + "|true|false|null|''|'7'|'WARN'|'two Words'|'QUJDRA=='|'abcdef..'|'caf\\u00e9\\n\\/'|'[1]'"
                    + "|'a text that is longer than the shortest limit'")
            .split("\\|"));

    @DataProvider
    Object[][] options() {
        return OPTIONS.stream()
                .flatMap(each -> Stream.of(new Object[] {each, true}, new Object[] {each, false}))
                .toArray(Object[][]::new);
    }

    @Test(dataProvider = "options")
    public void generatedRecords(OptionSet set, boolean singleValue) throws IOException {
        Sample sample = sample(set.options(), singleValue);
        Random random = new Random(1);
        List<String> unexpected = new ArrayList<>();
        for (int i = 0; i < RECORDS; i++) {
            String record = object(random, 0).replace('\'', '"');
            sample.add(record.getBytes(UTF_8), i).forEach((kind, where) -> {
                if (!set.kinds().contains(kind)) {
                    unexpected.add(kind + " at " + where + " of " + record);
                }
            });
        }
        assertTrue(
                unexpected.isEmpty(),
                unexpected.stream().min(Comparator.comparing(String::length)).orElse(""));
        assertEquals(labels(sample.counts().keySet()), labels(set.kinds()), sample.report());
        Sample.Count failed = sample.counts().get(Difference.BUILT_IN_FAILS);
        assertTrue(failed == null || failed.records() < RECORDS / 2, sample.report());
    }

    @Test
    public void realLogs() throws IOException {
        String data = System.getProperty("conform.data");
        if (data == null) {
            throw new SkipException("Set -Dconform.data to the folder of real logs");
        }
        for (String name : List.of("go-test-events", "mongod-replica", "spark-events", "usgs-earthquakes")) {
            JsonNode set =
                    Jackson.TREES.readTree(Path.of(data, name + ".table.json").toFile());
            for (boolean singleValue : List.of(true, false)) {
                ObjectNode schema = set.get("schema").deepCopy();
                schema.withArrayProperty("dimensionFieldSpecs").add(textColumn(singleValue));
                ObjectNode options = set.get("config").deepCopy();
                options.put("indexableExtrasField", "indexableExtras")
                        .put("unindexableExtrasField", "unindexableExtras")
                        .put("optimizeCaseInsensitiveSearch", singleValue);
                Sample sample = sample(Schema.fromString(schema.toString()), table(options), table(options));
                sample.addAll(Input.of(Path.of(data, name + ".jsonl")));
                assertFalse(sample.counts().isEmpty(), name);
                assertFalse(sample.counts().containsKey(Difference.REJECTED), sample.report());
                assertTrue(listed().containsAll(labels(sample.counts().keySet())), name + ": " + sample.report());
            }
        }
    }

    @DataProvider
    Object[][] kinds() {
        return new Object[][] {
            {"", "{'s':'a'}", ""},
            {"", "{'x':-0}", ""},
            {"", "{'message':'only searched'}", ""},
            {"", "{'x':true}", "boolean"},
            {"", "{'x':0.12345678901234567890123}", "number"},
            {"", "{'x':null}", "null"},
            {"", "{'x':{}}", "empty-object"},
            {"", "{'n':1.5}", "misfit"},
            {"", "{'n':'7'}", "original"},
            {"", "{'ok':'TRUE '}", "misfit"},
            {"", "{'ctx':{'x':1}}", "subtree"},
            {"", "{'ctx':'[1]'}", "json-text"},
            {"", "{'a':{'b':'x'},'a.b':'y'}", "spellings"},
            {"", "{'z_noindex.b':1}", "dotted-suffix"},
            {"", "{'x':{'__key':1}}", "reserved-key"},
            {"", "{'x':'\\ud800'}", "harmful"},
            {"", "{'x':[true]}", "boolean text-array"},
            {"", "{'y':1,'x':2}", "text-order"},
            {"'fieldPathsToDrop':['x.y']", "{'x':[{'y':1}]}", "dropped"},
            {"'fieldPathsToPreserveInput':['raw']", "{'raw':{'y':1,'x':2}}", "key-order"},
            {"'fieldPathsToPreserveInputWithIndex':['x']", "{'x':{'y':1}}", "preserved"},
            {"'enableUnindexableExtras':false", "{'x_noindex':1}", "built-in-fails"},
            {"", "{'x':" + "[".repeat(600) + "]".repeat(600) + "}", "rejected"},
        };
    }

    @Test(dataProvider = "kinds")
    public void aRecordHasJustItsKinds(String options, String record, String kinds) throws IOException {
        assertEquals(kindsOf(sample(options, false), record), kinds);
    }

    @Test
    public void aDerivedColumnIsNotInTheTextIndex() throws IOException {
        ObjectNode table = table(json("{}"));
        table.withObjectProperty("ingestionConfig")
                .putArray("transformConfigs")
                .add(json("{'columnName':'up','transformFunction':'upper(s)'}"));
        assertEquals(kindsOf(sample(schema(false), table, table), "{'s':'a'}"), "derived");
    }

    @DataProvider
    Object[][] wrongOptions() {
        return new Object[][] {
            {"{'fieldPathsToSkipStorage':[]}", "{'message':'a'}"},
            {"{'fieldPathsToSkipStorage':['x']}", "{'x':1}"},
            {"{'fieldsToDoubleIngest':['s']}", "{'s':'a'}"},
            {"{'unindexableFieldSuffix':'Y'}", "{'Y':1}"},
            {"{'useAnonymousDotInFieldNames':false}", "{'a.b':'a'}"},
            {"{'jsonKeyValueSeparator':'='}", "{'x':1}"},
            {"{'optimizeCaseInsensitiveSearch':true}", "{'x':['A',true]}"},
            {"{'mergedTextIndexPathToExclude':['x']}", "{'x':[true]}"},
            {"{'mergedTextIndexDocumentMaxLength':4}", "{'x':'a b c'}"},
        };
    }

    @Test(dataProvider = "wrongOptions")
    public void anOptionWithAnotherEffectIsCaught(String ours, String record) throws IOException {
        assertTrue(kindsOf(sample(schema(false), table(json("{}")), table(json(ours))), record)
                .contains("unexplained"));
    }

    @Test
    public void thePageListsEveryKindWithAReason() throws IOException {
        assertEquals(listed(), labels(EnumSet.complementOf(EnumSet.of(Difference.UNEXPLAINED))));
    }

    @Test
    public void everyOptionOfTheBuiltInIsTried() {
        String tried = OPTIONS.stream().map(OptionSet::options).collect(Collectors.joining(","))
                + "'columnNameToJsonKeyPathMap'";
        new SchemaConformingTransformerConfig()
                .toJsonNode()
                .fieldNames()
                .forEachRemaining(option -> assertTrue(tried.contains("'" + option + "'"), option));
    }

    /** Options of the built-in, and exactly the kinds of difference that the generated records show under them. */
    public record OptionSet(String options, Set<Difference> kinds) {
        OptionSet plus(Difference... more) {
            return new OptionSet(options, Sets.union(kinds, Set.of(more)));
        }

        OptionSet less(Difference... fewer) {
            return new OptionSet(options, Sets.difference(kinds, Set.of(fewer)));
        }
    }

    private static OptionSet usual(String options) {
        return new OptionSet(options, USUAL);
    }

    private static Set<String> listed() throws IOException {
        String page = Files.readString(Path.of("..", "docs", "migrating.md"));
        return Pattern.compile("`([a-z-]+)`(?=(?:, `[a-z-]+`)* \\| )")
                .matcher(page.substring(page.indexOf("| Kind |")))
                .results()
                .map(row -> row.group(1))
                .collect(Collectors.toSet());
    }

    private static Set<String> labels(Set<Difference> kinds) {
        return kinds.stream().map(Difference::label).collect(Collectors.toCollection(TreeSet::new));
    }

    private static String kindsOf(Sample sample, String record) {
        return String.join(
                " ",
                labels(sample.add(record.replace('\'', '"').getBytes(UTF_8), 1).keySet()));
    }

    private static Sample sample(String options, boolean singleValue) throws IOException {
        ObjectNode block = json("{" + options + "}");
        block.putObject("columnNameToJsonKeyPathMap").put("svc", "k.s");
        return sample(schema(singleValue), table(block), table(block));
    }

    private static Sample sample(Schema schema, ObjectNode theirs, ObjectNode toMigrate) throws IOException {
        return new Sample(schema, theirs, TableRewrite.rewrite(toMigrate, schema, note -> {}));
    }

    /** With continueOnError the built-in still gives a row to compare when a value does not fit. */
    private static ObjectNode table(ObjectNode options) {
        ObjectNode table = json("{'tableName':'t','tableType':'OFFLINE','segmentsConfig':{},'tenants':{},"
                + "'metadata':{},'tableIndexConfig':{'nullHandlingEnabled':true}}");
        table.putObject("ingestionConfig").put("continueOnError", true).set(TableRewrite.BUILT_IN, options);
        return table;
    }

    private static Schema schema(boolean singleValue) throws IOException {
        ObjectNode schema = json("{'schemaName':'t'}");
        ArrayNode columns = schema.putArray("dimensionFieldSpecs").add(textColumn(singleValue));
        for (String column : (COLUMNS + " json_data:JSON json_data_no_idx:JSON").split(" ", -1)) {
            columns.addObject()
                    .put("name", StringUtils.substringBefore(column, ":"))
                    .put("dataType", StringUtils.substringAfter(column, ":").replace("[]", ""))
                    .put("singleValueField", !column.endsWith("[]"));
        }
        return Schema.fromString(schema.toString());
    }

    private static ObjectNode textColumn(boolean singleValue) {
        return json("{'dataType':'STRING','maxLength':1000000}")
                .put("name", TEXT)
                .put("singleValueField", singleValue);
    }

    private static ObjectNode json(String singleQuoted) {
        return (ObjectNode) JsonTrees.parse(singleQuoted.replace('\'', '"'));
    }

    private static String object(Random random, int depth) {
        return random
                .ints(depth == 0 ? 1 + random.nextInt(5) : random.nextInt(4), 0, KEYS.size())
                .mapToObj(KEYS::get)
                .distinct()
                .toList()
                .stream()
                .map(key -> "'" + key + "':" + value(random, depth + 1))
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static String value(Random random, int depth) {
        int shape = depth > 2 ? 9 : random.nextInt(10);
        if (shape == 3) {
            return Stream.generate(() -> value(random, depth + 1))
                    .limit(random.nextInt(4))
                    .collect(Collectors.joining(",", "[", "]"));
        }
        return shape < 3 ? object(random, depth) : SCALARS.get(random.nextInt(SCALARS.size()));
    }
}
