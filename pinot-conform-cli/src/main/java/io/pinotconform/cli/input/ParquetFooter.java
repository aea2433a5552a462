package io.pinotconform.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.EndianUtils;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;

/** Reads the footer of a Parquet file, and refuses a file whose rows could not be read, or not rightly. */
final class ParquetFooter {
    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length();

    private ParquetFooter() {}

    static ParquetMetadata read(SeekableInputStream in, long size) throws IOException {
        checkEnds(in, size);
        in.seek(size - TAIL_BYTES);
        in.seek(size - TAIL_BYTES - EndianUtils.readSwappedInteger(in));
        FileMetaData footer = Util.readFileMetaData(new BufferedInputStream(in));
        if (footer.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        footer.getRow_groups().stream()
                .flatMap(group -> group.getColumns().stream())
                .forEach(column -> checkCodec(column.getMeta_data().getCodec()));
        // A column whose logical type is newer than the library is read by its physical type.
        footer.getSchema().stream()
                .filter(field ->
                        field.isSetLogicalType() && !field.getLogicalType().isSet())
                .forEach(SchemaElement::unsetLogicalType);
        ParquetMetadata metadata = new ParquetMetadataConverter().fromParquetMetadata(footer);
        checkNames(metadata.getFileMetaData().getSchema());
        return metadata;
    }

    private static void checkEnds(SeekableInputStream in, long size) throws IOException {
        String start = magicAt(in, 0);
        if (start.equals(ENCRYPTED_MAGIC)) {
            throw encrypted();
        }
        if (!start.equals(MAGIC)) {
            throw new BadInput(
                    size == 0
                            ? "The file is empty. Load it once it is written."
                            : "It is not a Parquet file. Name its format with --format.");
        }
        if (size < MAGIC.length() + TAIL_BYTES
                || !magicAt(in, size - MAGIC.length()).equals(MAGIC)) {
            throw new BadInput("The file is cut short: it lacks Parquet's footer. Load it once it is whole.");
        }
    }

    private static String magicAt(SeekableInputStream in, long position) throws IOException {
        in.seek(position);
        return new String(in.readNBytes(MAGIC.length()), ISO_8859_1);
    }

    private static BadInput encrypted() {
        return new BadInput("It is an encrypted Parquet file. Write it again without encryption.");
    }

    private static void checkCodec(CompressionCodec codec) {
        if (codec == CompressionCodec.BROTLI || codec == CompressionCodec.LZO) {
            throw new BadInput("It is compressed with " + codec + ", which cannot be read. Write it again with"
                    + " Snappy, gzip, zstd or LZ4.");
        }
    }

    /** The library finds a column by its name, so of two with one name it would read only one. */
    private static void checkNames(GroupType group) {
        Set<String> names = new HashSet<>();
        for (Type field : group.getFields()) {
            if (!names.add(field.getName())) {
                throw new BadInput("It has two columns named '" + field.getName() + "'. Rename one of them.");
            }
            if (!field.isPrimitive()) {
                checkNames(field.asGroupType());
            }
        }
    }
}
