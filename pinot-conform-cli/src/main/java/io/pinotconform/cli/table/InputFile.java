package io.pinotconform.cli.table;

import com.google.common.io.ByteStreams;
import io.pinotconform.cli.output.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.pinot.spi.data.readers.RecordReaderUtils;

/** A file of records, plain or gzip. */
public final class InputFile {
    /** The length and the SHA-256 of uncompressed content. */
    record Content(long bytes, String sha256) {}

    private final Path _path;

    /** Fails unless the file is there and can be read more than once. */
    public InputFile(Path path) {
        _path = path;
        if (!Files.exists(path)) {
            throw new Failure(path + ": no such file");
        }
        if (Files.isDirectory(path)) {
            throw new Failure(path + " is a folder. Name the files in it, as in " + path.resolve("*.jsonl") + ".");
        }
        if (!Files.isRegularFile(path)) {
            throw new Failure(path + " is not a regular file, and an input is read twice. Save it to a file first.");
        }
        if (!Files.isReadable(path)) {
            throw new Failure(path + ": permission denied");
        }
    }

    public Path path() {
        return _path;
    }

    /** The file's name in a manifest, which is the same from any working folder. */
    String origin() {
        return _path.toAbsolutePath().normalize().toString();
    }

    /** The uncompressed content. */
    public InputStream open() throws IOException {
        return RecordReaderUtils.getInputStream(_path.toFile());
    }

    Content content() {
        return starts(List.of(Long.MAX_VALUE)).get(0);
    }

    /** Identifies the first so many bytes of the content, for each of the ascending lengths, in one pass. */
    List<Content> starts(List<Long> lengths) {
        MessageDigest digest = DigestUtils.getSha256Digest();
        List<Content> starts = new ArrayList<>();
        try (InputStream in = new DigestInputStream(open(), digest)) {
            long read = 0;
            for (long length : lengths) {
                read += ByteStreams.exhaust(ByteStreams.limit(in, length - read));
                starts.add(new Content(read, HexFormat.of().formatHex(((MessageDigest) digest.clone()).digest())));
            }
            return starts;
        } catch (IOException | CloneNotSupportedException e) {
            throw new Failure(_path + " is cut short or cannot be read: " + Failure.reason(e), e);
        }
    }
}
