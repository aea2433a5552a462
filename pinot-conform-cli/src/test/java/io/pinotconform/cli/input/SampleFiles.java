package io.pinotconform.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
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

/** Writes files whose records have the one key "text". */
public final class SampleFiles {
    private SampleFiles() {}

    /** A file for each format and codec, with one record whose text is the file's name. Returns the names, sorted. */
    public static List<String> ofEveryKind(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String codec : List.of("null", "deflate", "snappy", "bzip2", "xz", "zstandard")) {
            files.add(avro(folder.resolve(codec + ".avro"), codec, codec + ".avro"));
        }
        for (String codec : List.of("UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4", "LZ4_RAW")) {
            files.add(parquet(folder.resolve(codec + ".parquet"), codec, codec + ".parquet"));
        }
        files.add(workbook(folder.resolve("shared.xlsx"), false, "shared.xlsx"));
        files.add(workbook(folder.resolve("inline.xlsx"), true, "inline.xlsx"));
        files.add(Files.writeString(folder.resolve("a.json"), "[{\"text\":\"a.json\"}]"));
        files.add(Files.writeString(folder.resolve("a.csv"), "text\n\"a.csv\"\n"));
        files.add(Files.writeString(folder.resolve("a.tsv"), "text\na.tsv\n"));
        files.add(Files.write(folder.resolve("a.csv.zst"), Zstd.compress("text\na.csv.zst\n".getBytes(UTF_8))));
        for (Map.Entry<String, String> codec : Map.of("gz", "gz", "bz2", "bzip2", "xz", "xz", "lz4", "lz4-framed")
                .entrySet()) {
            Path file = folder.resolve("a.jsonl." + codec.getKey());
            files.add(file);
            try (OutputStream out = new CompressorStreamFactory()
                    .createCompressorOutputStream(codec.getValue(), Files.newOutputStream(file))) {
                out.write(("{\"text\":\"" + file.getFileName() + "\"}\n").getBytes(UTF_8));
            }
        }
        return files.stream()
                .map(file -> file.getFileName().toString())
                .sorted()
                .toList();
    }

    public static Path avro(Path file, String codec, String... texts) throws IOException {
        Schema schema =
                SchemaBuilder.record("r").fields().requiredString("text").endRecord();
        try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            out.setCodec(CodecFactory.fromString(codec)).create(schema, file.toFile());
            for (String text : texts) {
                out.append(new GenericRecordBuilder(schema).set("text", text).build());
            }
        }
        return file;
    }

    public static Path parquet(Path file, String codec, String... texts) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m { required binary text (STRING); }");
        try (ParquetWriter<Group> out = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withCompressionCodec(CompressionCodecName.valueOf(codec))
                .build()) {
            for (String text : texts) {
                out.write(new SimpleGroup(schema).append("text", text));
            }
        }
        return file;
    }

    static Path workbook(Path file, boolean isInline, String text) throws IOException {
        try (OutputStream out = Files.newOutputStream(file);
                Workbook workbook = new Workbook(out, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("logs");
            sheet.value(0, 0, "text");
            if (isInline) {
                sheet.inlineString(1, 0, text);
            } else {
                sheet.value(1, 0, text);
            }
        }
        return file;
    }

    /** The XML of the one record's text is the piece, over and over for so many megabytes. */
    public static Path largeWorkbook(Path file, boolean isInline, String piece, int megabytes) throws IOException {
        Path small = workbook(file.resolveSibling(".small"), isInline, "HERE");
        byte[] megabyte = piece.repeat((1 << 20) / piece.length()).getBytes(UTF_8);
        try (ZipFile in = new ZipFile(small.toFile());
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
            out.setLevel(1);
            for (ZipEntry part : in.stream().toList()) {
                out.putNextEntry(new ZipEntry(part.getName()));
                String[] halves = new String(in.getInputStream(part).readAllBytes(), UTF_8).split("HERE");
                out.write(halves[0].getBytes(UTF_8));
                if (halves.length > 1) {
                    for (int i = 0; i < megabytes; i++) {
                        out.write(megabyte);
                    }
                    out.write(halves[1].getBytes(UTF_8));
                }
            }
        }
        return file;
    }
}
