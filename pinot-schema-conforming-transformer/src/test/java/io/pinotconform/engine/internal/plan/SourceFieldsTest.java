package io.pinotconform.engine.internal.plan;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.compat.FunctionArguments;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.pinot.spi.config.table.ingestion.EnrichmentConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class SourceFieldsTest {
    @Test
    public void findsWhatEachKindOfFunctionReads() throws IOException {
        TestTable table = TestTable.of("""
                {'columns':{'id':'INT','up':'STRING','low':{'dataType':'STRING','transformFunction':'lower(b)'}},
                 'ingestion':{'transformConfigs':[{'columnName':'up','transformFunction':'upper(a)'}],
                  'filterConfig':{'filterFunction':'strcmp(c, up) = 0'}}}""");

        assertEquals(SourceFields.of(Layout.of(table.tableConfig(), table.schema())), Set.of("a", "b", "c", "up"));
    }

    @Test
    public void anUnknownFunctionFailsWithPinotsMessage() {
        IllegalStateException e = expectThrows(IllegalStateException.class, () -> FunctionArguments.of("uper(a)"));

        assertTrue(e.getMessage().contains("uper"), e.getMessage());
    }

    /** The entry, whether our enricher is early, and words of the refusal. */
    @DataProvider
    Object[][] harmfulConversions() {
        return new Object[][] {
            {"{'name':'n'}", false, "convert 'n' before the record is conformed"},
            {"{'name':'n','preComplexTypeTransform':true}", true, "convert 'n' before the record is conformed"},
            {"{'name':'id'}", true, "convert the column 'id'"},
            {"{'name':'indexableExtras'}", true, "convert the column 'indexableExtras'"},
        };
    }

    @Test(dataProvider = "harmfulConversions")
    public void aConversionThatWouldChangeARecordIsRefused(String entry, boolean early, String words)
            throws IOException {
        ConfigException e = expectThrows(ConfigException.class, converting(entry, early)::plan);

        assertTrue(e.getMessage().contains(words), e.getMessage());
    }

    @Test
    public void aFieldThatIsConvertedButNotReadIsNotCarried() throws IOException {
        assertEquals(
                converting("{'name':'n'},{'name':'__key'}", true)
                        .plan()
                        .newConformer()
                        .sourceFields(),
                List.of());
    }

    private static TestTable converting(String entries, boolean enricherIsEarly) throws IOException {
        TestTable table = TestTable.of("{'columns':{'id':'INT','__key':'STRING'}}");
        IngestionConfig ingestion = new IngestionConfigOf16(Json.of("[" + entries + "]"));
        ingestion.setEnrichmentConfigs(
                List.of(new EnrichmentConfig(BlockOptions.ENRICHER_TYPE, table.options(), enricherIsEarly)));
        table.tableConfig().setIngestionConfig(ingestion);
        return table;
    }

    /** Has the property that Pinot 1.6 adds. {@code ReleasesIT} runs the real class. */
    public static final class IngestionConfigOf16 extends IngestionConfig {
        private final JsonNode _sourceFieldConfigs;

        IngestionConfigOf16(JsonNode sourceFieldConfigs) {
            _sourceFieldConfigs = sourceFieldConfigs;
        }

        public JsonNode getSourceFieldConfigs() {
            return _sourceFieldConfigs;
        }
    }
}
