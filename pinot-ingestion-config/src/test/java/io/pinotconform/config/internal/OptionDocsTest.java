package io.pinotconform.config.internal;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.testng.annotations.Test;

public class OptionDocsTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\| (?:`([^`]+)`|none) \\|");

    @Test
    public void theReferenceHasEveryOptionOnceWithItsDefault() throws IOException {
        Map<String, String> documented = new TreeMap<>();
        for (Matcher row = ROW.matcher(Files.readString(Path.of("../docs/options.md"))); row.find(); ) {
            assertNull(documented.put(row.group(1), row.group(2) == null ? "none" : row.group(2)), row.group(1));
        }
        assertEquals(documented, new TreeMap<>(BlockOptions.parse(null).defaults()));
    }
}
