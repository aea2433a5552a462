package io.pinotconform.query.scan;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.pinotconform.pathindex.GrowingIndex;
import io.pinotconform.pathindex.PathIndex;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.pinot.segment.spi.datasource.DataSource;

/** The path indexes of the JSON columns that a query reads together. */
final class TextIndexes {
    /** By a reader that lives as long as its segment. */
    private static final LoadingCache<Object, GrowingIndex> STAND_INS =
            CacheBuilder.newBuilder().weakKeys().softValues().build(CacheLoader.from(GrowingIndex::new));

    private TextIndexes() {}

    /**
     * None if no column has one. Otherwise each that lacks one gets one on the heap, or every row would still be read.
     */
    static List<PathIndex> of(List<DataSource> texts) {
        if (texts.stream().allMatch(text -> PathIndex.of(text) == null)) {
            return List.of();
        }
        return texts.stream()
                .map(text -> Objects.requireNonNullElseGet(PathIndex.of(text), () -> standIn(text)))
                .collect(Collectors.toList());
    }

    private static PathIndex standIn(DataSource text) {
        GrowingIndex index = STAND_INS.getUnchecked(Objects.requireNonNull(text.getForwardIndex()));
        int rows = text.getDataSourceMetadata().getNumDocs();
        try (StoredColumn column = new StoredColumn(text)) {
            for (int row = index.rows(); row < rows; row++) {
                StoredColumn.stopIfCancelled();
                index.addRow(row, column.get(row).toString());
            }
        }
        return index;
    }
}
