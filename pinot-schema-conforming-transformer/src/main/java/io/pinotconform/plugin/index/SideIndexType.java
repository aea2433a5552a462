package io.pinotconform.plugin.index;

import java.util.List;
import java.util.Map;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.creator.IndexCreationContext;
import org.apache.pinot.segment.spi.index.AbstractIndexType;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.IndexCreator;
import org.apache.pinot.segment.spi.index.IndexHandler;
import org.apache.pinot.segment.spi.index.IndexReader;
import org.apache.pinot.segment.spi.index.IndexReaderFactory;
import org.apache.pinot.segment.spi.store.SegmentDirectory;
import org.apache.pinot.spi.config.table.IndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A type of index that has no entry in a segment's index map, which would keep a server without our jar from loading
 * it.
 */
abstract class SideIndexType<R extends IndexReader> extends AbstractIndexType<IndexConfig, R, IndexCreator> {
    SideIndexType(String name) {
        super(name);
    }

    @Override
    public Class<IndexConfig> getIndexConfigClass() {
        return IndexConfig.class;
    }

    @Override
    public IndexConfig getDefaultConfig() {
        return IndexConfig.DISABLED;
    }

    @Override
    public BuildLifecycle getIndexBuildLifecycle() {
        return BuildLifecycle.CUSTOM;
    }

    @Override
    public IndexCreator createIndexCreator(IndexCreationContext context, IndexConfig config) {
        throw new UnsupportedOperationException("Its handler builds " + getId());
    }

    @Override
    protected IndexReaderFactory<R> createReaderFactory() {
        return (segment, indexes, column) -> null;
    }

    /** No file has it, but Pinot asks each type for one. */
    @Override
    public List<String> getFileExtensions(@Nullable ColumnMetadata column) {
        return List.of(".conform." + getId());
    }

    @Override
    public IndexHandler createIndexHandler(
            SegmentDirectory segment, Map<String, FieldIndexConfigs> indexes, Schema schema, TableConfig table) {
        return IndexHandler.NoOp.INSTANCE;
    }
}
