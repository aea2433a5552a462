package io.pinotconform.cli;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.output.Console;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

/** Runs the command line in this JVM. It lies in this package because the entry point for that is not public. */
public final class InProcess {
    /** The exit code, and all that was printed. */
    public record Result(int code, String text) {
        public void assertEnded(int expected, String... phrases) {
            assertEquals(code, expected, text);
            for (String phrase : phrases) {
                assertTrue(text.contains(phrase), text);
            }
        }
    }

    private InProcess() {}

    public static Result run(List<String> args) {
        StringWriter text = new StringWriter();
        int code = Main.run(new Console(text, new PrintWriter(text)), args.toArray(String[]::new));
        return new Result(code, text.toString());
    }
}
