package io.pinotconform.benchmarks;

import io.pinotconform.pathindex.GrowingIndex;
import io.pinotconform.testing.TestTable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.local.io.writer.impl.DirectMemoryManager;
import org.apache.pinot.segment.local.segment.index.readers.json.ImmutableJsonIndexReader;
import org.apache.pinot.segment.spi.creator.IndexCreationContext;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.segment.spi.index.mutable.MutableJsonIndex;
import org.apache.pinot.segment.spi.index.mutable.provider.MutableIndexContext;
import org.apache.pinot.segment.spi.index.reader.JsonIndexReader;
import org.apache.pinot.segment.spi.memory.PinotDataBuffer;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.utils.JsonUtils;

/** The JSON index of a set's indexable extras, as we or as Pinot build it, apart from the rest of a segment. */
final class IndexUnderTest {
    private static final String COLUMN = "indexableExtras";

    private final List<String> _rows = new ArrayList<>();
    private final JsonIndexConfig _config;
    private final FieldSpec _column;

    IndexUnderTest(LogSet set, boolean ours) throws Exception {
        new MessageFeed(Side.DECODER, set).forEachRow(row -> _rows.add((String) row.getValue(COLUMN)));
        TestTable table = set.table().withOptions(Map.of("fastJsonIndex", Boolean.toString(ours)));
        JsonStorage.compress(table, COLUMN, JsonStorage.Index.JSON);
        _config = Objects.requireNonNull(StandardIndexes.json()
                .getConfig(table.tableConfig(), table.schema())
                .get(COLUMN));
        _column = table.schema().getFieldSpecFor(COLUMN);
    }

    MutableJsonIndex consume() throws IOException {
        MutableIndexContext context = MutableIndexContext.builder()
                .withFieldSpec(_column)
                .withSegmentName("events__0__0__20260101T0000Z")
                .withMemoryManager(new DirectMemoryManager("events"))
                .build();
        MutableJsonIndex index =
                (MutableJsonIndex) Objects.requireNonNull(StandardIndexes.json().createMutableIndex(context, _config));
        for (String row : _rows) {
            index.add(row);
        }
        return index;
    }

    /** The path index of the same rows. */
    GrowingIndex consumePaths() {
        GrowingIndex index = new GrowingIndex();
        for (int row = 0; row < _rows.size(); row++) {
            index.addRow(row, _rows.get(row));
        }
        return index;
    }

    /** The index file's content, in memory that is never freed. */
    PinotDataBuffer seal() throws Exception {
        File folder = Files.createTempDirectory("json-index").toFile();
        IndexCreationContext context = IndexCreationContext.builder()
                .withIndexDir(folder)
                .withFieldSpec(_column)
                .withTableNameWithType("events_OFFLINE")
                .build();
        try (JsonIndexCreator creator = StandardIndexes.json().createIndexCreator(context, _config)) {
            for (String row : _rows) {
                creator.add(row);
            }
            creator.seal();
            return PinotDataBuffer.loadBigEndianFile(new File(folder, COLUMN + ".json.idx"));
        } finally {
            FileUtils.deleteDirectory(folder);
        }
    }

    JsonIndexReader sealedReader() throws Exception {
        return new ImmutableJsonIndexReader(seal(), _rows.size());
    }

    /**
     * Filters of each kind on the two best-filled paths: on a value that is rare and on one that is common,
     * alone and together.
     */
    List<String> filters() throws IOException {
        Map<String, Map<String, Integer>> counts = new TreeMap<>();
        for (String row : _rows) {
            JsonUtils.flatten(row, _config)
                    .forEach(record ->
                            record.forEach((key, value) -> counts.computeIfAbsent(key, unused -> new TreeMap<>())
                                    .merge(value, 1, Integer::sum)));
        }
        counts.keySet().removeIf(key -> key.endsWith(JsonUtils.ARRAY_INDEX_KEY));
        List<String> filters = new ArrayList<>();
        counts.entrySet().stream()
                .sorted(Comparator.comparingInt(path -> -path.getValue().values().stream()
                        .mapToInt(count -> count)
                        .sum()))
                .limit(2)
                .forEach(values -> {
                    String path = "\"$" + values.getKey().replace("\"", "\"\"") + "\"";
                    String rare = literal(Collections.min(values.getValue().entrySet(), Map.Entry.comparingByValue()));
                    String common =
                            literal(Collections.max(values.getValue().entrySet(), Map.Entry.comparingByValue()));
                    filters.addAll(List.of(
                            path + " = " + rare,
                            path + " = " + common,
                            path + " != " + common,
                            path + " IN (" + rare + ", " + common + ")",
                            path + " >= " + common,
                            path + " IS NULL",
                            "REGEXP_LIKE(" + path + ", '.*[1a].*')",
                            path + " IS NOT NULL AND " + path + " = " + rare));
                });
        return filters;
    }

    private static String literal(Map.Entry<String, Integer> value) {
        return "'" + value.getKey().replace("'", "''") + "'";
    }
}
