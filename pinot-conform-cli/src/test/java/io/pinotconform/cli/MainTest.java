package io.pinotconform.cli;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.output.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.apache.commons.io.output.BrokenWriter;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class MainTest extends CommandTestBase {
    @DataProvider
    public Object[] wrongCalls() {
        return new Object[] {
            "", "lod", "load a", "load --schema s --table t --out o", "query", "query d s --format xml", "restore"
        };
    }

    @Test(dataProvider = "wrongCalls")
    public void aWrongCallExitsWith2(String call) {
        Outcome outcome =
                run(call.isEmpty() ? new Object[0] : (Object[]) call.split(" ")).exits(2);
        assertEquals(outcome.out(), "");
        assertTrue(outcome.err().contains("pinot-conform"), outcome.err());
    }

    @Test
    public void helpIsAResult() {
        assertTrue(run("--help").succeeds().out().contains("quickstart"));
        assertTrue(run("load", "--help").succeeds().out().contains("--schema"));
    }

    @Test
    public void aFullDiskIsAFailure() throws IOException {
        load(file("a", "{}")).succeeds();
        StringWriter err = new StringWriter();
        Console console = new Console(new BrokenWriter(new IOException("No space left")), new PrintWriter(err));
        assertEquals(Main.run(console, "restore", _out.toString()), 1);
        assertEquals(err.toString().strip(), "error: No space left");
    }
}
