package io.pinotconform.cli.segment;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.creator.RecordReaderSegmentCreationDataSource;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.utils.TimestampIndexUtils;

/** Builds and opens segments with Pinot's own classes. */
public final class SegmentBuilder {
    private SegmentBuilder() {}

    /**
     * Sends the records of an initialised reader through the table's transform pipeline into a new segment, with all
     * its indexes. The folder's name is the segment's name. Returns the rows that the segment says it has.
     */
    public static int build(TableConfig table, Schema schema, RecordReader reader, Path folder) throws Exception {
        TimestampIndexUtils.applyTimestampIndex(table, schema);
        return build(table, schema, reader, new TransformPipeline(table, schema), folder, config -> {});
    }

    /** The same for rows that need no transform, and have a value of the right type for each column. */
    public static int buildAsIs(TableConfig table, Schema schema, RecordReader rows, Path folder) throws Exception {
        return buildAsIs(table, schema, rows, folder, config -> {});
    }

    /** The same, with more settings for Pinot's builder. */
    public static int buildAsIs(
            TableConfig table, Schema schema, RecordReader rows, Path folder, Consumer<SegmentGeneratorConfig> settings)
            throws Exception {
        return build(
                table, schema, rows, TransformPipeline.getPassThroughPipeline(table.getTableName()), folder, settings);
    }

    private static int build(
            TableConfig table,
            Schema schema,
            RecordReader reader,
            TransformPipeline pipeline,
            Path folder,
            Consumer<SegmentGeneratorConfig> settings)
            throws Exception {
        SegmentGeneratorConfig config = new SegmentGeneratorConfig(table, schema, true);
        config.setOutDir(folder.toAbsolutePath().resolveSibling("").toString());
        config.setSegmentName(folder.getFileName().toString());
        BuildNotes.write(table, config);
        settings.accept(config);
        SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
        driver.init(config, new RecordReaderSegmentCreationDataSource(reader), pipeline, null);
        driver.build();
        // The first opening writes a text index's row mapping. After it, the segment is only ever read.
        ImmutableSegment segment = open(table, schema, folder);
        try {
            return segment.getSegmentMetadata().getTotalDocs();
        } finally {
            segment.destroy();
        }
    }

    /** Maps a segment as it is. Its {@code destroy} method releases it, and deletes nothing. */
    public static ImmutableSegment open(TableConfig table, Schema schema, Path folder) throws Exception {
        return ImmutableSegmentLoader.load(folder.toFile(), new IndexLoadingConfig(table, schema), false);
    }
}
