package io.pinotconform.cli.evolve;

import com.google.common.hash.Hashing;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.segment.BuildNotes;
import io.pinotconform.cli.segment.JsonIndexes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.pinot.segment.local.indexsegment.immutable.ImmutableSegmentLoader;
import org.apache.pinot.segment.local.segment.index.loader.IndexLoadingConfig;
import org.apache.pinot.segment.local.segment.store.SegmentLocalFSDirectory;
import org.apache.pinot.segment.spi.SegmentMetadata;
import org.apache.pinot.segment.spi.V1Constants;
import org.apache.pinot.segment.spi.creator.SegmentGeneratorConfig;
import org.apache.pinot.segment.spi.partition.PartitionFunction;
import org.apache.pinot.segment.spi.store.SegmentDirectory;
import org.apache.pinot.spi.config.table.ColumnPartitionConfig;
import org.apache.pinot.spi.config.table.SegmentPartitionConfig;
import org.apache.pinot.spi.config.table.SegmentZKPropsConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.utils.ReadMode;

/** What a segment has besides its rows: indexes, and metadata. */
final class SegmentTraits {
    /** In a rewritten segment's metadata, the hash of the definition. Pinot's tasks do not carry it over. */
    private static final String REWRITTEN_UNDER = "pinotConform.rewrittenUnder";

    private SegmentTraits() {}

    /** Whether the segment came out of a rewrite under this very definition, so that its rows need no reading. */
    static boolean wasRewrittenUnder(TableDefinition definition, Path segment) throws IOException {
        return hash(definition).equals(BuildNotes.read(segment, REWRITTEN_UNDER));
    }

    static void markRewrittenUnder(TableDefinition definition, SegmentGeneratorConfig config) {
        config.setCustomProperties(Map.of(REWRITTEN_UNDER, hash(definition)));
    }

    private static String hash(TableDefinition definition) {
        return Hashing.sha256()
                .hashUnencodedChars(
                        BuildNotes.RULES_VERSION + "\n" + definition.schemaJson() + "\n" + definition.tableJson())
                .toString();
    }

    /**
     * Whether a server would have to add, change or remove a column or an index when it loads the segment, or would
     * keep a JSON index of another config.
     */
    static boolean areOutdated(TableDefinition definition, Path segment) {
        TableConfig table = definition.tableConfig();
        // The builder leaves out a minimum or maximum that is too long, and would do so again.
        table.getIndexingConfig().setColumnMinMaxValueGeneratorMode("NONE");
        try (SegmentDirectory directory = new SegmentLocalFSDirectory(segment.toFile(), ReadMode.mmap)) {
            IndexLoadingConfig config = new IndexLoadingConfig(table, definition.schema());
            return ImmutableSegmentLoader.needPreprocess(directory, config)
                    || !new JsonIndexes(config)
                            .outdatedIn(directory, JsonIndexes.Memory.NONE)
                            .isEmpty();
        } catch (Exception e) {
            throw new Failure("Cannot read the indexes of the segment " + segment + ": " + Failure.reason(e), e);
        }
    }

    /** Gives a new segment the custom metadata, the stream offsets and the partitioning of an old one. */
    static void carryOver(SegmentMetadata old, SegmentGeneratorConfig config) {
        old.getCustomMap()
                .forEach((key, value) -> config.setCustomProperties(
                        Map.of(V1Constants.MetadataKeys.Segment.CUSTOM_SUBSET + "." + key, value)));
        if (old.getStartOffset() != null && old.getEndOffset() != null) {
            SegmentZKPropsConfig offsets = new SegmentZKPropsConfig();
            offsets.setStartOffset(old.getStartOffset());
            offsets.setEndOffset(old.getEndOffset());
            config.setSegmentZKPropsConfig(offsets);
        }
        // A consuming segment takes the number of partitions from the stream, whatever the table config says.
        Map<String, ColumnPartitionConfig> partitions = new HashMap<>();
        if (config.getSegmentPartitionConfig() != null) {
            partitions.putAll(config.getSegmentPartitionConfig().getColumnPartitionMap());
        }
        old.getColumnMetadataMap().forEach((column, about) -> {
            PartitionFunction function = about.getPartitionFunction();
            if (function != null) {
                partitions.put(
                        column,
                        new ColumnPartitionConfig(
                                function.getName(), function.getNumPartitions(), function.getFunctionConfig()));
            }
        });
        if (!partitions.isEmpty()) {
            config.setSegmentPartitionConfig(new SegmentPartitionConfig(partitions));
        }
    }
}
