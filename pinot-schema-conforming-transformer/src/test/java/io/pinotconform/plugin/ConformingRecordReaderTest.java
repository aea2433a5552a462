package io.pinotconform.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.engine.RecordStream;
import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.testing.Case;
import io.pinotconform.testing.Ingestion;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Outcome;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.TableFolder;
import io.pinotconform.testing.TestTable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.testng.annotations.AfterClass;
import org.testng.annotations.BeforeClass;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class ConformingRecordReaderTest {
    private static final String TABLE = "{'columns':{'n':'INT'}}";
    private static final String LINES = "{'n':1,'s':'}{ ]\\'é'}\n{'n':2,'o':{'l':[{},{'x':1}]}}\n";
    private static final String ARRAY = "[{'n':1,'s':'}{ ]\\'é'},{'n':2,'o':{'l':[{},{'x':1}]}}]";
    private static final String PRETTY = "{\n  'n': 1,\n  's': '}{ ]\\'é'\n}\n"
            + "{\n  'n': 2,\n  'o': {\n    'l': [\n      {},\n      {'x': 1}\n    ]\n  }\n}\n";

    private Ingestion _ingestion;

    @BeforeClass
    void start() throws Exception {
        _ingestion = new Ingestion(Route.READER, TestTable.of(TABLE));
    }

    @AfterClass
    void stop() throws IOException {
        _ingestion.close();
    }

    @DataProvider
    Object[] layouts() {
        return new Object[] {
            LINES,
            LINES.strip(),
            "\n\n" + LINES.replace("\n", "\n \t\n"),
            LINES.replace("\n", " "),
            ARRAY,
            Json.of(ARRAY).toPrettyString(),
            PRETTY,
            PRETTY.replace("  ", "")
        };
    }

    @Test(dataProvider = "layouts")
    public void everyLayoutGivesTheSameRecordsHoweverItIsSaved(String layout) throws IOException {
        for (String saved : List.of(layout, "\ufeff" + layout, layout.replace("\n", "\r\n"))) {
            read("events.json", bytes(saved)).assertRestores(Json.text(LINES));
            read("events.json.gz", gzip(bytes(saved))).assertRestores(Json.text(LINES));
        }
    }

    @DataProvider
    Object[] emptyFiles() {
        return new Object[] {"", " \n", "\ufeff", "[]", "[\n]\n"};
    }

    @Test(dataProvider = "emptyFiles")
    public void aFileWithoutRecordsGivesNoRowAndNoError(String content) throws IOException {
        read("events.json", bytes(content)).assertRows("[]");
    }

    @Test
    public void recordsCrossAndOutgrowTheBuffer() throws IOException {
        List<String> records = IntStream.range(0, 2000)
                .mapToObj(n -> "{'n':" + n + ",'s':'" + "é\\\\😀\\'".repeat(n == 1000 ? 200_000 : n % 97) + "'}")
                .toList();
        String lines = String.join("\n", records);
        read("events.jsonl", bytes(lines)).assertRestores(Json.text(lines));
        read("events.json", bytes("[" + String.join(",", records) + "]")).assertRestores(Json.text(lines));
    }

    @Test(dataProvider = "layouts")
    public void aStreamMayDeliverOneByteAtATime(String layout) throws IOException {
        InputStream trickle = new FilterInputStream(new ByteArrayInputStream(bytes("\ufeff" + layout))) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return super.read(buffer, offset, Math.min(length, 1));
            }
        };
        TestTable table = TestTable.of(TABLE);
        Outcome outcome = new Outcome(table, new ArrayList<>(), List.of());
        try (RecordStream stream = table.plan().newConformer().read(trickle)) {
            while (stream.hasNext()) {
                outcome.rows().add(stream.next(new GenericRow()));
            }
        }
        outcome.assertRestores(Json.text(LINES));
    }

    @Test
    public void rewindStartsAgainFromTheMiddleOrTheEnd() throws IOException {
        try (RecordReader reader = _ingestion.open("events.json.gz", gzip(bytes(ARRAY)))) {
            assertTrue(reader.hasNext());
            reader.next();
            for (int pass = 0; pass < 2; pass++) {
                reader.rewind();
                _ingestion.read(reader).assertRestores(Json.text(LINES));
            }
        }
    }

    @DataProvider
    Object[] brokenLines() {
        return new Object[] {
            "plain text",
            "{'n':tru}",
            "{'n':9,'s':'cut",
            "{'n':9,'o':{'x':",
            "{'n':9,'l':[",
            "{'n':9,",
            "{",
            "}",
            "42",
            "[INFO] started"
        };
    }

    @Test(dataProvider = "brokenLines")
    public void aBrokenLineCostsOnlyItselfAndIsNamed(String broken) throws IOException {
        for (String end : List.of("\n", "\r\n")) {
            for (int line = 1; line <= 5; line++) {
                List<String> lines = new ArrayList<>(List.of("{'n':1}", "", "{'n':2}", "{'n':3}"));
                lines.add(line - 1, broken);
                Outcome outcome = read("events.jsonl", bytes(String.join(end, lines) + end));
                assertEquals(outcome.describe(), Json.text("[{'n':1},{'n':2},{'n':3}]"), "broken line " + line);
                assertEquals(outcome.rejects().size(), 1, "broken line " + line + ": " + outcome.rejects());
                RejectedRecordException rejected =
                        (RejectedRecordException) outcome.rejects().get(0);
                assertEquals(rejected.reject().line(), line);
                assertEquals(rejected.reject().text().strip(), Json.text(broken));
                Case.assertMentions(rejected, "events.jsonl", String.valueOf(line));
            }
        }
    }

    @Test
    public void linesAreCountedAcrossBuffers() throws IOException {
        Outcome outcome = read("events.jsonl", bytes(LINES.repeat(10_000) + "oops\n" + LINES));
        assertEquals(outcome.rows().size(), 20_002);
        assertEquals(
                ((RejectedRecordException) outcome.rejects().get(0)).reject().line(), 20_001);
    }

    @Test
    public void anArrayCutAnywhereIsNotTakenForComplete() throws IOException {
        byte[] whole = bytes(ARRAY);
        for (int length = 1; length < whole.length; length++) {
            assertFalse(
                    read("events.json", Arrays.copyOf(whole, length)).rejects().isEmpty(), "length " + length);
        }
    }

    @Test
    public void aCutGzipFileFails() throws IOException {
        byte[] whole = gzip(bytes(LINES.repeat(10_000)));
        for (int length : new int[] {whole.length / 2, whole.length - 1}) {
            List<Exception> failures =
                    read("events.jsonl.gz", Arrays.copyOf(whole, length)).rejects();
            assertEquals(failures.size(), 1);
            assertEquals(failures.get(0).getClass(), UncheckedIOException.class);
            Case.assertMentions(failures.get(0), "events.jsonl.gz");
        }
    }

    @Test
    public void aReaderThatIsToldNoTableIsRefused() throws IOException {
        try (TableFolder files = new TableFolder(TestTable.of(TABLE))) {
            File input = files.write("events.jsonl", bytes(LINES));
            for (RecordReaderConfig config : Arrays.asList(null, new ConformingRecordReaderConfig())) {
                Exception refusal =
                        expectThrows(Exception.class, () -> new ConformingRecordReader().init(input, Set.of(), config));
                Case.assertMentions(refusal, "schemaURI", "tableConfigURI");
            }
        }
    }

    private Outcome read(String name, byte[] content) throws IOException {
        try (RecordReader reader = _ingestion.open(name, content)) {
            return _ingestion.read(reader);
        }
    }

    private static byte[] bytes(String singleQuoted) {
        return Json.text(singleQuoted).getBytes(UTF_8);
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }
}
