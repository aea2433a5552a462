package io.pinotconform.cli.store.folder;

import static org.testng.Assert.assertEquals;

import com.google.common.base.Splitter;
import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.engine.internal.path.TextSearch;
import io.pinotconform.pathindex.PathIndex;
import io.pinotconform.pathindex.PathIndexFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/**
 * Each folder under released/ is a table that a release stored, with the input that it was loaded from and the records
 * that it restored to. Every later release must open them as they are, so none is ever generated again.
 * A folder may also have the table's hash.key, and a queries.txt in which each paragraph is a query and its CSV answer.
 */
@Test(singleThreaded = true)
public class ReleasedFolderTest extends CommandTestBase {
    private static final String KEY_FILE = "pinot.conform.hash.key.file";

    @AfterMethod(alwaysRun = true)
    public void takeKey() {
        System.clearProperty(KEY_FILE);
    }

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
        if (Files.exists(release.resolve("queries.txt"))) {
            for (String paragraph : Splitter.on("\n\n").split(Files.readString(release.resolve("queries.txt")))) {
                List<String> lines = paragraph.lines().toList();
                assertEquals(
                        run("query", _out, lines.get(0), "--format", "csv")
                                .succeeds()
                                .lines(),
                        lines.subList(1, lines.size()),
                        lines.get(0));
            }
        }

        if (Files.exists(release.resolve("hash.key"))) {
            System.setProperty(KEY_FILE, release.resolve("hash.key").toString());
        }
        run("load", release.resolve("input.jsonl"), file("more.jsonl", "{\"n\":8}"), "--out", _out)
                .succeeds("Skipped");
        records.add("{\"n\":8}");
        assertEquals(restored(), records);
    }

    /** An index that is refused changes no answer, so the test above would not notice. */
    public void aStoredPathIndexIsRead() throws IOException {
        Path segment = Path.of("src/test/resources/released/0.1.0-paths/table/segments")
                .resolve("released_20270101T103818-7fac3daa_000000_fb28d1362e07");
        byte[] file = Files.readAllBytes(PathIndexFile.pathOf(segment, "indexableExtras"));
        PathIndex index = new PathIndexFile(
                        segment, "indexableExtras", ByteBuffer.wrap(file).getLong(8))
                .open();
        assertEquals(
                IntStream.range(0, 5)
                        .mapToObj(index.search(new TextSearch("kettle")))
                        .toList(),
                List.of(false, true, false, false, false));
    }

    public void aNewHashMatchesTheStoredOnes() throws IOException {
        Path release = Path.of("src/test/resources/released/0.1.0-reshaped");
        FileUtils.copyDirectory(release.resolve("table").toFile(), _out.toFile());
        System.setProperty(KEY_FILE, release.resolve("hash.key").toString());
        run("load", file("more.jsonl", "{\"log\":{\"user\":\"ann\"}}"), "--out", _out)
                .succeeds();
        String query = "SELECT COUNT(*) AS c FROM released WHERE \"log.user\" IS NOT NULL GROUP BY \"log.user\"";
        assertEquals(run("query", _out, query, "--format", "csv").succeeds().lines(), List.of("c", "3"));
    }
}
