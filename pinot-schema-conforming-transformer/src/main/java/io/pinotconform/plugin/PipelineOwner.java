package io.pinotconform.plugin;

import java.util.List;

/**
 * The part of Pinot that runs the transform pipeline. Pinot gives an enricher no word of where its rows come from, so
 * this is read off the call stack.
 */
enum PipelineOwner {
    /** Consumes a stream, or takes rows from a connector. */
    STREAM(
            "org.apache.pinot.core.data.manager.realtime.RealtimeSegmentDataManager",
            "org.apache.pinot.segment.local.realtime.writer.",
            "org.apache.pinot.plugin.segmentwriter.",
            "org.apache.pinot.connector."),

    /** Loads files. They hold records, unless the job names Pinot's segment reader. */
    BATCH_JOB(
            "org.apache.pinot.plugin.ingestion.batch.",
            "org.apache.pinot.controller.util.FileIngestionHelper",
            "org.apache.pinot.tools.admin.command.CreateSegmentCommand",
            "org.apache.pinot.tools.admin.command.DataImportDryRunCommand"),

    /** Reads nothing but segments. */
    REBUILD(
            "org.apache.pinot.plugin.minion.tasks.mergerollup.",
            "org.apache.pinot.plugin.minion.tasks.realtimetoofflinesegments.",
            "org.apache.pinot.plugin.minion.tasks.refreshsegment.",
            "org.apache.pinot.plugin.minion.tasks.upsertcompaction.",
            "org.apache.pinot.plugin.minion.tasks.upsertcompactmerge.",
            "org.apache.pinot.core.minion.SegmentPurger"),

    /** Pinot's framework for merging segments, run by another task than those above. It can read files too. */
    SEGMENT_PROCESSOR("org.apache.pinot.core.segment.processing."),

    UNKNOWN;

    // The lists are immutable.
    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> _classPrefixes;

    PipelineOwner(String... classPrefixes) {
        _classPrefixes = List.of(classPrefixes);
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
