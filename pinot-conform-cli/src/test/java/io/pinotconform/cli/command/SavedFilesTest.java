package io.pinotconform.cli.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.cli.CommandTestBase;
import io.pinotconform.cli.command.option.InputOptions;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.input.Problem;
import io.pinotconform.cli.input.Records;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.lang3.ArrayUtils;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;
import picocli.CommandLine;

/** Compressed files, archives, Hive folders and container logs. Expected JSON has single quotes, after its line. */
public class SavedFilesTest extends CommandTestBase {
    private static final Path FILES = Path.of("src/test/resources/files");
    private static final String A = "{\"level\":\"a\"}";
    private static final String B = "{\"level\":\"b\"}";
    private static final String TIME = "2024-03-01T09:00:00Z";

    @DataProvider
    public Object[][] answers() {
        return new Object[][] {
            {"cri.log", "COUNT(*) n FROM logs WHERE \"log.level\" = 'error'", 3},
            {"a.csv.zip", "CAST(SUM(n) AS INT) n FROM logs", 66},
            {"athena", "CAST(SUM(n) AS INT) n FROM logs", 66},
            {"hive", "COUNT(*) n FROM logs WHERE region = 'us'", 3},
            {"debezium-tombstone.jsonl", "COUNT(*) n FROM logs", 12},
        };
    }

    @Test(dataProvider = "answers")
    public void aSuggestedTableAnswers(String name, String sql, int expected) {
        run("load", FILES.resolve(name), "--out", _out).succeeds();
        assertEquals(run("query", _out, "SELECT " + sql, "--format=json").out(), "{\"n\":" + expected + "}\n");
    }

    @Test
    public void packedFilesHoldTheSameRecords() throws IOException {
        for (String name : List.of("a.jsonl.bz2", "a.tar.gz", "copytruncate.log")) {
            assertEquals(read(FILES.resolve(name)), read(FILES.resolve("base.jsonl")), name);
        }
    }

    @DataProvider
    public Object[][] codecs() {
        return new Object[][] {{"gz", "gz"}, {"zstd", "zst"}, {"bzip2", "bz2"}, {"xz", "xz"}, {"lz4-framed", "lz4"}};
    }

    @Test(dataProvider = "codecs")
    public void eachCodecReadsJoinedStreamsAndFailsWhenCut(String codec, String suffix) throws IOException {
        byte[] packed = ArrayUtils.addAll(pack(codec, bytes("x\na\n")), pack(codec, bytes("b\n")));
        assertEquals(read(write("a.csv." + suffix, packed)), "2{'x':'a'} 3{'x':'b'}");
        for (int lost : new int[] {1, 5, 9}) {
            fails(Arrays.copyOf(packed, packed.length - lost), "cut short");
        }
        assertEquals(read(write("a", pack(codec, tar("a.json", A)))), "1{'level':'a'}");
    }

    @Test
    public void aDamagedFileIsNotCalledCut() throws IOException {
        byte[] packed = pack("gz", bytes(A));
        packed[packed.length - 6] ^= 1;
        fails(packed, "gzip data is damaged");
        byte[] zip = zip("a.json", A);
        zip[new String(zip, ISO_8859_1).indexOf("PK\1\2") + 16] ^= 1;
        fails(zip, "zip data is damaged");
    }

    @Test
    public void eachMemberHasItsOwnFormat() throws IOException {
        String[] members = {
            "./d/k=v/b.csv",
            "x\ny\n",
            "../a.json",
            A,
            "__MACOSX/a.json",
            "?",
            "d/._a",
            "?",
            "e.gz",
            new String(pack("gz", bytes(B)), ISO_8859_1),
            "f.xlsx",
            new String(workbook(), ISO_8859_1)
        };
        for (byte[] archive : List.of(zip(members), tar(members))) {
            Path file = write("in/all", archive);
            assertEquals(read(file), "1{'level':'a'} 2{'x':'y','k':'v'} 1{'level':'b'} 2{'x':'y'}");
            assertEquals(resolve(file).get(1).name(), file + "!d/k=v/b.csv");
            assertFalse(Files.exists(_scratch.resolve("a.json")));
        }
    }

    @Test
    public void aWorkbookIsNoArchiveOfInputs() throws IOException {
        assertEquals(read(write("download", workbook())), "2{'x':'y'}");
    }

    @Test
    public void aCutArchiveFails() throws IOException {
        byte[] tar = tar("a.json", A, "b.json", B);
        for (int length : new int[] {512, 520, 1024, 1100, 2048}) {
            fails(Arrays.copyOf(tar, length), "cut short");
        }
        fails(ArrayUtils.addAll(tar, tar), "several archives");
        fails(Arrays.copyOf(zip("a.json", A), 70), "cut short");
    }

    @Test
    public void anArchiveIsKnownAgainAndMovesWhole() throws IOException {
        Path archive = write("in/a.tgz", pack("gz", tar("a.json", A, "b.json", B)));
        load(archive).succeeds("2 rows");
        Path done = _scratch.resolve("done");
        Outcome again = run("load", archive, "--out", _out, "--move-done", done).succeeds("Skipped", "a.tgz!b.json");
        assertFalse(again.err().contains("could not be moved"), again.err());
        assertTrue(Files.exists(done.resolve("a.tgz")));
        assertEquals(restored(), List.of(A, B));

        Path cut = write("in/cut.zip", Arrays.copyOf(zip("a.json", A), 70));
        run("load", cut, "--out", _out, "--move-failed", _scratch.resolve("failed"))
                .exits(1, "cut short");
        assertTrue(Files.exists(_scratch.resolve("failed/cut.zip")));
    }

    @Test
    public void hiveFoldersGiveTheirFields() throws IOException {
        write("t/at=9%3A00+%C3%AB%/no=__HIVE_DEFAULT_PARTITION__/a", bytes("{}\n{\"n\":1.50}\n{\"at\":null}"));
        assertEquals(read(_scratch.resolve("t")), "1{'at':'9:00+ë%'} 2{'n':1.50,'at':'9:00+ë%'} 3{'at':null}");
    }

    @Test
    public void equalFilesInTwoPartitionsAreEachLoadedOnce() throws IOException {
        write("t/region=eu/a", bytes(A));
        write("t/region=us/a", bytes(A));
        load(_scratch.resolve("t")).succeeds("2 rows");
        Path done = _scratch.resolve("done");
        run("load", _scratch.resolve("t"), "--out", _out, "--move-done", done).succeeds("0 rows");
        assertTrue(Files.exists(done.resolve("region=us/a")));
        load(done).succeeds("0 rows");
        assertEquals(restored(), List.of("{\"region\":\"eu\",\"level\":\"a\"}", "{\"region\":\"us\",\"level\":\"a\"}"));
    }

    @Test
    public void partialCriLinesAreJoinedForEachStream() throws IOException {
        String log = "\0".repeat(9000)
                + "@ stdout P Ã\n@ stderr F e\n@ stdout F «\\\n@ stderr F\nstray\n@ stderr P end\n".replace("@", TIME);
        assertEquals(
                read(write("0.log", log.getBytes(ISO_8859_1))).replace(",'time':'" + TIME + "'", ""),
                "2{'log':'e','stream':'stderr'} 3{'log':'ë\\\\','stream':'stdout'} 4{'log':'','stream':'stderr'}"
                        + " 5BROKEN_JSON 7{'log':'end','stream':'stderr'}");
    }

    @Test
    public void anEndlessCriMessageCostsOnlyItself() throws IOException {
        String log = (TIME + " stdout P " + "a".repeat(1 << 20) + "\n").repeat(17) + TIME + " stdout F\n" + A;
        assertEquals(read(write("0.log", bytes(log))), "18TOO_LARGE 19{'level':'a'}");
    }

    @Test
    public void nulsAndTombstonesArePassedOver() throws IOException {
        assertEquals(
                read(write("a", bytes("null\n{}\n\0\0{}\nnull \r\nnull x\n{}\n[null]\nnull"))),
                "2{} 3{} 5NOT_AN_OBJECT 6{} 7NOT_AN_OBJECT");
    }

    @DataProvider
    public Object[][] unreadable() throws IOException {
        byte[] encrypted = zip("a.json", A);
        encrypted[new String(encrypted, ISO_8859_1).indexOf("PK\1\2") + 8] |= 1;
        return new Object[][] {
            {bytes("7z¼¯'\u001c\0"), "a 7z archive"},
            {bytes("ORC\u0011\0\0"), "an ORC file"},
            {bytes("SQLite format 3\0"), "a SQLite database"},
            {bytes("%PDF-1.7\n"), "a PDF document"},
            {bytes("\u0089PNG\r\n"), "an image"},
            {bytes("\0{\0}"), "UTF-16"},
            {Files.readAllBytes(FILES.resolve("sparse.tar.gz")), "a sparse file"},
            {encrypted, "encrypted"},
            {zip("[Content_Types].xml", "<a/>"), "office document"},
            {zip(".hidden", A), "holds no files"},
            {tar("in.zip", new String(zip("a", A), ISO_8859_1)), "a file of its own"},
        };
    }

    @Test(dataProvider = "unreadable")
    public void theRealCauseIsNamed(byte[] content, String cause) throws IOException {
        assertFalse(fails(content, cause).matches("(?s).*(cut short|Malformed JSON|Exception).*"));
    }

    @Test
    public void plainTextIsCalledThat() throws IOException {
        Path text = file("syslog", "Mar  1 09:00:00 host app: started", "[INFO] ready");
        assertFalse(load(text).exits(1, "plain text", "textLines").err().contains("Malformed JSON"));
        run("load", text, "--out", _scratch.resolve("other")).succeeds("Chose textLines", "Loaded 2 rows");
        assertFalse(load(file("broken", "{oops}")).exits(1).err().contains("plain text"));
    }

    private String fails(byte[] content, String words) throws IOException {
        Path file = write("bad", content);
        String message = expectThrows(Failure.class, () -> read(file)).getMessage();
        assertTrue(message.startsWith(file.toString()) && message.contains(words), message);
        return message;
    }

    private static List<Input> resolve(Path path) {
        InputOptions options = new InputOptions();
        new CommandLine(CommandLine.Model.CommandSpec.create())
                .addMixin("inputs", options)
                .parseArgs(path.toString());
        return options.resolve();
    }

    private static String read(Path path) throws IOException {
        List<String> items = new ArrayList<>();
        for (Input input : resolve(path)) {
            try (Records records = input.open(null)) {
                while (records.next()) {
                    Problem problem = records.problem();
                    items.add(
                            records.line() + (problem == null ? new String(records.json(), UTF_8) : problem.reason()));
                }
            }
        }
        return String.join(" ", items).replace('"', '\'');
    }

    private Path write(String name, byte[] content) throws IOException {
        Path file = _scratch.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.write(file, content);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    private static byte[] pack(String codec, byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(codec, packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    /** Names and contents in turn. */
    private static byte[] zip(String... members) throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(archive)) {
            for (int i = 0; i < members.length; i += 2) {
                out.putNextEntry(new ZipEntry(members[i]));
                out.write(bytes(members[i + 1]));
            }
        }
        return archive.toByteArray();
    }

    private static byte[] tar(String... members) throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (TarArchiveOutputStream out = new TarArchiveOutputStream(archive)) {
            for (int i = 0; i < members.length; i += 2) {
                TarArchiveEntry entry = new TarArchiveEntry(members[i]);
                entry.setSize(members[i + 1].length());
                out.putArchiveEntry(entry);
                out.write(bytes(members[i + 1]));
                out.closeArchiveEntry();
            }
        }
        return archive.toByteArray();
    }

    private static byte[] workbook() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(file, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("logs");
            sheet.value(0, 0, "x");
            sheet.value(1, 0, "y");
        }
        return file.toByteArray();
    }
}
