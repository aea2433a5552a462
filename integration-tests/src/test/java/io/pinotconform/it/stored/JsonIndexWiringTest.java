package io.pinotconform.it.stored;

import static org.testng.Assert.assertEquals;

import io.pinotconform.testing.Json;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.util.Map;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.reader.JsonIndexReader;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** Our JSON index as Pinot finds it and calls it. */
public class JsonIndexWiringTest {
    private static final String EXTRAS = "indexableExtras";

    private static TestTable table(String index) throws Exception {
        TestTable table = TestTable.of("{'columns':{'id':'INT'}}");
        table.tableConfig()
                .getIndexingConfig()
                .setJsonIndexConfigs(Map.of(EXTRAS, JsonUtils.jsonNodeToObject(Json.of(index), JsonIndexConfig.class)));
        return table;
    }

    @DataProvider
    Object[][] tables() throws Exception {
        return new Object[][] {
            {"with the block", table("{'maxLevels':3}"), true},
            {"without the block", table("{}").withoutBlock(), false},
            {"turned off", table("{}").withOptions(Map.of("fastJsonIndex", "false")), false},
            {"with a bad block", table("{}").withOptions(Map.of("noSuchOption", "1")), false},
            {"with indexPaths", table("{'indexPaths':['a.*']}"), false},
        };
    }

    @Test(dataProvider = "tables")
    public void weBuildOnlyForTablesThatAskForIt(String what, TestTable table, boolean isOurs) {
        JsonIndexConfig config = StandardIndexes.json()
                .getConfig(table.tableConfig(), table.schema())
                .get(EXTRAS);
        assertEquals(config.getClass() != JsonIndexConfig.class, isOurs);
        assertEquals(
                (Object) config.toJsonNode(),
                table.tableConfig()
                        .getIndexingConfig()
                        .getJsonIndexConfigs()
                        .get(EXTRAS)
                        .toJsonNode());
    }

    @Test
    public void aReloadAddsTheIndexToAStoredSegment() throws Exception {
        TestTable plain = TestTable.of("{'columns':{'id':'INT'}}");
        TestTable indexed = table("{}");
        try (TableFolder files = new TableFolder(plain)) {
            File folder =
                    Segments.build(plain, files, Json.text("{'a':{'b':1}}\n{'id':1}\n{'a.b':1}\n{'a':[{'b':2}]}"));
            ImmutableSegment segment = ImmutableSegmentLoader.load(
                    folder, new IndexLoadingConfig(indexed.tableConfig(), indexed.schema()));
            try {
                JsonIndexReader index = segment.getDataSource(EXTRAS).getJsonIndex();
                assertEquals(index.getMatchingDocIds("\"$.a.b\" = 1").toArray(), new int[] {0, 2});
                assertEquals(index.getMatchingDocIds("\"$.a[*].b\" = 2").toArray(), new int[] {3});
            } finally {
                segment.destroy();
            }
        }
    }
}
