package io.pinotconform.cli;

import static org.testng.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/**
 * Each folder under released/ is a table that a release stored, with the input that it was loaded from and the records
 * that it restored to. Every later release must open them as they are, so none is ever generated again.
 */
public class ReleasedFolderTest extends CommandTestBase {
    @DataProvider
    Object[] releases() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("src/test/resources/released"))) {
            return folders.toArray();
        }
    }

    @Test(dataProvider = "releases")
    public void restoresAnswersAndTakesMoreRows(Path release) throws IOException {
        FileUtils.copyDirectory(release.resolve("table").toFile(), _out.toFile());
        List<String> records = new ArrayList<>(Files.readAllLines(release.resolve("restored.jsonl")));
        assertEquals(restored(), records);
        String query = "SELECT COUNT(*) AS c FROM released WHERE JSON_MATCH(indexableExtras, '\"$.n\" = ''many''')";
        assertEquals(run("query", _out, query, "--format", "csv").succeeds().lines(), List.of("c", "1"));

        run("load", release.resolve("input.jsonl"), file("more.jsonl", "{\"n\":8}"), "--out", _out)
                .succeeds("Skipped");
        records.add("{\"n\":8}");
        assertEquals(restored(), records);
    }
}
