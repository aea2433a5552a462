package io.pinotconform.cli.input;

import com.google.common.base.Throwables;
import com.google.common.io.CountingInputStream;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.config.ConformConfig;
import io.pinotconform.engine.ConformPlan;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.compress.compressors.CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** A file of records, a pipe, or standard input. */
public final class Input {
    private static final int SIGNATURE_BYTES = 4;
    private static final int BUFFER_BYTES = 1 << 16;

    private final @Nullable Path _path;
    private final boolean _regular;
    private final ReadSettings _settings;
    private @Nullable KeptPipe _pipe;

    Input(@Nullable Path path, ReadSettings settings) {
        _path = path;
        _regular = path != null && Files.isRegularFile(path);
        _settings = settings;
    }

    /** A file whose name tells its format. */
    public static Input of(Path file) {
        return new Input(file, ReadSettings.DEFAULTS);
    }

    public String name() {
        return _path == null ? "standard input" : _path.toString();
    }

    /** Null for standard input and pipes, which can be read only once. */
    public @Nullable Path file() {
        return _regular ? _path : null;
    }

    /** The bytes on disk, or -1 if they are unknown. */
    public long size() {
        Path file = file();
        return file == null ? -1 : file.toFile().length();
    }

    /** The uncompressed bytes. */
    public InputStream content() throws IOException {
        return uncompressed(stored());
    }

    /**
     * The plan gives the limits, the paths to drop from a problem's text, the spelling of headers and the types of
     * cells. Without one the limits are the defaults, and the cells of CSV are text.
     */
    public Records open(@Nullable ConformPlan plan) {
        return open(
                plan, plan == null ? ConformConfig.parse(null) : plan.layout().config());
    }

    /** For a config that has no table yet. The cells of CSV are text. */
    public Records openWithoutTable(ConformConfig config) {
        return open(null, config);
    }

    /** At most this many of the first bytes of a JSON input, as UTF-8. None for another format. */
    public byte[] firstJson(int bytes) {
        if (format() != Format.JSON && format() != Format.JSONL) {
            return new byte[0];
        }
        try (InputStream in = content()) {
            return TextBytes.asUtf8(in, _settings.encoding()).readNBytes(bytes);
        } catch (IOException e) {
            // Reading the records meets the same fault, and says on which line.
            return new byte[0];
        }
    }

    private Records open(@Nullable ConformPlan plan, ConformConfig config) {
        CountingInputStream counted = null;
        try {
            counted = new CountingInputStream(stored());
            return read(counted, plan, config);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(counted);
            throw failure(e);
        }
    }

    private Records read(CountingInputStream counted, @Nullable ConformPlan plan, ConformConfig config)
            throws IOException {
        InputStream in = uncompressed(counted);
        Format format = format();
        ReadLimit limit = ReadLimit.of(config);
        RecordSource source = switch (format) {
            case JSON, JSONL -> new JsonSource(TextBytes.asUtf8(in, _settings.encoding()), config);
            case CSV, TSV ->
                new TableSource(
                        new DelimitedRows(
                                TextBytes.asText(in, _settings.encoding()),
                                format,
                                _settings,
                                config.limits().maxRecordBytes()),
                        _settings,
                        limit,
                        new TableColumns(plan));
            case PARQUET -> seeking(in, file -> new ParquetSource(file, limit));
            case AVRO -> seeking(in, file -> new AvroSource(file, limit));
            case XLSX ->
                seeking(
                        in,
                        file -> new TableSource(
                                SheetRows.open(file, _settings, limit), _settings, limit, new TableColumns(plan)));
        };
        if (config.recordsPath() != null && !(source instanceof JsonSource)) {
            source = new SplitSource(source, config);
        }
        return new Records(this, source, format.seeks() ? () -> Math.max(size(), 0) : counted::getCount);
    }

    /** For readers that move about in a file. What is compressed or piped is first copied to a temporary one. */
    private RecordSource seeking(InputStream content, IOFunction<Path, RecordSource> reader) throws IOException {
        try (content) {
            Path file = file();
            if (file != null && !(content instanceof CompressorInputStream)) {
                return reader.apply(file);
            }
            Path copy = InputCopies.create();
            try {
                try (OutputStream out = Files.newOutputStream(copy)) {
                    content.transferTo(out);
                }
                return reader.apply(copy);
            } finally {
                // The reader holds the copy open. If the system cannot delete an open file, it is deleted at exit.
                copy.toFile().delete();
            }
        }
    }

    /**
     * Lets a pipe be read more than once, by a copy of what has been read, which lasts as long as the process. A file
     * needs none.
     */
    public void keepForRereading() throws IOException {
        if (!_regular && _pipe == null) {
            _pipe = new KeptPipe(stored());
        }
    }

    /** Whether it is a text table, whose cells have no types of their own. */
    public boolean hasTextCells() {
        return format() == Format.CSV || format() == Format.TSV;
    }

    Failure failure(Exception thrown) {
        if (Throwables.getRootCause(thrown) instanceof CharacterCodingException) {
            return new Failure(
                    name() + " is not " + Objects.requireNonNullElse(_settings.encoding(), StandardCharsets.UTF_8)
                            + " text. Name its encoding, as in --encoding windows-1252, or its format with --format.",
                    thrown);
        }
        String why = thrown instanceof BadInput
                ? thrown.getMessage()
                : " is cut short or cannot be read as " + format() + ": " + Failure.reason(thrown);
        return new Failure(name() + why, thrown);
    }

    /** A library unpacks a block whole, whatever its size, so only the heap limits it. */
    Failure outOfMemory(long line, OutOfMemoryError thrown) {
        String held = switch (format()) {
            case PARQUET -> "A Parquet row group";
            case AVRO -> "An Avro block";
            case XLSX -> "A workbook's shared strings";
            default -> throw thrown;
        };
        return new Failure(
                name() + ": out of memory after record " + line + ". " + held + " must fit in the heap of "
                        + (Runtime.getRuntime().maxMemory() >> 20) + " MB. Give Java more, as in JAVA_OPTS=-Xmx8g.",
                thrown);
    }

    private Format format() {
        return _settings.format() == null ? Format.of(name()) : _settings.format();
    }

    private InputStream stored() throws IOException {
        if (_pipe != null) {
            return _pipe.fromStart();
        }
        return _path == null ? CloseShieldInputStream.wrap(System.in) : new FileInputStream(_path.toFile());
    }

    private static InputStream uncompressed(InputStream stored) throws IOException {
        InputStream in = new BufferedInputStream(stored, BUFFER_BYTES);
        in.mark(SIGNATURE_BYTES);
        byte[] start = in.readNBytes(SIGNATURE_BYTES);
        in.reset();
        if (GzipCompressorInputStream.matches(start, start.length)) {
            return GzipCompressorInputStream.builder()
                    .setInputStream(in)
                    .setDecompressConcatenated(true)
                    .get();
        }
        return ZstdUtils.matches(start, start.length) ? new ZstdCompressorInputStream(in) : in;
    }
}
