package io.pinotconform.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.cli.failure.Failure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.util.Utf8;
import org.apache.commons.io.EndianUtils;
import org.apache.commons.io.FileUtils;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

/** Expected JSON is written with single quotes. */
public class BinaryRowsTest {
    private static final byte[] LATIN_1 = "café".getBytes(ISO_8859_1);
    private static final String TEXT = "required binary s (STRING);";
    private Path _folder;

    @BeforeMethod
    public void createFolder() throws IOException {
        _folder = Files.createTempDirectory("rows");
    }

    @AfterMethod(alwaysRun = true)
    public void removeFolder() throws IOException {
        FileUtils.deleteDirectory(_folder.toFile());
    }

    private Path parquet(String fields, Consumer<Group> fill) throws IOException {
        return parquet(fields, fill, writer -> writer);
    }

    private Path parquet(String fields, Consumer<Group> fill, UnaryOperator<ExampleParquetWriter.Builder> options)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m { " + fields + " }");
        Path file = _folder.resolve("a.parquet");
        Files.deleteIfExists(file);
        try (ParquetWriter<Group> out = options.apply(
                        ExampleParquetWriter.builder(new LocalOutputFile(file)).withType(schema))
                .build()) {
            Group row = new SimpleGroup(schema);
            fill.accept(row);
            out.write(row);
        }
        return file;
    }

    private Path hello() throws IOException {
        return parquet(TEXT, row -> row.add("s", "hello"));
    }

    /** Each character of the text is a byte of the file. */
    private static Path edited(Path file, UnaryOperator<String> change) throws IOException {
        return Files.writeString(file, change.apply(Files.readString(file, ISO_8859_1)), ISO_8859_1);
    }

    private static Path withFooter(Path file, Consumer<FileMetaData> change) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int length = EndianUtils.readSwappedInteger(bytes, bytes.length - 8);
        int start = bytes.length - 8 - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
        change.accept(footer);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, start);
        Util.writeFileMetaData(footer, out);
        EndianUtils.writeSwappedInteger(out, out.size() - start);
        out.write("PAR1".getBytes(UTF_8));
        return Files.write(file, out.toByteArray());
    }

    private Path withCodec(CompressionCodec codec) throws IOException {
        return withFooter(
                SampleFiles.parquet(_folder.resolve(codec + ".parquet"), "LZ4_RAW", "hello"),
                footer -> footer.getRow_groups()
                        .get(0)
                        .getColumns()
                        .get(0)
                        .getMeta_data()
                        .setCodec(codec));
    }

    private static String read(Path file) throws IOException {
        List<String> items = new ArrayList<>();
        try (Records records = Input.of(file).open(null)) {
            while (records.next()) {
                Problem problem = records.problem();
                items.add(problem == null ? new String(records.json(), UTF_8) : problem.reason());
            }
        }
        return String.join(" ", items).replace('"', '\'');
    }

    private static void refused(Path file, String cause) {
        String message = expectThrows(Failure.class, () -> read(file)).getMessage();
        assertTrue(message.startsWith(file + ": ") && message.contains(cause), message);
        assertFalse(message.contains("Exception"), message);
        assertEquals(message.contains("cut short"), cause.contains("cut short"), message);
    }

    @Test
    public void int96KeepsNanosecondsAndSparksFarYears() throws IOException {
        // Spark counts microseconds from the first Julian day, in a long.
        long micros = 9_089_380_393_200_000_000L + 2_440_588 * 86_400_000_000L;
        Path file = parquet("repeated int96 t;", row -> {
            row.add("t", new NanoTime(2_440_587, 1));
            row.add("t", new NanoTime((int) (micros / 86_400_000_000L), micros % 86_400_000_000L * 1000));
        });
        assertEquals(read(file), "{'t':['1969-12-31T00:00:00.000000001Z','+290000-12-30T23:00:00Z']}");
    }

    @Test
    public void aListElementWithOneRepeatedFieldKeepsItsName() throws IOException {
        Path file = parquet(
                "required group l (LIST) { repeated group e { repeated int32 n; } }",
                row -> row.addGroup("l").addGroup("e").append("n", 1).append("n", 2));
        assertEquals(read(file), "{'l':[{'n':[1,2]}]}");
    }

    @Test
    public void anUnknownLogicalTypeIsReadByItsPhysicalType() throws IOException {
        Path file = withFooter(hello(), footer -> footer.getSchema().get(1).unsetConverted_type());
        // In Thrift's compact form, the union's member 1 (STRING) becomes member 9, which is not assigned.
        assertEquals(read(edited(file, bytes -> bytes.replace("sl\u001c\0\0", "sl\u009c\0\0"))), "{'s':'68656c6c6f'}");
    }

    @Test
    public void aValueThatJsonCannotHoldRejectsItsRow() throws IOException {
        Binary latin1 = Binary.fromConstantByteArray(LATIN_1);
        assertEquals(read(parquet(TEXT, row -> row.add("s", latin1))), "BAD_VALUE");
        String map =
                "required group m (MAP) { repeated group e { optional binary key (STRING); required int32 value; } }";
        assertEquals(read(parquet(map, row -> row.addGroup("m").addGroup("e").append("value", 1))), "BAD_VALUE");
        assertEquals(
                read(parquet(
                        map,
                        row -> row.addGroup("m")
                                .addGroup("e")
                                .append("key", latin1)
                                .append("value", 1))),
                "BAD_VALUE");
    }

    @Test
    public void parquetIsRefusedByItsCause() throws IOException {
        for (boolean plainFooter : List.of(false, true)) {
            FileEncryptionProperties.Builder keys =
                    FileEncryptionProperties.builder("0123456789abcdef".getBytes(UTF_8));
            FileEncryptionProperties encryption = (plainFooter ? keys.withPlaintextFooter() : keys).build();
            Path file = parquet(TEXT, row -> row.add("s", "a"), writer -> writer.withEncryption(encryption));
            refused(Files.move(file, _folder.resolve(plainFooter + ".bin")), "encrypted");
        }
        refused(edited(hello(), bytes -> bytes.replaceFirst("hello", "jello")), "fails its checksum");
        refused(edited(hello(), bytes -> bytes.substring(0, 30)), "cut short");
        refused(edited(hello(), bytes -> "PAR1\177\177\177\177PAR1"), "footer is malformed");
        refused(edited(hello(), bytes -> "PAR1\0\0\0\0" + bytes.substring(8)), "page at or after row 1 is malformed");
        refused(withCodec(CompressionCodec.BROTLI), "compressed with BROTLI");
        refused(withCodec(CompressionCodec.LZ4), "Hadoop's framing");
        Path two = parquet(
                "required int32 a; required int32 b;", row -> row.append("a", 1).append("b", 2));
        refused(
                withFooter(two, footer -> {
                    footer.getSchema().get(2).setName("a");
                    footer.getRow_groups()
                            .get(0)
                            .getColumns()
                            .get(1)
                            .getMeta_data()
                            .setPath_in_schema(List.of("a"));
                }),
                "two columns named 'a'");
    }

    @Test
    public void avroKeepsTheOrderOfKeysAndRejectsAStringThatIsNotUtf8() throws IOException {
        Schema schema = new Schema.Parser()
                .parse("{\"type\":\"map\",\"values\":{\"type\":\"string\",\"avro.java.string\":\"String\"}}");
        Map<String, String> ordered = new LinkedHashMap<>();
        List.of("z", "a", "é").forEach(key -> ordered.put(key, key));
        Path file = _folder.resolve("a.avro");
        try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            out.create(schema, file.toFile());
            out.append(Map.of("s", new Utf8(LATIN_1)));
            out.append(ordered);
        }
        assertEquals(read(file), "BAD_VALUE {'z':'z','a':'a','é':'é'}");
    }

    private Path avro(UnaryOperator<String> change) throws IOException {
        return edited(SampleFiles.avro(_folder.resolve("a.avro"), "snappy", "hello"), change);
    }

    @Test
    public void avroIsRefusedByItsCause() throws IOException {
        refused(avro(bytes -> bytes.replace("snappy", "brotli")), "compressed with brotli");
        refused(avro(bytes -> bytes.replace("hello", "jello")), "block after record 0 is malformed");
        refused(avro(bytes -> bytes.replace("fields", "fjords")), "no valid schema");
        refused(avro(bytes -> bytes.substring(0, 30)), "cut short");
        refused(avro(bytes -> bytes.substring(0, bytes.length() - 20)), "cut short");
    }
}
