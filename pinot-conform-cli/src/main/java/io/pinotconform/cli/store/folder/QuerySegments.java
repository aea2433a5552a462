package io.pinotconform.cli.store.folder;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.segment.JsonIndexes;
import io.pinotconform.cli.sql.OutdatedColumns;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.segment.store.SegmentLocalFSDirectory;
import org.apache.pinot.segment.spi.ColumnMetadata;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.metadata.SegmentMetadataImpl;
import org.apache.pinot.segment.spi.index.multicolumntext.MultiColumnTextMetadata;
import org.apache.pinot.segment.spi.store.SegmentDirectory;
import org.apache.pinot.spi.config.table.MultiColumnTextIndexConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.ReadMode;

/**
 * Opens segments for queries, so that those of an earlier definition answer as on a server after a reload. It changes
 * no segment.
 */
final class QuerySegments {
    /** Without one of the others, a query is only slower. */
    private static final List<IndexType<?, ?, ?>> NEEDED_INDEXES =
            List.of(StandardIndexes.json(), StandardIndexes.text(), StandardIndexes.vector());

    private final TableDefinition _definition;
    private final Schema _schema;
    private final Map<String, Long> _rowsWithout = new HashMap<>();
    private final Set<String> _retyped = new HashSet<>();

    QuerySegments(TableDefinition definition) {
        _definition = definition;
        _schema = definition.schema();
    }

    /** Of the segments that were opened so far. */
    OutdatedColumns outdatedColumns() {
        return new OutdatedColumns(Map.copyOf(_rowsWithout), Set.copyOf(_retyped));
    }

    IndexSegment open(Path segment, JsonIndexes.Memory memory) throws Exception {
        SegmentMetadataImpl metadata = new SegmentMetadataImpl(segment.toFile());
        List<FieldSpec> missing = compare(metadata);
        IndexLoadingConfig config = new IndexLoadingConfig(_definition.tableConfig(), _definition.schema());
        SegmentDirectory directory = new SegmentLocalFSDirectory(segment.toFile(), metadata, ReadMode.mmap);
        boolean isInUse = false;
        try {
            if (metadata.getTotalDocs() > 0) {
                List<String> outdated = new JsonIndexes(config).outdatedIn(directory, memory);
                if (!outdated.isEmpty() || lacksIndex(directory, config)) {
                    return reloadCopy(segment, outdated, config);
                }
            }
            for (FieldSpec column : missing) {
                // Pinot has no virtual column of this type.
                if (column.getDataType() != FieldSpec.DataType.MAP) {
                    FieldSpec virtual = SerializationUtils.clone(column);
                    virtual.setVirtualColumnProvider(NullColumn.class.getName());
                    metadata.getSchema().addField(virtual);
                }
            }
            IndexSegment opened = ImmutableSegmentLoader.load(directory, config);
            isInUse = true;
            return opened;
        } finally {
            if (!isInUse) {
                directory.close();
            }
        }
    }

    /** Returns the columns that the segment lacks. */
    private List<FieldSpec> compare(SegmentMetadataImpl metadata) {
        List<FieldSpec> missing = new ArrayList<>();
        for (String name : _schema.getPhysicalColumnNames()) {
            FieldSpec column = _schema.getFieldSpecFor(name);
            ColumnMetadata stored = metadata.getColumnMetadataFor(name);
            if (stored == null) {
                missing.add(column);
                _rowsWithout.merge(name, (long) metadata.getTotalDocs(), Long::sum);
            } else if (stored.getDataType() != column.getDataType()
                    || stored.isSingleValue() != column.isSingleValueField()) {
                _retyped.add(name);
            }
        }
        return missing;
    }

    private static boolean lacksIndex(SegmentDirectory directory, IndexLoadingConfig config) throws Exception {
        try (SegmentDirectory.Reader reader = directory.createReader()) {
            for (Map.Entry<String, FieldIndexConfigs> column :
                    config.getFieldIndexConfigByColName().entrySet()) {
                for (IndexType<?, ?, ?> type : NEEDED_INDEXES) {
                    if (column.getValue().getConfig(type).isEnabled() && !reader.hasIndexFor(column.getKey(), type)) {
                        return true;
                    }
                }
            }
        }
        MultiColumnTextIndexConfig wanted = config.getMultiColTextIndexConfig();
        MultiColumnTextMetadata stored = directory.getSegmentMetadata().getMultiColumnTextMetadata();
        return wanted != null && (stored == null || !stored.getColumns().containsAll(wanted.getColumns()));
    }

    /** The copy is deleted as soon as its files are mapped. */
    private static IndexSegment reloadCopy(Path segment, List<String> outdatedJson, IndexLoadingConfig config)
            throws Exception {
        Path scratch = Files.createTempDirectory("pinot-conform-segment-");
        try {
            File copy = scratch.resolve(segment.getFileName()).toFile();
            FileUtils.copyDirectory(segment.toFile(), copy);
            JsonIndexes.remove(copy.toPath(), outdatedJson);
            return ImmutableSegmentLoader.load(copy, config, true);
        } finally {
            FileUtils.deleteQuietly(scratch.toFile());
        }
    }
}
