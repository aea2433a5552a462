package io.pinotconform.engine.internal.record;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * Runs one step of a deeply nested record on a thread with a large stack, while the caller waits. The steps recurse,
 * which is fastest for ordinary records, and compiled code can take about 1 KB of stack for each level.
 */
final class DeepStack {
    /** The levels that any thread has room for. */
    static final int USUAL_DEPTH = 100;

    private static final long STACK_BYTES = 16 << 20;

    private DeepStack() {}

    static <T> T call(Supplier<T> step) {
        try {
            return CompletableFuture.supplyAsync(
                            step, task -> new Thread(null, task, "pinot-conform-deep-record", STACK_BYTES).start())
                    .join();
        } catch (CompletionException e) {
            Throwable cause = e.getCause();
            if (cause instanceof Error) {
                throw (Error) cause;
            }
            throw cause instanceof RuntimeException ? (RuntimeException) cause : e;
        }
    }
}
