package io.pinotconform.cli.input;

import com.google.common.io.CountingInputStream;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.TableLayout;
import io.pinotconform.engine.ConformPlan;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.jspecify.annotations.Nullable;

/** A file of records, a pipe, or standard input. */
public final class Input {
    private static final int SIGNATURE_BYTES = 4;
    private static final int BUFFER_BYTES = 1 << 16;

    private final @Nullable Path _path;
    private final boolean _regular;
    private final ReadSettings _settings;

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
        CountingInputStream counted = null;
        try {
            counted = new CountingInputStream(stored());
            return read(counted, plan == null ? planWithoutColumns() : plan);
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(counted);
            throw failure(e);
        }
    }

    private Records read(CountingInputStream counted, ConformPlan plan) throws IOException {
        return new Records(this, new JsonSource(uncompressed(counted), plan), counted::getCount);
    }

    Failure failure(Exception thrown) {
        String why = thrown instanceof BadInput
                ? thrown.getMessage()
                : " is cut short or cannot be read as " + format() + ": " + Failure.reason(thrown);
        return new Failure(name() + why, thrown);
    }

    private Format format() {
        return _settings.format() == null ? Format.of(name()) : _settings.format();
    }

    private InputStream stored() throws IOException {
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

    private static ConformPlan planWithoutColumns() {
        ConformConfig defaults = ConformConfig.parse(null);
        Schema schema = new Schema.SchemaBuilder()
                .setSchemaName("input")
                .addSingleValueDimension(defaults.indexableExtrasField(), DataType.JSON)
                .build();
        TableConfigBuilder table =
                new TableConfigBuilder(TableType.OFFLINE).setTableName("input").setNullHandlingEnabled(true);
        return ConformPlan.of(TableLayout.of(table.build(), schema, defaults));
    }
}
