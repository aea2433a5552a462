package io.pinotconform.cli.segment;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.segment.store.SegmentLocalFSDirectory;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.creator.IndexCreationContext;
import org.apache.pinot.segment.spi.index.FieldIndexConfigsUtil;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.segment.spi.memory.PinotDataBuffer;
import org.apache.pinot.segment.spi.store.SegmentDirectory;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.ReadMode;

/** Finds the JSON indexes that were built under another config. Pinot records none, and would go on using them. */
public final class JsonIndexes {
    /** Runs a test of a segment's content, unless it is known to have passed before. */
    public interface Memory {
        Memory NONE = (fact, test) -> test.getAsBoolean();

        boolean holds(String fact, BooleanSupplier test);
    }

    private final TableConfig _table;
    private final Map<String, JsonIndexConfig> _wanted;

    public JsonIndexes(IndexLoadingConfig config) {
        _table = Objects.requireNonNull(config.getTableConfig());
        _wanted = FieldIndexConfigsUtil.enableConfigByColumn(
                StandardIndexes.json(), config.getFieldIndexConfigByColName());
    }

    /** The columns whose stored index may differ from what today's config would build. */
    public List<String> outdatedIn(SegmentDirectory directory, Memory memory) throws Exception {
        Path segment = directory.getSegmentMetadata().getIndexDir().toPath();
        List<String> noted = _wanted.isEmpty() ? null : BuildNotes.jsonIndexes(segment);
        List<String> outdated = new ArrayList<>();
        try (SegmentDirectory.Reader reader = directory.createReader()) {
            for (Map.Entry<String, JsonIndexConfig> index : _wanted.entrySet()) {
                String column = index.getKey();
                String hash = BuildNotes.hashOf(column, index.getValue());
                if (!reader.hasIndexFor(column, StandardIndexes.json())) {
                    continue;
                }
                boolean isCurrent = noted != null
                        ? noted.contains(hash)
                        : memory.holds(hash, () -> isAsBuiltToday(segment, reader, column, index.getValue()));
                if (!isCurrent) {
                    outdated.add(column);
                }
            }
        }
        return outdated;
    }

    /** Builds the index aside, and compares the bytes. */
    private boolean isAsBuiltToday(
            Path segment, SegmentDirectory.Reader reader, String column, JsonIndexConfig config) {
        File folder = null;
        try {
            folder = Files.createTempDirectory("pinot-conform-index-").toFile();
            build(segment, column, config, folder);
            PinotDataBuffer stored = reader.getIndexFor(column, StandardIndexes.json());
            try (PinotDataBuffer built = PinotDataBuffer.mapReadOnlyBigEndianFile(
                    new File(folder, column + V1Constants.Indexes.JSON_INDEX_FILE_EXTENSION))) {
                boolean isSame = built.size() == stored.size();
                for (long at = 0; isSame && at < built.size(); at++) {
                    isSame = built.getByte(at) == stored.getByte(at);
                }
                return isSame;
            }
        } catch (IOException | RuntimeException e) {
            // Building it in earnest says what is wrong.
            return false;
        } finally {
            FileUtils.deleteQuietly(folder);
        }
    }

    private void build(Path segment, String column, JsonIndexConfig config, File folder) throws IOException {
        try (SegmentRows rows = new SegmentRows(segment);
                JsonIndexCreator creator = creator(rows, column, config, folder)) {
            for (int index = 0; index < rows.count(); index++) {
                creator.add(rows.value(index, column), -1);
            }
            creator.seal();
        }
    }

    private JsonIndexCreator creator(SegmentRows rows, String column, JsonIndexConfig config, File folder)
            throws IOException {
        IndexCreationContext context = IndexCreationContext.builder()
                .withIndexDir(folder)
                .withColumnMetadata(rows.metadata().getColumnMetadataFor(column))
                .withTableNameWithType(_table.getTableName())
                .withContinueOnError(_table.getIngestionConfig() != null
                        && _table.getIngestionConfig().isContinueOnError())
                .build();
        try {
            return StandardIndexes.json().createIndexCreator(context, config);
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    /** Takes indexes out of a working copy, so that loading it builds them again. */
    public static void remove(Path copy, List<String> columns) throws Exception {
        try (SegmentDirectory directory = new SegmentLocalFSDirectory(copy.toFile(), ReadMode.mmap);
                SegmentDirectory.Writer writer = directory.createWriter()) {
            columns.forEach(column -> writer.removeIndex(column, StandardIndexes.json()));
            writer.save();
        }
    }
}
