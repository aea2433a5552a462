package io.pinotconform.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import com.github.luben.zstd.Zstd;
import io.pinotconform.cli.command.option.InputOptions;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.engine.ConformPlan;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.commons.io.FileUtils;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;
import picocli.CommandLine;

/** Expected JSON is written with single quotes, after its line. */
public class InputTest {
    private static final ConformPlan PLAN = TableDefinition.read(
                    Path.of("../examples/schema.json"), Path.of("../examples/table.json"))
            .plan();
    private Path _folder;

    @BeforeMethod
    public void createFolder() throws IOException {
        _folder = Files.createTempDirectory("inputs");
    }

    @AfterMethod(alwaysRun = true)
    public void removeFolder() throws IOException {
        FileUtils.deleteDirectory(_folder.toFile());
    }

    private static List<Input> resolve(String... args) {
        InputOptions options = new InputOptions();
        new CommandLine(CommandLine.Model.CommandSpec.create())
                .addMixin("inputs", options)
                .parseArgs(args);
        return options.resolve();
    }

    /** The call is a file's name, and then options. */
    private String read(String call, byte[] content) throws IOException {
        String[] args = call.split(" ");
        args[0] = Files.write(_folder.resolve(args[0]), content).toString();
        List<String> items = new ArrayList<>();
        try (Records records = resolve(args).get(0).open(PLAN)) {
            while (records.next()) {
                Problem problem = records.problem();
                items.add(records.line()
                        + (problem == null
                                ? new String(records.json(), UTF_8)
                                : problem.reason() + " " + problem.raw()));
            }
        }
        return String.join(" ", items).replace('"', '\'');
    }

    private void fails(String call, byte[] content, String words) {
        String message = expectThrows(Failure.class, () -> read(call, content)).getMessage();
        assertTrue(message.contains(words) && message.startsWith(_folder.toString()), message);
    }

    private void failsWhenCut(String name, byte[] whole) {
        fails(name, Arrays.copyOf(whole, whole.length - 5), "cut short");
    }

    @DataProvider
    public Object[][] texts() {
        return new Object[][] {
            {"a.json", "[{\n\"a\": 1},\n{}]", "1{'a':1} 3{}"},
            {"a", "{\"a\":\n{}\n", "1BROKEN_JSON {'a': 2{}"},
            {"a.csv", "\uFEFFLEVEL;x;y\r\n;;\r\nN/A;1,50;\r\n", "3{'level':'N/A','x':'1,50'}"},
            {"a.csv", "x\ty\n 1\tNone", "2{'x':' 1','y':'None'}"},
            {
                "a.csv",
                "http.status,durationMs\n7,1.5\n007,1.50\n",
                "2{'http.status':7,'durationMs':1.5} 3{'http.status':'007','durationMs':'1.50'}"
            },
            {"a.csv", "x,y\n\"a,\r\n\"\"b\",c\nd,e\n", "2{'x':'a,\\r\\n\\'b','y':'c'} 4{'x':'d','y':'e'}"},
            {"a.csv", "x,y\n1,\"a\n2,b\n3,\"c\"\n", "2BAD_QUOTE 1,'a 3{'x':'2','y':'b'} 4{'x':'3','y':'c'}"},
            {
                "a.csv",
                "x,Password,y\n1,se,cret,2\nsecret,2\n1,p,\n",
                "2RAGGED_ROW 1,,,2 3RAGGED_ROW '', 4{'x':'1','password':'p'}"
            },
            {"a.csv", "x,y\r\"a\rb\",c\rd,\"e\"\r", "2{'x':'a\\rb','y':'c'} 4{'x':'d','y':'e'}"},
            {"a.csv", "x;\"y,z,w\"\n1;2\n", "2{'x':'1','y,z,w':'2'}"},
            {"a.csv --header x,y", "1,5;a\n2;b\n3,5;c\n", "1{'x':'1,5','y':'a'} 2{'x':'2','y':'b'} 3{'x':'3,5','y':'c'}"
            },
            {"a.csv", ",x\n0,a\n", "2{'column1':'0','x':'a'}"},
            {"a.tsv", "x\ty\n\"a\tb\"\n", "2{'x':'\\'a','y':'b\\''}"},
            {"a.tsv", "x;y\n1;2\n", "2{'x':'1','y':'2'}"},
            {"a.tsv --tsv-quotes", "x\n\"a\tb\"\n", "2{'x':'a\\tb'}"},
            {"a.csv --separator :", "x:y\n1,2:3\n", "2{'x':'1,2','y':'3'}"},
            {"a --format CSV --header x,y --skip-rows 1", "Title\n1;2\n", "2{'x':'1','y':'2'}"},
        };
    }

    @Test(dataProvider = "texts")
    public void readsText(String call, String content, String expected) throws IOException {
        assertEquals(read(call, content.getBytes(UTF_8)), expected);
    }

    @DataProvider
    public Object[][] refusals() {
        return new Object[][] {
            {"a.jsonl", "{}\n{\"a\":", "line 2: The file is cut short"},
            {"a.csv", "x,y\n1,\"a", "line 2: The file ends inside a quoted cell"},
            {"a.csv", "x,y\n1", "line 2: The file ends inside this row"},
            {"a.csv", "INFO,200\nWARN,500\n", "--header"},
            {"a.csv", "x\nZoë\n", "--encoding"},
            {"a.tsv", "\"x\"\t\"y\"\n", "--tsv-quotes"},
        };
    }

    @Test(dataProvider = "refusals")
    public void namesTheCause(String name, String content, String words) {
        fails(name, content.getBytes(ISO_8859_1), words);
    }

    @Test
    public void aRowPastALimitCostsOnlyThatRow() throws IOException {
        String tooLarge = "a".repeat(PLAN.roles().config().limits().maxRecordBytes()) + ",b";
        String tooWide = "a,".repeat(DelimitedRows.MAX_COLUMNS) + "b";
        for (String name : List.of("a.csv", "a.tsv")) {
            String content = String.join("\n", "x,y", "1,2", tooLarge, tooWide, "3,4\n");
            String items = read(
                    name,
                    content.replace(',', name.equals("a.csv") ? ',' : '\t').getBytes(UTF_8));
            assertEquals(
                    items.replaceAll("(?<=TOO_LARGE|TOO_WIDE) [^ ]*", ""),
                    "2{'x':'1','y':'2'} 3TOO_LARGE 4TOO_WIDE 5{'x':'3','y':'4'}");
        }
    }

    @DataProvider
    public Object[][] largeCells() {
        return new Object[][] {
            {false, "a", "A shared string of xl/sharedStrings.xml"},
            {true, "a", "Row 2 of xl/worksheets/sheet1.xml"},
            {false, "a</t><t>", "A shared string"},
            {true, "<![CDATA[a]]>", "Row 2"},
        };
    }

    @Test(dataProvider = "largeCells")
    public void aWorkbookPastTheReadLimitIsRefused(boolean isInline, String piece, String where) throws IOException {
        byte[] file = Files.readAllBytes(SampleFiles.largeWorkbook(_folder.resolve("large"), isInline, piece, 17));
        fails("a.xlsx", file, where);
        fails("a.xlsx", file, "read limit of 16777216 bytes");
    }

    @Test
    public void aWorkbookWithinTheReadLimitIsRead() throws IOException {
        byte[] file = Files.readAllBytes(SampleFiles.largeWorkbook(_folder.resolve("large"), false, "a", 15));
        assertEquals(read("a.xlsx", file).length(), "2{'text':''}".length() + (15 << 20));
    }

    @Test
    public void aRecordPastTheReadLimitCostsOnlyThatRecord() throws IOException {
        String[] texts = {"a".repeat(17 << 20), "b"};
        Path avro = SampleFiles.avro(_folder.resolve("avro"), "snappy", texts);
        assertEquals(read("a.avro", Files.readAllBytes(avro)), "1TOO_LARGE  2{'text':'b'}");
        Path parquet = SampleFiles.parquet(_folder.resolve("parquet"), "SNAPPY", texts);
        assertEquals(read("a.parquet", Files.readAllBytes(parquet)), "1TOO_LARGE  2{'text':'b'}");
    }

    @Test
    public void aQuoteOverTooManyLinesIsNotClosed() throws IOException {
        assertEquals(
                read("a.csv", ("x\n\"a" + "\n".repeat(500_002) + "b\"\n").getBytes(UTF_8))
                        .split(" ")[0],
                "2BAD_QUOTE");
    }

    @Test
    public void encodingsAndCompression() throws IOException {
        String csv = "x\në\n";
        assertEquals(read("a.csv --encoding windows-1252", csv.getBytes(ISO_8859_1)), "2{'x':'ë'}");
        assertEquals(read("a.json", "{\"x\":\"ë\"}".getBytes(UTF_16)), "1{'x':'ë'}");
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(csv.getBytes(UTF_8));
        }
        for (byte[] packed : List.of(gzip.toByteArray(), Zstd.compress(csv.getBytes(UTF_8)))) {
            assertEquals(read("a.csv.gz", packed), "2{'x':'ë'}");
            failsWhenCut("a.csv.gz", packed);
        }
    }

    @Test
    public void findsEachFileOnce() throws IOException {
        for (String name : List.of("b.csv", "d/a.csv", "d/_SUCCESS", "c.json")) {
            FileUtils.touch(_folder.resolve(name).toFile());
        }
        Path list = Files.writeString(_folder.resolve(".list"), "\uFEFFc.json\r\n\r\nd\r\n");
        List<Input> inputs = resolve(_folder + "/**/*.csv", "--list", list.toString(), "--prefix", _folder.toString());
        assertEquals(
                inputs.stream()
                        .map(input -> _folder.relativize(input.file()).toString())
                        .toList(),
                List.of("b.csv", "d/a.csv", "c.json"));
        expectThrows(Failure.class, () -> resolve(_folder + "/*.avro"));
    }

    @Test
    public void avro() throws IOException {
        Schema schema = new Schema.Parser().parse("""
                {"type": "record", "name": "r", "fields": [
                  {"name": "t", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}]},
                  {"name": "d", "type": {"type": "bytes", "logicalType": "decimal", "precision": 4, "scale": 2},
                   "default": "d"},
                  {"name": "f", "type": {"type": "array", "items": "float"}}]}""");
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            out.create(schema, file)
                    .append(new GenericRecordBuilder(schema)
                            .set("t", 1L)
                            .set("f", List.of(0.1f))
                            .build());
        }
        assertEquals(
                read("a.avro.zst", Zstd.compress(file.toByteArray())),
                "1{'t':'1970-01-01T00:00:00.000001Z','d':1.00,'f':[0.1]}");
        failsWhenCut("a.avro", file.toByteArray());
    }

    @Test
    public void parquet() throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("""
                message m { required int64 a.b (INTEGER(64,false)); required int32 d (DECIMAL(4,2));
                  optional group l (LIST) { repeated group list { optional int32 element (DATE); } } }""");
        Group row = new SimpleGroup(schema).append("a.b", -1L).append("d", 150);
        row.addGroup("l").addGroup("list").append("element", 1);
        Path file = _folder.resolve("written");
        try (ParquetWriter<Group> out = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .build()) {
            out.write(row);
        }
        assertEquals(
                read("a.parquet", Files.readAllBytes(file)),
                "1{'a.b':18446744073709551615,'d':1.50,'l':['1970-01-02']}");
        failsWhenCut("a.parquet", Files.readAllBytes(file));
    }

    @Test
    public void excel() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(file, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("logs");
            List<String> names = List.of("TS", "sum", "zip", "level");
            names.forEach(name -> sheet.value(0, names.indexOf(name), name));
            sheet.value(2, 0, LocalDate.of(2024, 2, 1));
            sheet.style(2, 0).format("dd/mm/yyyy").set();
            sheet.value(2, 1, 0.1 + 0.2);
            sheet.value(2, 2, 7);
            sheet.style(2, 2).format("000").set();
            sheet.value(2, 3, 5);
        }
        assertEquals(read("a.xlsx", file.toByteArray()), "3{'ts':'2024-02-01','sum':0.3,'zip':'007','level':'5'}");
        fails("a.xlsx --sheet other", file.toByteArray(), "--sheet: logs");
    }
}
