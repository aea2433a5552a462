package io.pinotconform.plugin;

import java.util.List;

/**
 * The part of Pinot that runs the transform pipeline. Pinot gives an enricher no word of where its rows come from, so
 * this is read off the call stack. It never makes a record of a row that shows that it has been conformed.
 */
enum PipelineOwner {
    /** Consumes a stream. */
    STREAM(
            "org.apache.pinot.core.data.manager.realtime.RealtimeSegmentDataManager",
            "org.apache.pinot.segment.local.realtime.writer."),

    /** Loads files, or takes rows from a connector. They are records unless they show otherwise. */
    BATCH_JOB(
            CallStack.SEGMENT_WRITER,
            "org.apache.pinot.connector.",
            "org.apache.pinot.plugin.ingestion.batch.",
            "org.apache.pinot.controller.util.FileIngestionHelper",
            "org.apache.pinot.tools.admin.command.CreateSegmentCommand",
            "org.apache.pinot.tools.admin.command.DataImportDryRunCommand"),

    /** Reads nothing but segments. */
    REBUILD(
            "org.apache.pinot.plugin.minion.tasks.mergerollup.",
            CallStack.REALTIME_TO_OFFLINE,
            "org.apache.pinot.plugin.minion.tasks.refreshsegment.",
            "org.apache.pinot.plugin.minion.tasks.upsertcompaction.",
            "org.apache.pinot.plugin.minion.tasks.upsertcompactmerge.",
            "org.apache.pinot.core.minion.SegmentPurger"),

    /** Pinot's framework for merging segments, run by another task than those above. It can read files too. */
    SEGMENT_PROCESSOR(CallStack.SEGMENT_PROCESSOR),

    UNKNOWN;

    // The lists are immutable.
    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> _classPrefixes;

    PipelineOwner(String... classPrefixes) {
        _classPrefixes = List.of(classPrefixes);
    }

    /** Whether what it builds replaces the segments that it reads. */
    boolean isTask() {
        return this == REBUILD || this == SEGMENT_PROCESSOR;
    }

    /** The outermost known caller decides, because a task runs the frameworks and not the other way round. */
    static PipelineOwner ofThisThread() {
        return StackWalker.getInstance()
                .walk(frames -> frames.map(frame -> ofClass(frame.getClassName()))
                        .reduce(UNKNOWN, (inner, outer) -> outer == UNKNOWN ? inner : outer));
    }

    private static PipelineOwner ofClass(String name) {
        for (PipelineOwner owner : values()) {
            if (owner._classPrefixes.stream().anyMatch(name::startsWith)) {
                return owner;
            }
        }
        return UNKNOWN;
    }
}
