package io.pinotconform.it.stored;

import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.nio.file.Files;
import java.util.List;
import org.apache.pinot.core.minion.SegmentPurger;
import org.apache.pinot.core.segment.processing.framework.SegmentProcessorConfig;
import org.apache.pinot.core.segment.processing.framework.SegmentProcessorFramework;
import org.apache.pinot.core.segment.processing.timehandler.TimeHandler;
import org.apache.pinot.core.segment.processing.timehandler.TimeHandlerConfig;
import org.apache.pinot.plugin.minion.tasks.realtimetoofflinesegments.StandInMovingTask;
import org.apache.pinot.plugin.minion.tasks.refreshsegment.StandInRefreshTask;
import org.apache.pinot.segment.local.segment.readers.PinotSegmentRecordReader;
import org.apache.pinot.spi.data.readers.RecordReader;

/** The minion tasks that send stored rows through the pipeline again, each with the calls that its executor makes. */
enum Task {
    MERGE,
    /** Its window is the year 2024. */
    REALTIME_TO_OFFLINE,
    REFRESH,
    /** Claims to have modified each row, so that the segment is rebuilt. Its rows hold flagged defaults. */
    PURGE;

    File run(TestTable table, TableFolder files, File segment) throws Exception {
        File work = Files.createTempDirectory(files.folder(), "task").toFile();
        return switch (this) {
            case MERGE -> process(table, work, segment, new TimeHandlerConfig.Builder(TimeHandler.Type.NO_OP));
            case REALTIME_TO_OFFLINE ->
                StandInMovingTask.run(() -> process(
                        table,
                        work,
                        segment,
                        new TimeHandlerConfig.Builder(TimeHandler.Type.EPOCH)
                                .setTimeRange(1_704_067_200_000L, 1_735_689_600_000L)));
            case REFRESH -> StandInRefreshTask.run(table, files, segment);
            case PURGE ->
                new SegmentPurger(segment, work, table.tableConfig(), table.schema(), null, row -> true, null)
                        .purgeSegment();
        };
    }

    private static File process(TestTable table, File work, File segment, TimeHandlerConfig.Builder time)
            throws Exception {
        SegmentProcessorConfig config = new SegmentProcessorConfig.Builder()
                .setTableConfig(table.tableConfig())
                .setSchema(table.schema())
                .setTimeHandlerConfig(time.build())
                .build();
        try (PinotSegmentRecordReader reader = new PinotSegmentRecordReader()) {
            reader.init(segment, null, null, true);
            List<RecordReader> readers = List.of(reader);
            return new SegmentProcessorFramework(
                            config,
                            work,
                            SegmentProcessorFramework.convertRecordReadersToRecordReaderFileConfig(readers),
                            List.of(),
                            null)
                    .process()
                    .get(0);
        }
    }
}
