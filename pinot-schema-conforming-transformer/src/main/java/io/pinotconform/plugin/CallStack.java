package io.pinotconform.plugin;

/** The classes of Pinot that the enricher looks for among its callers, beside those of {@link PipelineOwner}. */
final class CallStack {
    static final String PIPELINE = "org.apache.pinot.segment.local.segment.creator.TransformPipeline";
    static final String FILTER = "org.apache.pinot.segment.local.recordtransformer.FilterTransformer";
    static final String SEGMENT_BUILDER = "org.apache.pinot.segment.local.segment.creator.impl.";
    static final String SEGMENT_PROCESSOR = "org.apache.pinot.core.segment.processing.";
    static final String TIME_WINDOW = "org.apache.pinot.core.segment.processing.timehandler.";
    static final String REALTIME_TO_OFFLINE = "org.apache.pinot.plugin.minion.tasks.realtimetoofflinesegments.";
    static final String SEGMENT_WRITER = "org.apache.pinot.plugin.segmentwriter.";
    static final String FLINK_SINK = "org.apache.pinot.connector.flink.";

    private CallStack() {}

    static boolean has(String classPrefix) {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith(classPrefix)));
    }
}
