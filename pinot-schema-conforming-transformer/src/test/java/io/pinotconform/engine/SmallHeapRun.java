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
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.readers.GenericRow;

/** What {@link SmallHeapTest} runs in a JVM of its own. It throws if a limit does not hold. */
final class SmallHeapRun {
    private static final int MAX_BYTES = 16 << 20;
    private static final long SLACK_BYTES = 2 << 20;

    private final Conformer _conformer;
    private final TransformPipeline _pipeline;

    private SmallHeapRun(String config) throws Exception {
        TestTable table = TestTable.of("{'columns':{'s':'STRING','m':'INT[]','o.n':'INT'},'config':{" + config + "}}");
        table.tableConfig().getIndexingConfig().setJsonIndexColumns(List.of("indexableExtras"));
        _conformer = table.plan().newConformer();
        _pipeline = table.newPipeline();
    }

    public static void main(String[] arguments) throws Exception {
        for (String config : List.of("", "'fieldPathsToDrop':['**.pw'],'maxIndexableExtrasLength':1000000")) {
            SmallHeapRun run = new SmallHeapRun(config);
            run.load("{\"s\":\"warm\"}".getBytes(UTF_8));
            long atStart = usedHeap();
            run.recordsAtTheLimits();
            run.recordsPastTheLimits();
            run.load("{\"s\":\"small\"}".getBytes(UTF_8));
            assertTrue(usedHeap() - atStart < SLACK_BYTES, "kept after huge records: " + (usedHeap() - atStart));
            for (int i = 0; i < 1_000_000; i++) {
                run.load(("{\"s\":\"v" + i + "\",\"k" + i + "\":1,\"o\":{\"k" + i + "\":{\"pw\":2}}}").getBytes(UTF_8));
            }
            assertTrue(usedHeap() - atStart < SLACK_BYTES, "kept after new keys: " + (usedHeap() - atStart));
        }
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

    private void load(byte[] message) {
        GenericRow row = _conformer.conform(message, 0, message.length, new GenericRow());
        assertEquals(_pipeline.processRow(row).getTransformedRows().size(), 1);
    }

    /** A record of exactly the largest size. Spaces before its last brace make up the rest. */
    private static byte[] filled(String start, IntFunction<String> piece, String end) {
        byte[] record = new byte[MAX_BYTES];
        Arrays.fill(record, (byte) ' ');
        int size = put(record, 0, start);
        for (int i = 0; size + piece.apply(i).getBytes(UTF_8).length + end.length() <= MAX_BYTES; i++) {
            size = put(record, size, piece.apply(i));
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
