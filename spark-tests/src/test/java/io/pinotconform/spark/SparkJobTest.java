package io.pinotconform.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.cli.sql.SqlRunner;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Records;
import io.pinotconform.testing.Segments;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.ingestion.batch.spec.SegmentGenerationJobSpec;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

/** The example log in two files, each built into a segment by a Spark task. */
public class SparkJobTest {
    private static final Path EXAMPLES = Path.of("../examples");
    private static final String BAD_LINE = "{\"level\":oops}";

    private List<String> _log;
    private TestTable _table;
    private TableFolder _files;
    private List<File> _segments;

    @BeforeMethod
    public void readExamples() throws Exception {
        _log = Files.readAllLines(EXAMPLES.resolve("app-log.jsonl"));
        _table = new TestTable(
                Schema.fromFile(EXAMPLES.resolve("schema.json").toFile()),
                JsonUtils.fileToObject(EXAMPLES.resolve("table.json").toFile(), TableConfig.class));
    }

    @AfterMethod(alwaysRun = true)
    public void removeFiles() throws Exception {
        _files.close();
    }

    @Test
    public void segmentsAnswerQueriesAndRestore() throws Exception {
        runJob(_log);
        assertEquals(_segments.size(), 2);
        assertEquals(count("level = 'ERROR'"), linesWith("\"level\":\"ERROR\""));
        assertEquals(
                count("JSON_MATCH(indexableExtras, '\"$.order.items[*].sku\" = ''KETTLE''')"), linesWith("\"KETTLE\""));
        assertEquals(count("TEXT_MATCH(message, 'timed AND out')"), linesWith("timed out"));
        assertRestoresTheLog();
    }

    @Test
    public void badLineFailsTheJob() {
        String trace = ExceptionUtils.getStackTrace(expectThrows(SparkException.class, () -> runJob(withBadLine())));
        assertTrue(trace.contains("first.jsonl, line 3: Malformed JSON"), trace);
    }

    @Test
    public void continueOnErrorPassesOverABadLine() throws Exception {
        _table.tableConfig().getIngestionConfig().setContinueOnError(true);
        runJob(withBadLine());
        assertEquals(count("true"), _log.size());
        assertRestoresTheLog();
    }

    @Test
    public void rejectColumnKeepsABadLine() throws Exception {
        _table.schema().addField(new DimensionFieldSpec("rejectedRecord", DataType.JSON, true));
        runJob(withBadLine());
        assertEquals(count("true"), _log.size() + 1);
        assertEquals(count("JSON_EXTRACT_SCALAR(rejectedRecord, '$.text', 'STRING', '') = '" + BAD_LINE + "'"), 1);
        assertRestoresTheLog();
    }

    private List<String> withBadLine() {
        List<String> lines = new ArrayList<>(_log);
        lines.add(2, BAD_LINE);
        return lines;
    }

    private long linesWith(String text) {
        long lines = _log.stream().filter(line -> line.contains(text)).count();
        assertTrue(lines > 0, text);
        return lines;
    }

    private void runJob(List<String> lines) throws Exception {
        _files = new TableFolder(_table);
        int half = lines.size() / 2;
        List<String> inputs = List.of(
                write("first.jsonl", lines.subList(0, half)), write("second.jsonl", lines.subList(half, lines.size())));
        SegmentGenerationJobSpec spec = JobSpecTest.example("spark");
        // Left to Pinot, both tasks would make the folder at once, and one would fail.
        spec.setOutputDirURI(
                Files.createDirectories(_files.folder().resolve("segments")).toString());
        SparkConf conf = new SparkConf()
                .setMaster("local[2]")
                .setAppName("segments")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.driver.bindAddress", "127.0.0.1")
                .set("spark.ui.enabled", "false");
        try (JavaSparkContext spark = new JavaSparkContext(conf)) {
            spark.addFile(_files.folder().resolve("schema.json").toString());
            spark.addFile(_files.folder().resolve("table.json").toString());
            _segments = spark.parallelize(inputs, inputs.size()).map(new SegmentTask(spec)).collect().stream()
                    .map(File::new)
                    .toList();
        }
    }

    private String write(String name, List<String> lines) throws Exception {
        return _files.write(name, String.join("\n", lines).getBytes(UTF_8)).getPath();
    }

    private long count(String condition) throws Exception {
        List<IndexSegment> segments = new ArrayList<>();
        try {
            for (File folder : _segments) {
                segments.add(ImmutableSegmentLoader.load(
                        folder, new IndexLoadingConfig(_table.tableConfig(), _table.schema()), false));
            }
            String sql = "SELECT COUNT(*) FROM logs WHERE " + condition;
            return (Long) SqlRunner.run(_table.tableConfig(), _table.schema(), segments, sql)
                    .rows()
                    .get(0)[0];
        } finally {
            segments.forEach(IndexSegment::destroy);
        }
    }

    private void assertRestoresTheLog() throws Exception {
        ConformPlan plan = _table.plan();
        List<String> restored = new ArrayList<>();
        for (File segment : _segments) {
            Segments.read(_table, segment).rows().stream()
                    .map(plan::restore)
                    .filter(Objects::nonNull)
                    .forEach(restored::add);
        }
        assertEquals(restored.size(), _log.size());
        for (int i = 0; i < _log.size(); i++) {
            Records.assertRestored(_table, restored.get(i), Json.parse(_log.get(i)));
        }
    }
}
