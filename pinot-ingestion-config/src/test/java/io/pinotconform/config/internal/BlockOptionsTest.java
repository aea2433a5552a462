package io.pinotconform.config.internal;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertNull;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.ConfigException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class BlockOptionsTest {
    @Test
    public void defaults() throws IOException {
        for (JsonNode empty : Arrays.asList(null, ConfigTests.json("{}"), ConfigTests.json("{'schemaURI':null}"))) {
            BlockOptions config = BlockOptions.parse(empty);
            assertEquals(config.indexableExtrasField(), "indexableExtras");
            assertEquals(config.unindexableExtrasField(), "unindexableExtras");
            assertEquals(config.unindexableFieldSuffix(), "_noIndex");
            assertEquals(config.fieldPathsToDrop(), List.of());
            assertEquals(config.columnNameToJsonKeyPathMap(), Map.of());
            assertEquals(config.lossyColumns(), Set.of());
            assertNull(config.schemaUri());
            assertNull(config.tableConfigUri());
        }
    }

    @Test
    public void explicitValues() throws IOException {
        BlockOptions config = BlockOptions.parse(ConfigTests.json("""
                {'indexableExtrasField':'rest', 'unindexableExtrasField':'cold', 'unindexableFieldSuffix':'__raw',
                 'fieldPathsToDrop':['a.*','**.b'], 'columnNameToJsonKeyPathMap':{'svc':'tags.service'},
                 'lossyColumns':['t'], 'schemaURI':'file:/s.json', 'tableConfigURI':'file:/t.json'}"""));
        assertEquals(config.indexableExtrasField(), "rest");
        assertEquals(config.unindexableExtrasField(), "cold");
        assertEquals(config.unindexableFieldSuffix(), "__raw");
        assertEquals(config.fieldPathsToDrop().toString(), "[a.*, **.b]");
        assertEquals(config.columnNameToJsonKeyPathMap(), Map.of("svc", "tags.service"));
        assertEquals(config.lossyColumns(), Set.of("t"));
        assertEquals(config.schemaUri(), "file:/s.json");
        assertEquals(config.tableConfigUri(), "file:/t.json");
    }

    @DataProvider
    Object[][] wrongBlocks() {
        return new Object[][] {
            {"{'fieldPathToDrop':['x']}", "fieldPathToDrop", "Did you mean 'fieldPathsToDrop'"},
            {"{'LOSSYCOLUMNS':[]}", "Did you mean 'lossyColumns'"},
            {"['a']", "properties", "Write an object"},
            {"{'fieldPathsToDrop':'a.b'}", "fieldPathsToDrop", "a.b", "Write an array"},
            {"{'fieldPathsToDrop':[1]}", "fieldPathsToDrop", "Write an array"},
            {"{'fieldPathsToDrop':['']}", "fieldPathsToDrop", "no path pattern"},
            {"{'fieldPathsToDrop':['pass*']}", "pass*", "whole keys"},
            {"{'fieldPathsToDrop':['users[*].password']}", "Array positions"},
            {"{'columnNameToJsonKeyPathMap':{'a':1}}", "columnNameToJsonKeyPathMap", "Write an object"},
            {"{'indexableExtrasField':''}", "indexableExtrasField", "not empty"},
            {"{'unindexableFieldSuffix':'.raw'}", ".raw", "without a dot"},
            {"{'schemaURI':'file:/s.json'}", "tableConfigURI", "Set both"},
            {"{'tableConfigURI':'file:/t.json'}", "schemaURI", "Set both"},
            {"{'maxDepth':0}", "maxDepth", "1 to 1000"},
            {"{'maxDepth':1001}", "maxDepth", "1001"},
        };
    }

    @Test(dataProvider = "wrongBlocks")
    public void aWrongOptionIsRefusedWithItsFix(String block, String... words) {
        ConfigTests.assertOneProblem(
                expectThrows(ConfigException.class, () -> BlockOptions.parse(ConfigTests.json(block))), words);
    }
}
