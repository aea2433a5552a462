package io.pinotconform.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;
import static org.testng.Assert.expectThrows;

import io.pinotconform.testing.TestTable;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.ComplexFieldSpec;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;

/** What {@link SmallHeapTest} runs in a JVM of its own. It throws if a limit does not hold. */
final class SmallHeapRun {
    private static final int MAX_BYTES = 16 << 20;
    private static final long SLACK_BYTES = 2 << 20;
    /** Enough for the smallest object, if one were kept for each record, to take twice the slack. */
    private static final long RECORDS_WITH_NEW_KEYS = 2 * SLACK_BYTES / 16;

    private final Conformer _conformer;
    private final TransformPipeline _pipeline;

    private SmallHeapRun(TestTable table) {
        _conformer = table.plan().newConformer();
        _pipeline = table.newPipeline();
    }

    public static void main(String[] arguments) throws Exception {
        recordsThatBecomeObjects();
        recordsForAJsonIndex();
        for (String config : List.of("", "'fieldPathsToDrop':['**.pw'],'maxIndexableExtrasLength':1000000")) {
            TestTable table =
                    TestTable.of("{'columns':{'s':'STRING','m':'INT[]','o.n':'INT'},'config':{" + config + "}}");
            table.tableConfig().getIndexingConfig().setJsonIndexColumns(List.of("indexableExtras"));
            SmallHeapRun run = new SmallHeapRun(table);
            run.load("{\"s\":\"warm\"}".getBytes(UTF_8));
            long atStart = usedHeap();
            run.recordsAtTheLimits();
            run.recordsPastTheLimits();
            run.load("{\"s\":\"small\"}".getBytes(UTF_8));
            assertTrue(usedHeap() - atStart < SLACK_BYTES, "kept after huge records: " + (usedHeap() - atStart));
            for (int i = 0; i < RECORDS_WITH_NEW_KEYS; i++) {
                run.load(("{\"s\":\"v" + i + "\",\"k" + i + "\":1,\"o\":{\"k" + i + "\":{\"pw\":2}}}").getBytes(UTF_8));
            }
            assertTrue(usedHeap() - atStart < SLACK_BYTES, "kept after new keys: " + (usedHeap() - atStart));
        }
    }

    /** A full record is refused, and one just within maxExpandedBytes fits the heap. */
    private static void recordsThatBecomeObjects() throws Exception {
        TestTable map = TestTable.of("{'columns':{}}");
        map.schema()
                .addField(new ComplexFieldSpec(
                        "x",
                        DataType.MAP,
                        true,
                        Map.of(
                                "key", new DimensionFieldSpec("key", DataType.STRING, true),
                                "value", new DimensionFieldSpec("value", DataType.STRING, true))));
        String function = "'ingestion':{'transformConfigs':[{'columnName':'f','transformFunction':'isNull(x)'}]}}";
        TestTable read = TestTable.of("{'columns':{'f':'BOOLEAN'}," + function);
        TestTable text = TestTable.of("{'columns':{'__mergedTextIndex':'STRING[]'}}");
        TestTable column = TestTable.of("{'columns':{'f':'BOOLEAN','x':'JSON'}," + function);
        IntFunction<String> key = i -> ",\"" + Integer.toString(i, 36) + "\":0";
        new SmallHeapRun(map).expand("{\"x\":{\"\":0", key, "}}", 550_000);
        new SmallHeapRun(read).expand("{\"x\":{\"\":0", key, "}}", 550_000);
        new SmallHeapRun(column).expand("{\"x\":{\"\":0", key, "}}", 290_000);
        new SmallHeapRun(text).expand("{\"x\":{\"\":0", key, "}}", 1_200_000);
        new SmallHeapRun(read).expand("{\"x\":[0", i -> ",{\"a\":{}}", "]}", 150_000);
    }

    private void expand(String start, IntFunction<String> piece, String end, int accepted) {
        Reject reject = expectThrows(RejectedRecordException.class, () -> load(filled(start, piece, end)))
                .reject();
        assertEquals(reject.reason(), RejectReason.TOO_LARGE);
        assertTrue(reject.message().contains("100663296 bytes of maxExpandedBytes"), reject.message());
        String spaces = " ".repeat(1000);
        load(filled(start, i -> i < accepted ? piece.apply(i) : spaces, end));
    }

    private static void recordsForAJsonIndex() throws Exception {
        TestTable table = TestTable.of("{'columns':{'j':'JSON'}}");
        table.tableConfig().getIndexingConfig().setJsonIndexColumns(List.of("indexableExtras", "j"));
        SmallHeapRun run = new SmallHeapRun(table);
        run.index("indexableExtras", filled("{\"\":0", i -> ",\"" + Integer.toString(i, 36) + "\":0", "}"));
        run.index("indexableExtras", filled("{\"x\":[{}", i -> ",{}", "]}"));
        run.index("j", filled("{\"j\":{\"\":0", i -> ",\"" + Integer.toString(i, 36) + "\":{\"a\":0}", "}}"));
    }

    private void index(String column, byte[] message) throws Exception {
        JsonUtils.flatten((String) load(message).getValue(column), new JsonIndexConfig());
    }

    private void recordsAtTheLimits() {
        load(filled("{\"s\":\"", i -> "x", "\"}"));
        load(filled("{\"s\":\"", i -> "\\n日", "\"}"));
        load(filled("{\"s\":[0", i -> ",\"\\u00e9\"", "]}"));
        load(filled("{\"m\":[0", i -> ",0", "]}"));
        load(filled("{\"x\":[{}", i -> ",{\"pw\":0}", "]}"));
        load(filled("{\"a_noIndex\":0", i -> ",\"" + Integer.toString(i, 36) + "\":0", "}"));
        load(filled("{\"s\":0", i -> ",\"s\":0", "}"));
        load(filled("{\"\":0", i -> ",\"\":0", "}"));
        load(filled("{\"x\":{\"a_noIndex\":0", i -> ",\"" + Integer.toString(i, 36) + "\":[0,0]", "}}"));
        load(nested(500));
    }

    private void recordsPastTheLimits() {
        byte[] tooLarge = Arrays.copyOf(filled("{\"s\":\"", i -> "x", "x\""), MAX_BYTES + 1);
        tooLarge[MAX_BYTES] = '}';
        assertEquals(
                expectThrows(RejectedRecordException.class, () -> load(tooLarge))
                        .reject()
                        .reason(),
                RejectReason.TOO_LARGE);
        assertEquals(
                expectThrows(RejectedRecordException.class, () -> load(nested(501)))
                        .reject()
                        .reason(),
                RejectReason.TOO_DEEP);

        // A line of a file that is longer than the whole heap.
        byte[] piece = "x".repeat(1 << 20).getBytes(UTF_8);
        List<InputStream> pieces = Stream.of(
                        Stream.of("{\"s\":\"".getBytes(UTF_8)),
                        Collections.nCopies(300, piece).stream(),
                        Stream.of("\"}\n{\"s\":\"next\"}".getBytes(UTF_8)))
                .flatMap(each -> each)
                .<InputStream>map(ByteArrayInputStream::new)
                .toList();
        RecordStream records = _conformer.read(new SequenceInputStream(Collections.enumeration(pieces)));
        assertEquals(
                expectThrows(RejectedRecordException.class, () -> records.next(new GenericRow()))
                        .reject()
                        .reason(),
                RejectReason.TOO_LARGE);
        assertEquals(records.next(new GenericRow()).getValue("s"), "next");
    }

    private GenericRow load(byte[] message) {
        GenericRow row = _conformer.conform(message, 0, message.length, new GenericRow());
        List<GenericRow> rows = _pipeline.processRow(row).getTransformedRows();
        assertEquals(rows.size(), 1);
        return rows.get(0);
    }

    /** A record of exactly the largest size. Spaces before its last brace make up the rest. */
    private static byte[] filled(String start, IntFunction<String> piece, String end) {
        byte[] record = new byte[MAX_BYTES];
        Arrays.fill(record, (byte) ' ');
        int size = put(record, 0, start);
        byte[] next = piece.apply(0).getBytes(UTF_8);
        for (int i = 1; size + next.length + end.length() <= MAX_BYTES; i++) {
            System.arraycopy(next, 0, record, size, next.length);
            size += next.length;
            next = piece.apply(i).getBytes(UTF_8);
        }
        put(record, size, end.substring(0, end.length() - 1));
        put(record, MAX_BYTES - 1, end.substring(end.length() - 1));
        return record;
    }

    private static int put(byte[] record, int at, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        System.arraycopy(bytes, 0, record, at, bytes.length);
        return at + bytes.length;
    }

    private static byte[] nested(int depth) {
        return ("{\"k\":".repeat(depth - 1) + "{\"a_noIndex\":1}" + "}".repeat(depth - 1)).getBytes(UTF_8);
    }

    private static long usedHeap() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
