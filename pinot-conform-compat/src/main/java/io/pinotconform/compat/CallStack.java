package io.pinotconform.compat;

/**
 * The parts of Pinot that the enricher looks for among its callers. It relies on their class and package names, and on
 * each running the pipeline on its own thread.
 */
public enum CallStack {
    PIPELINE("segment.local.segment.creator.TransformPipeline"),
    FILTER("segment.local.recordtransformer.FilterTransformer"),
    SEGMENT_BUILDER("segment.local.segment.creator.impl."),
    SEGMENT_PROCESSOR("core.segment.processing."),
    TIME_WINDOW("core.segment.processing.timehandler."),
    CONSUMER("core.data.manager.realtime.RealtimeSegmentDataManager"),
    REINGESTION("segment.local.realtime.writer."),
    PURGER("core.minion.SegmentPurger"),
    FILE_INGESTION("controller.util.FileIngestionHelper"),
    REALTIME_TO_OFFLINE("plugin.minion.tasks.realtimetoofflinesegments."),
    MERGE("plugin.minion.tasks.mergerollup."),
    REFRESH("plugin.minion.tasks.refreshsegment."),
    COMPACTION("plugin.minion.tasks.upsertcompaction."),
    COMPACTING_MERGE("plugin.minion.tasks.upsertcompactmerge."),
    SEGMENT_WRITER("plugin.segmentwriter."),
    BATCH_JOB("plugin.ingestion.batch."),
    CONNECTOR("connector."),
    FLINK_SINK("connector.flink."),
    CREATE_SEGMENT("tools.admin.command.CreateSegmentCommand"),
    DRY_RUN("tools.admin.command.DataImportDryRunCommand");

    private final String _prefix;

    CallStack(String name) {
        _prefix = "org.apache.pinot." + name;
    }

    /** Whether this part of Pinot is among the callers. It costs microseconds. */
    public boolean isCalling() {
        return StackWalker.getInstance().walk(frames -> frames.anyMatch(frame -> has(frame.getClassName())));
    }

    public boolean has(String className) {
        return className.startsWith(_prefix);
    }
}
