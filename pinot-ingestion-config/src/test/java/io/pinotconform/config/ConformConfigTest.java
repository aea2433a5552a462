package io.pinotconform.config;

import static org.testng.Assert.assertEquals;

import java.io.IOException;
import java.util.Set;
import org.apache.pinot.spi.utils.JsonUtils;
import org.testng.annotations.Test;

public class ConformConfigTest {
    @Test
    public void showsTheBlocksOptions() throws IOException {
        ConformConfig config = ConformConfig.parse(
                JsonUtils.stringToJsonNode("{\"fieldPathsToDrop\":[\"**.token\"],\"lossyColumns\":[\"ms\"]}"));
        assertEquals(config.lossyColumns(), Set.of("ms"));
        assertEquals(config.indexableExtrasField(), "indexableExtras");
        assertEquals(config.fieldPathsToDrop().toString(), "[**.token]");
    }
}
