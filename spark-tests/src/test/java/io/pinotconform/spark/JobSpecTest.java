package io.pinotconform.spark;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.plugin.ConformingRecordReader;
import io.pinotconform.plugin.ConformingRecordReaderConfig;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;
import org.apache.pinot.spi.ingestion.batch.IngestionJobLauncher;
import org.apache.pinot.spi.ingestion.batch.spec.SegmentGenerationJobSpec;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The example job specs, read as Pinot's launcher reads them, which refuses an unknown key. */
public class JobSpecTest {
    static SegmentGenerationJobSpec example(String runner) {
        return IngestionJobLauncher.getSegmentGenerationJobSpec(
                "../examples/job-" + runner + ".yaml", null, null, null);
    }

    @DataProvider
    public Object[] runners() {
        return new Object[] {"standalone", "spark"};
    }

    @Test(dataProvider = "runners")
    public void givesTheReaderTheTableThatItLoads(String runner) throws Exception {
        SegmentGenerationJobSpec spec = example(runner);
        assertEquals(spec.getExecutionFrameworkSpec().getName(), runner);
        assertEquals(spec.getRecordReaderSpec().getClassName(), ConformingRecordReader.class.getName());
        ConformingRecordReaderConfig config = SegmentTask.readerConfig(spec);
        assertEquals(config.getSchemaURI(), spec.getTableSpec().getSchemaURI());
        assertEquals(config.getTableConfigURI(), spec.getTableSpec().getTableConfigURI());
        assertEquals(config.getDelegateConfigs(), Map.of());
        assertTrue(FileSystems.getDefault()
                .getPathMatcher(spec.getIncludeFileNamePattern())
                .matches(Path.of("/logs/app-log.jsonl")));
    }
}
