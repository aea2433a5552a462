package io.pinotconform.cli.command;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;

import io.pinotconform.cli.CommandTestBase;
import java.io.IOException;
import java.nio.file.Path;
import org.testng.annotations.Test;

public class PreviewCommandTest extends CommandTestBase {
    private static Outcome preview(Path input, int records) {
        return run("preview", input, "--schema", SCHEMA, "--table", TABLE, "--records", records);
    }

    @Test
    public void showsWhereEachValueGoes() throws IOException {
        Outcome shown = preview(file("a", "{\"user\":{\"id\":7},\"x\":1,\"s_noIndex\":2}", "{\"later\":1}"), 1)
                .succeeds();
        for (String line :
                new String[] {"user\\.id +userId .* 7", "x +indexableExtras .* 1", "s_noIndex +unindexableExtras .* 2"
                }) {
            assertTrue(shown.lines().stream().anyMatch(text -> text.matches(line)), shown.out());
        }
        assertFalse(shown.out().contains("later"));
    }

    @Test
    public void neverShowsADroppedValue() throws IOException {
        Path input = file(
                "a",
                "{\"auth\":{\"token\":\"hunter2\"},\"list\":[{\"password\":\"hunter2\"}],"
                        + "\"level\":[{\"password\":\"hunter2\"}]}",
                "{\"s_noIndex\":{\"password\":\"hunter2\",\"b\":1},\"form\":{\"a\":{\"password\":\"hunter2\"}}}",
                "{\"password\":\"hunter2\",}");
        Outcome shown = preview(input, 5).exits(1, "1 record would be rejected");
        assertTrue(
                shown.out().contains("list.password") && shown.out().contains("Record 3, line 3\nrejected"),
                shown.out());
        assertFalse((shown.out() + shown.err()).contains("hunter2"), shown.out());
    }

    @Test
    public void oddCalls() throws IOException {
        assertEquals(preview(file("empty"), 1).succeeds("holds no records").out(), "");
        preview(_scratch.resolve("absent"), 1).exits(1, "no such file");
        preview(LOG, 0).exits(2, "--records");
    }
}
