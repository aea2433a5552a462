package io.pinotconform.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.plugin.ConformingRecordReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.pinot.common.metadata.segment.SegmentZKMetadata;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;
import org.apache.pinot.segment.local.io.writer.impl.DirectMemoryManager;
import org.apache.pinot.segment.local.realtime.converter.RealtimeSegmentConverter;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentConfig;
import org.apache.pinot.segment.local.realtime.impl.RealtimeSegmentStatsHistory;
import org.apache.pinot.segment.local.segment.creator.impl.SegmentIndexCreationDriverImpl;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.creator.SegmentVersion;
import org.apache.pinot.spi.config.table.SegmentZKPropsConfig;
import org.apache.pinot.spi.data.readers.RecordReader;

/** Real segments, built by Pinot's segment builder in the folder of a {@link TableFolder}. */
public final class Segments {
    private static final String REALTIME_TABLE = "events_REALTIME";
    private static final String CONSUMING = "events__0__0__20260101T0000Z";

    private Segments() {}

    /** Builds a segment from the text of a file, through the reader, and returns its stored rows. */
    public static Outcome store(TestTable table, String input) throws Exception {
        try (TableFolder files = new TableFolder(table)) {
            return read(table, build(table, files, input));
        }
    }

    public static File build(TestTable table, TableFolder files, String input) throws Exception {
        RecordReader reader = new ConformingRecordReader();
        reader.init(files.write("input", input.getBytes(UTF_8)), table.fieldsToRead(), files.readerConfig(Map.of()));
        return build(table, files, reader);
    }

    public static File build(TestTable table, TableFolder files, RecordReader reader) throws Exception {
        SegmentGeneratorConfig config = new SegmentGeneratorConfig(table.tableConfig(), table.schema());
        config.setOutDir(Files.createTempDirectory(files.folder(), "segments").toString());
        config.setSegmentName("segment");
        SegmentIndexCreationDriverImpl driver = new SegmentIndexCreationDriverImpl();
        driver.init(config, reader);
        driver.build();
        return driver.getOutputDirectory();
    }

    public static RecordReader open(File segment) {
        PinotSegmentRecordReader reader = new PinotSegmentRecordReader();
        reader.init(segment, null, null);
        return reader;
    }

    public static Outcome read(TestTable table, File segment) throws IOException {
        Outcome outcome = new Outcome(table);
        try (RecordReader reader = open(segment)) {
            while (reader.hasNext()) {
                outcome.rows().add(reader.next());
            }
        }
        return outcome;
    }

    /** An empty consuming segment, as a server makes it. */
    public static MutableSegmentImpl consuming(TestTable table, TableFolder files, int capacity) throws Exception {
        return new MutableSegmentImpl(
                new RealtimeSegmentConfig.Builder(new IndexLoadingConfig(table.tableConfig(), table.schema()))
                        .setTableNameWithType(REALTIME_TABLE)
                        .setSegmentName(CONSUMING)
                        .setStreamName("events")
                        .setSchema(table.schema())
                        .setCapacity(capacity)
                        .setAvgNumMultiValues(2)
                        .setDefaultNullHandlingEnabled(true)
                        .setSegmentZKMetadata(new SegmentZKMetadata(CONSUMING))
                        .setOffHeap(true)
                        .setMemoryManager(new DirectMemoryManager(CONSUMING))
                        .setStatsHistory(RealtimeSegmentStatsHistory.deserializeFrom(
                                files.folder().resolve("stats").toFile()))
                        .setConsumerDir(files.folder().toString())
                        .build(),
                null);
    }

    /** Seals a consuming segment as a server does at a commit. */
    public static File commit(TestTable table, TableFolder files, MutableSegmentImpl segment) throws Exception {
        Path folder = Files.createTempDirectory(files.folder(), "segments");
        SegmentZKPropsConfig offsets = new SegmentZKPropsConfig();
        offsets.setStartOffset("0");
        offsets.setEndOffset(Integer.toString(segment.getNumDocsIndexed()));
        new RealtimeSegmentConverter(
                        segment,
                        offsets,
                        folder.toString(),
                        table.schema(),
                        REALTIME_TABLE,
                        table.tableConfig(),
                        CONSUMING,
                        true)
                .build(SegmentVersion.v3, null);
        return folder.resolve(CONSUMING).toFile();
    }
}
