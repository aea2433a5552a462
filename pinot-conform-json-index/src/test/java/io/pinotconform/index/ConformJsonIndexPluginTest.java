package io.pinotconform.index;

import static org.testng.Assert.assertEquals;

import java.util.HashSet;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pinot.segment.local.segment.index.json.JsonIndexType;
import org.apache.pinot.segment.spi.index.IndexPlugin;
import org.apache.pinot.segment.spi.index.IndexService;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class ConformJsonIndexPluginTest {
    @DataProvider
    Object[][] versions() {
        return new Object[][] {
            {"1.5.1", ConformJsonIndexType.class},
            {"1.4.0", JsonIndexType.class},
            {"1.6.0-SNAPSHOT", JsonIndexType.class},
            {"UNKNOWN", JsonIndexType.class},
        };
    }

    @Test(dataProvider = "versions")
    public void itReplacesPinotsJsonIndexOrLeavesNoTrace(String version, Class<?> jsonType) {
        Set<IndexPlugin<?>> plugins = new HashSet<>();
        ServiceLoader.load(IndexPlugin.class).forEach(plugins::add);
        plugins.removeIf(ConformJsonIndexPlugin.class::isInstance);
        List<String> pinots = ids(new IndexService(plugins));

        plugins.add(new ConformJsonIndexPlugin(() -> version));
        IndexService service = new IndexService(plugins);
        assertEquals(ids(service), pinots);
        assertEquals(service.get(StandardIndexes.JSON_ID).getClass(), jsonType);
    }

    private static List<String> ids(IndexService service) {
        return service.getAllIndexes().stream().map(IndexType::getId).collect(Collectors.toList());
    }
}
