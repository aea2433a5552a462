package io.pinotconform.plugin.index;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.pinotconform.pathindex.PathIndexFile;
import io.pinotconform.query.scan.StoredColumn;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.local.segment.index.dictionary.DictionaryIndexType;
import org.apache.pinot.segment.local.segment.index.forward.ForwardIndexReaderFactory;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.index.IndexHandler;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.reader.ForwardIndexReader;
import org.apache.pinot.segment.spi.memory.PinotDataBuffer;
import org.apache.pinot.segment.spi.store.SegmentDirectory;
import org.apache.pinot.spi.data.FieldSpec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a segment in a local folder the path indexes that its table asks for, and removes all others. */
final class PathIndexHandler implements IndexHandler {
    /** A raw column's first bytes list where each of its compressed chunks begins, so they change with any row. */
    private static final int FINGERPRINT_BYTES = 1 << 18;

    private static final Logger LOGGER = LoggerFactory.getLogger(PathIndexHandler.class);

    private final SegmentDirectory _segment;
    private final Path _folder;
    private final Predicate<FieldSpec> _isWanted;

    PathIndexHandler(SegmentDirectory segment, Predicate<FieldSpec> isWanted) {
        _segment = segment;
        _folder = Path.of(segment.getIndexDir());
        _isWanted = isWanted;
    }

    static boolean isLocal(SegmentDirectory segment) {
        return segment.getIndexDir() != null
                && "file".equals(segment.getIndexDir().getScheme());
    }

    static PathIndexFile fileOf(SegmentDirectory segment, SegmentDirectory.Reader reader, ColumnMetadata column)
            throws IOException {
        Hasher fingerprint = Hashing.murmur3_128().newHasher().putInt(column.getTotalDocs());
        for (IndexType<?, ?, ?> type : List.of(StandardIndexes.forward(), StandardIndexes.dictionary())) {
            PinotDataBuffer stored = reader.hasIndexFor(column.getColumnName(), type)
                    ? reader.getIndexFor(column.getColumnName(), type)
                    : null;
            if (stored != null) {
                int length = (int) Math.min(stored.size(), FINGERPRINT_BYTES);
                fingerprint
                        .putLong(stored.size())
                        .putBytes(stored.toDirectByteBuffer(0, length))
                        .putBytes(stored.toDirectByteBuffer(stored.size() - length, length));
            }
        }
        return new PathIndexFile(
                Path.of(segment.getIndexDir()),
                column.getColumnName(),
                fingerprint.hash().asLong());
    }

    private List<ColumnMetadata> wanted(SegmentDirectory.Reader reader) {
        return _segment.getSegmentMetadata().getTotalDocs() == 0
                ? List.of()
                : _segment.getSegmentMetadata().getColumnMetadataMap().values().stream()
                        .filter(column -> _isWanted.test(column.getFieldSpec())
                                && reader.hasIndexFor(column.getColumnName(), StandardIndexes.forward()))
                        .collect(Collectors.toList());
    }

    private List<File> unwanted(SegmentDirectory.Reader reader) {
        File[] files = PathIndexFile.folderOf(_folder).toFile().listFiles();
        List<File> unwanted = new ArrayList<>(files == null ? List.of() : List.of(files));
        wanted(reader)
                .forEach(column -> unwanted.remove(
                        PathIndexFile.pathOf(_folder, column.getColumnName()).toFile()));
        return unwanted;
    }

    @Override
    public boolean needUpdateIndices(SegmentDirectory.Reader reader) throws IOException {
        for (ColumnMetadata column : wanted(reader)) {
            if (fileOf(_segment, reader, column).open() == null) {
                return true;
            }
        }
        return !unwanted(reader).isEmpty();
    }

    @Override
    public void updateIndices(SegmentDirectory.Writer writer) throws IOException {
        for (File file : unwanted(writer)) {
            FileUtils.forceDelete(file);
        }
        for (ColumnMetadata column : wanted(writer)) {
            PathIndexFile file = fileOf(_segment, writer, column);
            if (file.open() == null) {
                build(file, writer, column);
            }
        }
    }

    private static void build(PathIndexFile file, SegmentDirectory.Reader reader, ColumnMetadata column)
            throws IOException {
        try (ForwardIndexReader<?> values = ForwardIndexReaderFactory.getInstance()
                        .createIndexReader(
                                reader.getIndexFor(column.getColumnName(), StandardIndexes.forward()), column);
                Dictionary dictionary = column.hasDictionary() ? DictionaryIndexType.read(reader, column) : null;
                StoredColumn rows = new StoredColumn(values, dictionary)) {
            file.write(column.getTotalDocs(), rows::utf8, PathIndexType.COMMITTED.take(column.getColumnName()));
        } catch (RuntimeException | LinkageError e) {
            LOGGER.warn(
                    "Queries will read the rows of {}, because its path index could not be built",
                    column.getColumnName(),
                    e);
        }
    }

    @Override
    public void postUpdateIndicesCleanup(SegmentDirectory.Writer writer) {}
}
