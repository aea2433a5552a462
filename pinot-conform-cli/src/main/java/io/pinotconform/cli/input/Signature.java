package io.pinotconform.cli.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a file is, by its first bytes. A mark that could begin a text counts only if a control byte follows soon. */
enum Signature {
    GZIP("\\x1F\\x8B"),
    ZSTD("\\x28\\xB5\\x2F\\xFD|[\\x50-\\x5F]\\x2A\\x4D\\x18"),
    BZIP2("BZh[1-9](1AY&SY|\\x17rE8P)"),
    XZ("\\xFD7zXZ\\x00"),
    LZ4("\\x04\\x22\\x4D\\x18"),
    TAR(".{257}ustar(  )?\\x00"),
    ZIP("PK(\\x03\\x04|\\x05\\x06)"),
    PARQUET("PAR[1E].{0,60}[\\x00-\\x08\\x15]"),
    AVRO("Obj\\x01"),
    SEVEN_ZIP("7z\\xBC\\xAF\\x27\\x1C", "a 7z archive", "Unpack it first."),
    RAR("Rar!\\x1A\\x07", "a RAR archive", "Unpack it first."),
    SNAPPY("\\xFF\\x06\\x00\\x00sNaPpY|\\x82SNAPPY\\x00", "compressed with Snappy", "Unpack it first."),
    LZO("\\x89LZO\\x00", "compressed with LZO", "Unpack it first."),
    UNIX_COMPRESS("\\x1F\\x9D", "compressed with Unix compress", "Unpack it first."),
    LEGACY_LZ4("\\x02\\x21\\x4C\\x18", "in lz4's legacy format", "Unpack it first."),
    ORC("ORC.{0,60}[\\x00-\\x08]", "an ORC file", "Convert it to Parquet or JSON."),
    ARROW("ARROW1\\x00", "an Arrow file", "Convert it to Parquet or JSON."),
    SQLITE("SQLite format 3\\x00", "a SQLite database", "Export a table as CSV or JSON."),
    /** As .xls, or an encrypted .xlsx. */
    OLD_OFFICE("\\xD0\\xCF\\x11\\xE0"),
    PDF("%PDF-\\d", "a PDF document", "Export its data as CSV or JSON."),
    IMAGE(
            "\\x89PNG|\\xFF\\xD8\\xFF|GIF8[79]a|RIFF.{4}WEBP|II\\*\\x00|MM\\x00\\*|BM.{4}\\x00{4}",
            "an image", "Leave it out of the inputs."),
    OTHER("");

    /** A tar header. */
    private static final int BYTES = 512;

    private final Pattern _start;
    private final @Nullable String _refusal;

    Signature(String start) {
        _start = Pattern.compile(start, Pattern.DOTALL);
        _refusal = null;
    }

    Signature(String start, String what, String fix) {
        _start = Pattern.compile(start, Pattern.DOTALL);
        _refusal = "It is " + what + ", which cannot be read. " + fix;
    }

    /** Leaves the stream, which must support marks, where it was. */
    static Signature of(InputStream in) throws IOException {
        String start = peek(in);
        for (Signature signature : values()) {
            if (signature._start.matcher(start).lookingAt()) {
                return signature;
            }
        }
        return OTHER;
    }

    /** The next bytes, one in each character. */
    static String peek(InputStream in) throws IOException {
        in.mark(BYTES);
        byte[] start = in.readNBytes(BYTES);
        in.reset();
        return new String(start, StandardCharsets.ISO_8859_1);
    }

    /** Why no reader takes such a file, or null if one may. */
    @Nullable
    String refusal() {
        return _refusal;
    }
}
