package io.pinotconform.it.paths;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.cli.sql.SqlRunner;
import io.pinotconform.it.paths.QueriedTable.Index;
import io.pinotconform.it.paths.QueriedTable.State;
import io.pinotconform.pathindex.IndexedPath;
import io.pinotconform.pathindex.PathIndex;
import io.pinotconform.pathindex.PathIndexFile;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.indexsegment.mutable.MutableSegmentImpl;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.utils.TableConfigUtils;
import org.apache.pinot.segment.spi.ImmutableSegment;
import org.apache.pinot.segment.spi.index.IndexPlugin;
import org.apache.pinot.segment.spi.index.IndexService;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

/** The path index in Pinot's segments. */
public class PathIndexTest {
    private static final String SQL =
            "SELECT SUM(a.ms), COUNT(*) FILTER (WHERE JSON_MATCH(indexableExtras, '\"$.a.ms\" = 2')) FROM events";
    private static final String ANSWER = "[[3.0, 1]]";
    private static final String RECORDS = Json.text("{'a':{'ms':1}}\n{'a':{'ms':2}}");

    private TestTable _table;
    private TableFolder _files;

    @BeforeClass
    void open() throws IOException {
        _table = table(Index.PATHS);
        _files = new TableFolder(_table);
    }

    @AfterClass
    void close() throws IOException {
        _files.close();
    }

    private static TestTable table(Index index) throws IOException {
        return QueriedTable.table(Json.of("{'columns':{}}"), index);
    }

    private static Path fileOf(File segment) {
        return PathIndexFile.pathOf(segment.toPath(), "indexableExtras");
    }

    /** The answer, and the id of the first row in the index. */
    private static String ask(TestTable table, File folder, boolean reloads, String sql) throws Exception {
        ImmutableSegment segment = ImmutableSegmentLoader.load(
                folder, new IndexLoadingConfig(table.tableConfig(), table.schema()), reloads);
        try {
            PathIndex index = PathIndex.of(segment.getDataSource("indexableExtras"));
            return Arrays.deepToString(SqlRunner.run(table.tableConfig(), table.schema(), List.of(segment), sql)
                            .rows()
                            .toArray())
                    + (index == null || index.path("a.ms").ids(new int[1], 1)[0] == IndexedPath.IN_ROW
                            ? " from rows"
                            : "");
        } finally {
            segment.destroy();
        }
    }

    @DataProvider
    Object[] harms() {
        return new Object[] {"stale", "newer", "damaged", "cut", "empty", "gone"};
    }

    @Test(dataProvider = "harms")
    public void aBadIndexIsLeftUnusedAndBuiltAgain(String harm) throws Exception {
        File segment = Segments.build(_table, _files, RECORDS);
        byte[] good = Files.readAllBytes(fileOf(segment));
        byte[] bad = good.clone();
        switch (harm) {
            case "stale" -> bad = Files.readAllBytes(fileOf(Segments.build(_table, _files, RECORDS.replace('1', '7'))));
            case "newer" -> bad[7]++;
            case "damaged" -> bad[bad.length - 12]++;
            default -> bad = Arrays.copyOf(bad, harm.equals("cut") ? bad.length - 9 : 0);
        }
        Files.write(fileOf(segment), bad);
        if (harm.equals("gone")) {
            FileUtils.deleteDirectory(fileOf(segment).getParent().toFile());
        }
        assertEquals(ask(_table, segment, false, SQL), ANSWER + " from rows");
        assertEquals(ask(_table, segment, true, SQL), ANSWER);
        assertEquals(Files.readAllBytes(fileOf(segment)), good);
    }

    @Test
    public void aReloadAddsAndRemovesIt() throws Exception {
        File segment = Segments.build(table(Index.NONE), _files, RECORDS);
        assertFalse(Files.exists(fileOf(segment).getParent()));
        assertEquals(ask(_table, segment, true, SQL), ANSWER);
        assertEquals(ask(table(Index.JSON), segment, true, SQL), ANSWER + " from rows");
        assertFalse(Files.exists(fileOf(segment)));
    }

    @Test
    public void anEmptySegmentCommits() throws Exception {
        MutableSegmentImpl consuming = Segments.consuming(_table, _files, 1);
        assertEquals(new SegmentMetadataImpl(Segments.commit(_table, _files, consuming)).getTotalDocs(), 0);
        consuming.destroy();
    }

    @Test
    public void aMergeBuildsItFromTheRowsThatAreLeft() throws Exception {
        File merged = Segments.build(_table, _files, Segments.open(Segments.build(_table, _files, RECORDS)));
        assertEquals(ask(_table, merged, false, SQL), ANSWER);
    }

    @Test
    public void pinotWithoutOurPluginsLoadsTheSegment() throws Exception {
        File segment = Segments.build(_table, _files, RECORDS);
        IndexService ours = IndexService.getInstance();
        IndexService.setInstance(new IndexService(ServiceLoader.load(IndexPlugin.class).stream()
                .filter(plugin -> plugin.type().getName().startsWith("org.apache."))
                .<IndexPlugin<?>>map(plugin -> plugin.get())
                .collect(Collectors.toSet())));
        try {
            assertEquals(
                    ask(
                            _table,
                            segment,
                            true,
                            "SET conformPaths = false; SELECT SUM(JSON_EXTRACT_SCALAR(indexableExtras,"
                                    + " '$.a.ms', 'INT')) FROM events"),
                    "[[3.0]] from rows");
        } finally {
            IndexService.setInstance(ours);
        }
        assertEquals(ask(_table, segment, false, SQL), ANSWER);
    }

    @Test
    public void jsonMatchGivesWhatAJsonIndexGives() throws Exception {
        List<String> records = IntStream.range(0, 3000)
                .mapToObj(i -> Json.text("{'n':%d,'pad':'%s','items':[{'sku':'s%d','q':%d},{'sku':'t','q':1}]}"
                        .formatted(i, "x".repeat(500), i % 7, i % 3)))
                .toList();
        try (QueriedTable json = new QueriedTable(Json.of("{'columns':{}}"), Index.JSON)
                        .add(State.SEALED, records)
                        .add(State.CONSUMING, records);
                QueriedTable paths = new QueriedTable(Json.of("{'columns':{}}"), Index.PATHS)
                        .add(State.SEALED, records)
                        .add(State.CONSUMING, records)) {
            for (String filter : List.of(
                    "\"$.n\" > 2500",
                    "\"$.items[*].sku\" = ''s1'' AND \"$.items[*].q\" = 1",
                    "\"$.items[0].q\" != 0",
                    "\"$.none\" IS NULL")) {
                String sql = "SELECT COUNT(*), SUM(n) FROM events WHERE JSON_MATCH(indexableExtras, '" + filter + "')";
                assertEquals(paths.ask(sql), json.ask(sql), filter);
            }
        }
    }

    @Test
    public void aColumnThatHoldsNoJsonIsRefused() throws IOException {
        TestTable table = TestTable.of("{'columns':{'n':'INT'}}");
        table.tableConfig()
                .setFieldConfigList(List.of(new FieldConfig.Builder("n")
                        .withIndexes(Json.of("{'paths':{}}"))
                        .build()));
        assertTrue(expectThrows(
                        IllegalStateException.class,
                        () -> TableConfigUtils.validate(table.tableConfig(), table.schema()))
                .getMessage()
                .contains("needs a single-value JSON or STRING column"));
    }
}
