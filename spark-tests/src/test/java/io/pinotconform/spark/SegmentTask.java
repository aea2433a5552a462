package io.pinotconform.spark;

import io.pinotconform.plugin.ConformingRecordReaderConfig;
import java.io.File;
import org.apache.pinot.common.segment.generation.SegmentGenerationUtils;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.ingestion.batch.spec.RecordReaderSpec;
import org.apache.pinot.spi.ingestion.batch.spec.SegmentGenerationJobSpec;
import org.apache.pinot.spi.plugin.PluginManager;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.spark.SparkFiles;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function;

/**
 * Stands in for the task of Pinot's Spark runner, whose artifact does not resolve. Like that one, it gets the job spec
 * by serialisation, and leaves it to Pinot's segment builder to make the reader from its class name.
 */
record SegmentTask(SegmentGenerationJobSpec spec) implements Function<String, String> {
    /** Builds the segment of one input file, and returns its folder. */
    @Override
    public String call(String input) throws Exception {
        // A cluster puts shipped files in the executor's working folder. Local mode keeps them in a folder of its own.
        File schema = new File(SparkFiles.get("schema.json"));
        File table = new File(SparkFiles.get("table.json"));
        ConformingRecordReaderConfig readerConfig = readerConfig(spec);
        readerConfig.setSchemaURI(schema.getPath());
        readerConfig.setTableConfigURI(table.getPath());

        SegmentGeneratorConfig config = new SegmentGeneratorConfig(
                SegmentGenerationUtils.getTableConfig(table.toURI().toString(), null),
                SegmentGenerationUtils.getSchema(schema.toURI().toString()));
        config.setInputFilePath(input);
        config.setRecordReaderPath(spec.getRecordReaderSpec().getClassName());
        config.setReaderConfig(readerConfig);
        config.setOutDir(spec.getOutputDirURI());
        config.setSequenceId(TaskContext.get().partitionId());
        SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
        driver.init(config);
        driver.build();
        return driver.getOutputDirectory().getPath();
    }

    static ConformingRecordReaderConfig readerConfig(SegmentGenerationJobSpec spec) throws Exception {
        RecordReaderSpec reader = spec.getRecordReaderSpec();
        Class<?> type = PluginManager.get().loadClass(reader.getConfigClassName());
        return (ConformingRecordReaderConfig)
                JsonUtils.stringToObject(JsonUtils.objectToString(reader.getConfigs()), type);
    }
}
