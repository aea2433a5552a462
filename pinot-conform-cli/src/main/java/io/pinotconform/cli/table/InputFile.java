package io.pinotconform.cli.table;

import io.pinotconform.cli.output.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pinot.spi.data.readers.RecordReaderUtils;

/** A file of records, plain or gzip. */
public final class InputFile {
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

    /** The uncompressed content. */
    public InputStream open() throws IOException {
        return RecordReaderUtils.getInputStream(_path.toFile());
    }
}
