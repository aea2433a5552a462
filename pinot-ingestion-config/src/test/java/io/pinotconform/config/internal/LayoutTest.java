package io.pinotconform.config.internal;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertNotNull;
import static org.testng.Assert.assertNull;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.config.ConfigException;
import java.io.IOException;
import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class LayoutTest {
    private static final String INDEXABLE = "{'name':'indexableExtras','dataType':'JSON'}";
    private static final String BOTH = INDEXABLE + ",{'name':'unindexableExtras','dataType':'JSON'}";
    private static final String WITH_A_B = BOTH + ",{'name':'a.b','dataType':'INT'}";

    @Test
    public void givesEachColumnItsRole() throws IOException {
        Layout layout = layout(
                WITH_A_B + ",{'name':'svc','dataType':'STRING'},{'name':'up','dataType':'STRING'}"
                        + ",{'name':'__key','dataType':'STRING'}",
                "{'columnNameToJsonKeyPathMap':{'svc':'tags.service'}}",
                "{'ingestionConfig':{'transformConfigs':[{'columnName':'up','transformFunction':'upper(svc)'}]}}");
        assertEquals(layout.columnPaths(), Map.of("a.b", "a.b", "svc", "tags.service", "up", "up"));
        assertTrue(layout.isDerived("up"));
        assertFalse(layout.isDerived("svc"));
        assertEquals(layout.indexableExtras().getName(), "indexableExtras");
        assertEquals(layout.unindexableExtras().getName(), "unindexableExtras");
    }

    @Test
    public void anUntrimmedTextColumnAloneIsEnoughForTheExtras() throws IOException {
        String column = "{'name':'indexableExtras','dataType':'STRING','maxLengthExceedStrategy':'NO_ACTION'}";
        assertNull(layout(column, "{}", "{}").unindexableExtras());
    }

    /** The columns, the block, and words of the refusal. */
    @DataProvider
    Object[][] wrongSchemas() {
        return new Object[][] {
            {"{'name':'a','dataType':'INT'}", "{}", "indexableExtras", "Add it with the type JSON"},
            {"{'name':'indexableExtras','dataType':'STRING'}", "{}", "maxLength of 512", "NO_ACTION"},
            {"{'name':'indexableExtras','dataType':'JSON','maxLengthExceedStrategy':'TRIM_LENGTH'}", "{}", "maxLength"},
            {"{'name':'indexableExtras','dataType':'STRING','singleValueField':false}", "{}", "multi-value"},
            {INDEXABLE + ",{'name':'unindexableExtras','dataType':'INT'}", "{}", "unindexableExtras", "INT"},
            {WITH_A_B, "{'columnKeySpellings':{'a.b':['a.b']}}", "keepKeySpelling is not"},
            {WITH_A_B, "{'keepKeySpelling':true,'columnKeySpellings':{'a.b':'a.b'}}", "Write the keys"},
            {WITH_A_B, "{'keepKeySpelling':true,'columnKeySpellings':{'a.b':[]}}", "columnKeySpellings.a.b"},
            {WITH_A_B, "{'keepKeySpelling':true,'columnKeySpellings':{'a.b':['a','c']}}", "its path is 'a.b'"},
            {WITH_A_B, "{'keepKeySpelling':true,'columnKeySpellings':{'ab':['a.b']}}", "Did you mean 'a.b'"},
            {INDEXABLE, "{'unindexableExtrasField':'cold'}", "cold", "Add the column"},
            {INDEXABLE, "{'unindexableExtrasField':'indexableExtras'}", "two options"},
            {WITH_A_B, "{'fieldPathsToDrop':['a']}", "a.b", "fieldPathsToDrop"},
            {WITH_A_B, "{'fieldPathsToDrop':['**.b']}", "a.b", "**.b"},
            {WITH_A_B, "{'columnNameToJsonKeyPathMap':{'a.b':'x_noIndex.y'}}", "x_noIndex.y", "never be filled"},
            {WITH_A_B, "{'columnNameToJsonKeyPathMap':{'a.c':'x'}}", "a.c", "Did you mean 'a.b'"},
            {WITH_A_B, "{'lossyColumns':['ab']}", "lossyColumns", "Did you mean 'a.b'"},
            {
                WITH_A_B + ",{'name':'c','dataType':'INT'}",
                "{'columnNameToJsonKeyPathMap':{'c':'a.b'}}",
                "'c'",
                "another path"
            },
        };
    }

    @Test(dataProvider = "wrongSchemas")
    public void aSchemaThatDoesNotSuitTheBlockIsRefused(String columns, String block, String... words) {
        ConfigTests.assertOneProblem(expectThrows(ConfigException.class, () -> layout(columns, block, "{}")), words);
    }

    @DataProvider
    Object[] jsonIndexes() {
        return new Object[] {
            "{'tableIndexConfig':{'jsonIndexColumns':['indexableExtras']}}",
            "{'tableIndexConfig':{'jsonIndexConfigs':{'indexableExtras':{}}}}",
            "{'fieldConfigList':[{'name':'indexableExtras','indexTypes':['JSON']}]}",
            "{'fieldConfigList':[{'name':'indexableExtras','indexes':{'json':{}}}]}",
        };
    }

    @Test(dataProvider = "jsonIndexes")
    public void aJsonIndexNeedsAnUnindexableColumn(String table) throws IOException {
        assertNotNull(layout(BOTH, "{}", table).unindexableExtras());
        ConfigTests.assertOneProblem(
                expectThrows(ConfigException.class, () -> layout(INDEXABLE, "{}", table)),
                "JSON index",
                "unindexableExtras");
    }

    /** Members of the ingestion config, and words of the refusal. */
    @DataProvider
    Object[][] wrongIngestion() {
        return new Object[][] {
            {"'schemaConformingTransformerConfig':{}", "Remove ingestionConfig.schemaConformingTransformerConfig"},
            {"'complexTypeConfig':{}", "complexTypeConfig", "Remove"},
            {"'enrichmentConfigs':[{'enricherType':'schemaConforming','properties':{}}]", "2 schemaConforming blocks"},
            {"'transformConfigs':[{'columnName':'indexableExtras','transformFunction':'upper(a)'}]", "derives"},
        };
    }

    @Test(dataProvider = "wrongIngestion")
    public void ingestionThatWouldUndoTheWorkIsRefused(String members, String... words) {
        String table = "{'ingestionConfig':{" + members + "}}";
        ConfigTests.assertOneProblem(expectThrows(ConfigException.class, () -> layout(BOTH, "{}", table)), words);
    }

    @Test
    public void aRefusalListsEveryProblemAtOnce() {
        ConfigException refusal = expectThrows(
                ConfigException.class,
                () -> layout(
                        "{'name':'a','dataType':'INT'}",
                        "{'lossy':[],'schemaURI':'s','fieldPathsToDrop':['a']}",
                        "{}"));
        assertEquals(refusal.problems().size(), 4, refusal.getMessage());
        refusal.problems().forEach(problem -> assertTrue(refusal.getMessage().contains(problem), problem));
    }

    private static Layout layout(String columns, String block, String otherTableConfig) throws IOException {
        ObjectNode table = (ObjectNode) new TableConfigBuilder(TableType.OFFLINE)
                .setTableName("t")
                .build()
                .toJsonNode();
        table.setAll((ObjectNode) ConfigTests.json(otherTableConfig));
        table.withArray("/ingestionConfig/enrichmentConfigs")
                .add(ConfigTests.json("{'enricherType':'schemaConforming','properties':" + block + "}"));
        JsonNode schema = ConfigTests.json("{'schemaName':'t','dimensionFieldSpecs':[" + columns + "]}");
        return Layout.of(JsonUtils.jsonNodeToObject(table, TableConfig.class), Schema.fromString(schema.toString()));
    }

    @Test
    public void aTypeThatTheEngineCannotFillIsRefused() throws IllegalAccessException {
        Schema schema = new Schema.SchemaBuilder()
                .addSingleValueDimension("indexableExtras", DataType.JSON)
                .build();
        // This Pinot makes no column of such a type, but a later one does.
        schema.addField(new DimensionFieldSpec("point", DataType.STRING, true));
        FieldUtils.writeField(schema.getFieldSpecFor("point"), "_dataType", DataType.STRUCT, true);
        TableConfig table =
                new TableConfigBuilder(TableType.OFFLINE).setTableName("events").build();
        ConfigException refusal =
                expectThrows(ConfigException.class, () -> Layout.of(table, schema, BlockOptions.parse(null)));
        assertTrue(
                refusal.getMessage().contains("'point' is STRUCT, which the plugin cannot fill"), refusal.getMessage());
    }
}
