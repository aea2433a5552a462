package io.pinotconform.compat;

import java.util.List;

/**
 * The part of Pinot that runs the transform pipeline. Pinot gives an enricher no word of where its rows come from, so
 * this is read off the call stack. It never makes a record of a row that shows that it has been conformed.
 */
public enum PipelineOwner {
    /** Consumes a stream. */
    STREAM(CallStack.CONSUMER, CallStack.REINGESTION),

    /** Loads files, or takes rows from a connector. They are records unless they show otherwise. */
    BATCH_JOB(
            CallStack.SEGMENT_WRITER,
            CallStack.CONNECTOR,
            CallStack.BATCH_JOB,
            CallStack.FILE_INGESTION,
            CallStack.CREATE_SEGMENT,
            CallStack.DRY_RUN),

    /** Reads nothing but segments. */
    REBUILD(
            CallStack.MERGE,
            CallStack.REALTIME_TO_OFFLINE,
            CallStack.REFRESH,
            CallStack.COMPACTION,
            CallStack.COMPACTING_MERGE,
            CallStack.PURGER),

    /** Pinot's framework for merging segments, run by another task than those above. It can read files too. */
    SEGMENT_PROCESSOR(CallStack.SEGMENT_PROCESSOR),

    UNKNOWN;

    // The lists are immutable.
    @SuppressWarnings("ImmutableEnumChecker")
    private final List<CallStack> _callers;

    PipelineOwner(CallStack... callers) {
        _callers = List.of(callers);
    }

    /** Whether what it builds replaces the segments that it reads. */
    public boolean isTask() {
        return this == REBUILD || this == SEGMENT_PROCESSOR;
    }

    /** The outermost known caller decides, because a task runs the frameworks and not the other way round. */
    public static PipelineOwner ofThisThread() {
        return StackWalker.getInstance()
                .walk(frames -> frames.map(frame -> ofClass(frame.getClassName()))
                        .reduce(UNKNOWN, (inner, outer) -> outer == UNKNOWN ? inner : outer));
    }

    private static PipelineOwner ofClass(String name) {
        for (PipelineOwner owner : values()) {
            if (owner._callers.stream().anyMatch(caller -> caller.has(name))) {
                return owner;
            }
        }
        return UNKNOWN;
    }
}
