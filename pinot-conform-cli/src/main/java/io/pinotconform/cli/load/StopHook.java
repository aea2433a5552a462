package io.pinotconform.cli.load;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Decides who ends a load when the process gets Ctrl-C or SIGTERM: the loading thread if it has begun to, or else a
 * shutdown hook. The loading thread cannot be asked to, as it may be waiting on a pipe.
 */
final class StopHook implements AutoCloseable {
    /** Less than the 10 seconds after which Docker kills a process. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    interface Action {
        /** Unless it {@code isEnding}, the loading thread will never get past {@link #beginEnding}. */
        void stop(boolean isEnding);
    }

    private final ReentrantLock _ending = new ReentrantLock();
    private @Nullable Thread _hook;
    private volatile boolean _closed;

    void install(Action action) {
        _hook = new Thread(() -> {
            // It is never unlocked: the process ends with this thread.
            boolean isLocked = Uninterruptibles.tryLockUninterruptibly(_ending, PATIENCE);
            if (!_closed) {
                action.stop(!isLocked);
            }
        });
        Runtime.getRuntime().addShutdownHook(_hook);
    }

    /** For the loading thread, before it commits or reports. It does not return if the process is being stopped. */
    @SuppressWarnings("LockNotBeforeTry")
    void beginEnding() {
        if (!_ending.isHeldByCurrentThread()) {
            _ending.lock();
        }
    }

    @Override
    public void close() {
        beginEnding();
        _closed = true;
        _ending.unlock();
        if (_hook != null) {
            try {
                Runtime.getRuntime().removeShutdownHook(_hook);
            } catch (IllegalStateException e) {
                // The hook has started, and finds nothing left to do.
            }
        }
    }
}
