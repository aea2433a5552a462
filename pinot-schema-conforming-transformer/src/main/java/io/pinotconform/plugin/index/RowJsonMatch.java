package io.pinotconform.plugin.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.internal.Jackson;
import io.pinotconform.engine.internal.reshape.StoredShape;
import io.pinotconform.pathindex.PathIndex;
import io.pinotconform.query.scan.StoredColumn;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.pinot.segment.local.realtime.impl.json.MutableJsonIndexImpl;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.column.ColumnIndexContainer;
import org.apache.pinot.segment.spi.index.reader.JsonIndexReader;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.exception.BadQueryRequestException;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * {@code JSON_MATCH} on a column that has only a path index. Pinot's own JSON index answers, for some rows at a time.
 */
final class RowJsonMatch implements JsonIndexReader {
    private static final int BATCH_CHARS = 1 << 20;

    private final ColumnIndexContainer _column;
    private final PathIndex _index;

    RowJsonMatch(ColumnIndexContainer column, PathIndex index) {
        _column = column;
        _index = index;
    }

    @Override
    public MutableRoaringBitmap getMatchingDocIds(String filter) {
        return matching(index -> index.getMatchingDocIds(filter));
    }

    @Override
    public MutableRoaringBitmap getMatchingDocIds(Object filter) {
        return matching(index -> index.getMatchingDocIds(filter));
    }

    private MutableRoaringBitmap matching(Function<JsonIndexReader, MutableRoaringBitmap> filter) {
        MutableRoaringBitmap matching = new MutableRoaringBitmap();
        int rows = _index.rows();
        JsonIndexConfig config = new JsonIndexConfig();
        config.setDisableCrossArrayUnnest(true);
        try (StoredColumn texts = new StoredColumn(
                Objects.requireNonNull(_column.getIndex(StandardIndexes.forward())),
                _column.getIndex(StandardIndexes.dictionary()))) {
            for (int row = 0; row < rows; ) {
                StoredColumn.stopIfCancelled();
                int first = row;
                MutableJsonIndexImpl index = new MutableJsonIndexImpl(config, "", "");
                for (int chars = 0; row < rows && chars < BATCH_CHARS; row++) {
                    String text = StoredShape.removeFrom(texts.get(row).toString());
                    chars += text.length();
                    index.add(indexable(text));
                }
                filter.apply(index).forEach((org.roaringbitmap.IntConsumer) match -> matching.add(first + match));
            }
        } catch (IOException e) {
            throw new BadQueryRequestException("JSON_MATCH cannot read the JSON of a row. Name the path in its place.");
        }
        return matching;
    }

    /** Half a surrogate pair would make it throw. */
    private static String indexable(String text) throws IOException {
        return text.contains("\\u")
                ? new String(Jackson.TREES.readTree(text).toString().getBytes(UTF_8), UTF_8)
                : text;
    }

    private static RuntimeException needsJsonIndex() {
        return new BadQueryRequestException(
                "JSON_EXTRACT_INDEX needs a JSON index, and this column has a path index. Name the path in its place.");
    }

    @Override
    public String[] getValuesSV(int[] rows, int length, Map<String, RoaringBitmap> matches, boolean isFlattened) {
        throw needsJsonIndex();
    }

    @Override
    public String[][] getValuesMV(int[] rows, int length, Map<String, RoaringBitmap> matches) {
        throw needsJsonIndex();
    }

    @Override
    public Map<String, RoaringBitmap> getMatchingFlattenedDocsMap(String key, @Nullable String filter) {
        throw needsJsonIndex();
    }

    @Override
    public void convertFlattenedDocIdsToDocIds(Map<String, RoaringBitmap> matches) {
        throw needsJsonIndex();
    }

    @Override
    public void close() {}
}
