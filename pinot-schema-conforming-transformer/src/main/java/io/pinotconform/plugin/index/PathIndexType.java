package io.pinotconform.plugin.index;

import com.google.common.base.Preconditions;
import io.pinotconform.compat.CommitHandover;
import io.pinotconform.compat.NotedForwardIndex;
import io.pinotconform.pathindex.GrowingIndex;
import io.pinotconform.pathindex.PathIndex;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.IndexHandler;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.column.ColumnIndexContainer;
import org.apache.pinot.segment.spi.index.mutable.MutableIndex;
import org.apache.pinot.segment.spi.index.mutable.provider.MutableIndexContext;
import org.apache.pinot.segment.spi.index.reader.JsonIndexReader;
import org.apache.pinot.segment.spi.store.SegmentDirectory;
import org.apache.pinot.spi.config.table.IndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * {@code "indexes": {"paths": {}}}. It is built from a segment's stored rows, both when that is made and at a reload.
 */
final class PathIndexType extends SideIndexType<PathIndex> {
    static final CommitHandover<GrowingIndex> COMMITTED = new CommitHandover<>();

    private final NotedForwardIndex<PathIndex> _forward = new NotedForwardIndex<>(this::open);

    private PathIndexType() {
        super(PathIndex.NAME);
    }

    /** Under Pinot's types, so that the caller can be verified without loading these. */
    static List<IndexType<?, ?, ?>> withCompanions() {
        PathIndexType paths = new PathIndexType();
        return List.of(paths, paths._forward, new SideIndexType<JsonIndexReader>(NotedForwardIndex.OTHER_JSON_INDEX) {
            @Override
            public @Nullable JsonIndexReader getIndexReader(ColumnIndexContainer column) {
                PathIndex index = paths.getIndexReader(column);
                return index == null ? null : new RowJsonMatch(column, index);
            }
        });
    }

    @Override
    public BuildLifecycle getIndexBuildLifecycle() {
        return BuildLifecycle.POST_SEGMENT_CREATION;
    }

    @Override
    public void validate(FieldIndexConfigs indexes, FieldSpec column, TableConfig table) {
        Preconditions.checkState(
                !indexes.getConfig(this).isEnabled() || holdsJson(column),
                "The paths index needs a single-value JSON or STRING column, and %s is none",
                column.getName());
    }

    private static boolean holdsJson(FieldSpec column) {
        return column.isSingleValueField() && column.getDataType().getStoredType() == DataType.STRING;
    }

    private boolean isWanted(@Nullable FieldIndexConfigs indexes, FieldSpec column) {
        return indexes != null && indexes.getConfig(this).isEnabled() && holdsJson(column);
    }

    /** A column whose file is of no use still gets an index, of none of its rows, so that {@code JSON_MATCH} works. */
    private @Nullable PathIndex open(SegmentDirectory.Reader reader, FieldIndexConfigs indexes, ColumnMetadata column)
            throws IOException {
        if (!isWanted(indexes, column.getFieldSpec())) {
            return null;
        }
        SegmentDirectory segment = reader.toSegmentDirectory();
        PathIndex stored = PathIndexHandler.isLocal(segment)
                ? PathIndexHandler.fileOf(segment, reader, column).open()
                : null;
        return PathIndex.covering(stored, column.getTotalDocs());
    }

    @Override
    public @Nullable PathIndex getIndexReader(ColumnIndexContainer column) {
        PathIndex consuming = column.getIndex(this);
        return consuming != null ? consuming : _forward.noteOf(column);
    }

    @Override
    public IndexHandler createIndexHandler(
            SegmentDirectory segment, Map<String, FieldIndexConfigs> indexes, Schema schema, TableConfig table) {
        return PathIndexHandler.isLocal(segment)
                ? new PathIndexHandler(segment, column -> isWanted(indexes.get(column.getName()), column))
                : IndexHandler.NoOp.INSTANCE;
    }

    @Override
    public @Nullable MutableIndex createMutableIndex(MutableIndexContext context, IndexConfig config) {
        return config.isEnabled() && holdsJson(context.getFieldSpec())
                ? new Consuming(context.getFieldSpec().getName())
                : null;
    }

    private static final class Consuming extends GrowingIndex implements MutableIndex {
        private final String _column;

        Consuming(String column) {
            _column = column;
        }

        @Override
        public void add(Object json, int dictId, int row) {
            addRow(row, json.toString());
        }

        @Override
        public void add(Object[] values, int @Nullable [] dictIds, int row) {
            throw new UnsupportedOperationException("The paths index takes single values");
        }

        @Override
        public void commit() {
            COMMITTED.leave(_column, this);
        }
    }
}
