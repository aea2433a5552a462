package io.pinotconform.index;

import static org.testng.Assert.assertEquals;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.pinot.segment.local.realtime.impl.json.MutableJsonIndexImpl;
import org.apache.pinot.segment.local.segment.creator.impl.inv.json.OnHeapJsonIndexCreator;
import org.apache.pinot.segment.local.segment.index.readers.BitmapInvertedIndexReader;
import org.apache.pinot.segment.local.segment.index.readers.StringDictionary;
import org.apache.pinot.segment.local.segment.index.readers.json.ImmutableJsonIndexReader;
import org.apache.pinot.segment.spi.creator.IndexCreationContext;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.segment.spi.index.mutable.MutableJsonIndex;
import org.apache.pinot.segment.spi.index.reader.JsonIndexReader;
import org.apache.pinot.segment.spi.memory.PinotDataBuffer;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.roaringbitmap.RoaringBitmap;

/** Our index and Pinot's over the same rows, consuming and sealed, with Pinot's as the oracle. */
final class IndexPair implements Closeable {
    static final int NO_SPILL = Integer.MAX_VALUE;

    private final Path _folder = Files.createTempDirectory("json-index");
    private final List<PinotDataBuffer> _buffers = new ArrayList<>();
    private final JsonIndexConfig _config;
    private final List<String> _rows;
    private final ConsumingIndex _ours;
    private final MutableJsonIndex _pinots;
    private JsonIndexReader _oursSealed;
    private JsonIndexReader _pinotsSealed;

    IndexPair(JsonIndexConfig config, List<String> rows) throws IOException {
        _config = config;
        _rows = rows;
        _ours = new ConsumingIndex(new OwnIndexConfig(config, NO_SPILL), "t__0__0__20260101T0000Z", "c");
        _pinots = new MutableJsonIndexImpl(config, "t__0__0__20260101T0000Z", "c");
        for (String row : rows) {
            assertEquals(outcome(() -> add(_ours, row)), outcome(() -> add(_pinots, row)), row);
        }
    }

    private static boolean add(MutableJsonIndex index, String row) throws IOException {
        index.add(row);
        return index.canAddMore();
    }

    /** Seals these rows on both sides, and asserts that the files hold the same. Returns how much larger ours is. */
    long seal(List<String> rows, int maxBuildBytes, boolean atCommit) throws IOException {
        File ourFolder = Files.createTempDirectory(_folder, "ours").toFile();
        File pinotsFolder = Files.createTempDirectory(_folder, "pinots").toFile();
        IndexCreationContext context = IndexCreationContext.builder()
                .withIndexDir(ourFolder)
                .withFieldSpec(new DimensionFieldSpec("c", DataType.JSON, true))
                .withTableNameWithType("t_OFFLINE")
                .withContinueOnError(true)
                .build();
        OwnIndexConfig own = new OwnIndexConfig(_config, maxBuildBytes);
        PinotDataBuffer ours = build(new SealedIndexCreator(context, own, atCommit ? _ours : null), rows, ourFolder);
        PinotDataBuffer pinots =
                build(new OnHeapJsonIndexCreator(pinotsFolder, "c", "t_OFFLINE", true, _config), rows, pinotsFolder);
        assertEquals(ourFolder.list(), new String[] {"c.json.idx"});
        assertEquals(contents(ours), contents(pinots));
        _oursSealed = new ImmutableJsonIndexReader(ours, rows.size());
        _pinotsSealed = new ImmutableJsonIndexReader(pinots, rows.size());
        return ours.size() - pinots.size();
    }

    private PinotDataBuffer build(JsonIndexCreator creator, List<String> rows, File folder) throws IOException {
        try (creator) {
            for (String row : rows) {
                creator.add(row);
            }
            creator.seal();
        }
        _buffers.add(PinotDataBuffer.mapReadOnlyBigEndianFile(new File(folder, "c.json.idx")));
        return _buffers.get(_buffers.size() - 1);
    }

    /** Each term with its records, and then the row of each record, as Pinot's readers see them. */
    private static List<List<Object>> contents(PinotDataBuffer file) {
        long inverted = 32 + file.getLong(8);
        long rows = inverted + file.getLong(16);
        StringDictionary terms = new StringDictionary(file.view(32, inverted), 0, file.getInt(4));
        BitmapInvertedIndexReader bitmaps = new BitmapInvertedIndexReader(file.view(inverted, rows), terms.length());
        List<List<Object>> contents = new ArrayList<>();
        for (int i = 0; i < terms.length(); i++) {
            contents.add(List.of(terms.getStringValue(i), bitmaps.getDocIds(i).toRoaringBitmap()));
        }
        PinotDataBuffer mapping = file.view(rows, rows + file.getLong(24), ByteOrder.LITTLE_ENDIAN);
        contents.add(IntStream.range(0, (int) mapping.size() / 4)
                .<Object>mapToObj(record -> mapping.getInt(4L * record))
                .toList());
        return contents;
    }

    /** Asserts that both sides give the same rows, or both fail. Returns whether any row matched. */
    boolean assertSameRows(String filter) {
        String expected = outcome(() -> rows(_pinots, filter));
        assertEquals(outcome(() -> rows(_ours, filter)), expected, "consuming: " + filter);
        assertEquals(
                outcome(() -> rows(_oursSealed, filter)),
                outcome(() -> rows(_pinotsSealed, filter)),
                "sealed: " + filter);
        return expected.matches("\\[.+]");
    }

    private static String rows(JsonIndexReader index, String filter) {
        return Arrays.toString(index.getMatchingDocIds(filter).toArray());
    }

    /** The calls of JSON_EXTRACT_INDEX. The filter may be null. */
    void assertSameValues(String path, String filter) {
        assertEquals(
                outcome(() -> values(_ours, path, filter)),
                outcome(() -> values(_pinots, path, filter)),
                path + " where " + filter);
    }

    private String values(JsonIndexReader index, String path, String filter) {
        int[] rows =
                IntStream.range(0, _rows.size()).filter(row -> row % 5 != 0).toArray();
        Map<String, RoaringBitmap> byValue = index.getMatchingFlattenedDocsMap(path, filter);
        String[][] all = index.getValuesMV(rows, rows.length, byValue);
        String[] ofRecords = index.getValuesSV(rows, rows.length, byValue, true);
        String records = describe(byValue);
        index.convertFlattenedDocIdsToDocIds(byValue);
        String[] ofRows = index.getValuesSV(rows, rows.length, byValue, false);
        for (int i = 0; i < rows.length; i++) {
            // Of several values, either index may give any.
            for (String one : Arrays.asList(ofRecords[i], ofRows[i])) {
                assertEquals(Arrays.asList(all[i]).contains(one), all[i].length > 0);
                assertEquals(one == null, all[i].length == 0);
            }
        }
        return records + Arrays.deepToString(all) + describe(byValue);
    }

    private static String describe(Map<String, RoaringBitmap> byValue) {
        Map<String, String> sorted = new TreeMap<>();
        byValue.forEach((value, ids) -> sorted.put(value, Arrays.toString(ids.toArray())));
        return sorted.toString();
    }

    private static String outcome(Callable<Object> call) {
        try {
            return call.call().toString();
        } catch (Exception e) {
            return "fails";
        }
    }

    @Override
    public void close() throws IOException {
        for (PinotDataBuffer buffer : _buffers) {
            buffer.close();
        }
        FileUtils.deleteDirectory(_folder.toFile());
    }
}
