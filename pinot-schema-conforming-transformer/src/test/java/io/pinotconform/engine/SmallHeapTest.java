package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import java.nio.file.Path;
import org.testng.annotations.Test;

public class SmallHeapTest {
    @Test
    public void theLimitsHoldUnderASmallHeap() throws Exception {
        run(SmallHeapRun.class, "-Xmx256m", "-XX:+TieredCompilation");
    }

    /** Code compiled for profiling has the largest frames. */
    @Test
    public void theDeepestRecordsFitLessThanTheUsualStack() throws Exception {
        run(SmallStackRun.class, "-Xss768k", "-XX:TieredStopAtLevel=3");
    }

    private static void run(Class<?> main, String limit, String compiler) throws Exception {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        limit,
                        compiler,
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(child.getInputStream().readAllBytes(), UTF_8);
        assertEquals(child.waitFor(), 0, output);
    }
}
