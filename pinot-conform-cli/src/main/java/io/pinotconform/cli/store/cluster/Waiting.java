package io.pinotconform.cli.store.cluster;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for a cluster to finish something. */
final class Waiting {
    private static final Duration MAX_WAIT = Duration.ofMinutes(30);
    private static final Duration QUIET_WAIT = Duration.ofSeconds(10);
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(50);

    private Waiting() {}

    /** {@code what} follows "waiting for". {@code advice} is a sentence for a user who waits too long. */
    static void until(BooleanSupplier done, String what, String advice, Console console) {
        long start = System.nanoTime();
        boolean told = false;
        while (!done.getAsBoolean()) {
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(MAX_WAIT) > 0) {
                throw new Failure("Gave up after " + MAX_WAIT.toMinutes() + " minutes of waiting for " + what + ". "
                        + advice + " Then run this again.");
            }
            if (!told && waited.compareTo(QUIET_WAIT) > 0) {
                console.note("Waiting for " + what + ". " + advice);
                told = true;
            }
            // A long wait asks less often.
            pause(SHORTEST_PAUSE.plus((told ? QUIET_WAIT : waited).dividedBy(5)));
        }
    }

    static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Interrupted while waiting for the cluster.", e);
        }
    }
}
