package io.pinotconform.index;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertNull;
import static org.testng.Assert.assertSame;
import static org.testng.Assert.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.testng.annotations.Test;

public class ConsumingIndexTest {
    private static final int ROWS = 20_000;
    private static final int ROWS_FOR_A_QUERY = 200;

    private static OwnIndexConfig config(int maxLevels) {
        JsonIndexConfig config = new JsonIndexConfig();
        config.setMaxLevels(maxLevels);
        return new OwnIndexConfig(config, IndexPair.NO_SPILL);
    }

    /** Each answer is that of some moment between the query's start and its end, and holds no half of a row. */
    @Test
    public void readersQueryWhileTheWriterAdds() throws IOException {
        ConsumingIndex index = new ConsumingIndex(config(-1), "segment", "c");
        AtomicInteger added = new AtomicInteger();
        AtomicInteger queries = new AtomicInteger();
        List<CompletableFuture<Void>> readers = Stream.generate(() -> CompletableFuture.runAsync(
                        () -> {
                            for (int before = 0; before < ROWS; before = added.get(), queries.incrementAndGet()) {
                                int[] rows = index.getMatchingDocIds("\"$.n\" >= 0 AND \"$.tags[1]\" = 't0'")
                                        .toArray();
                                assertEquals(
                                        rows,
                                        IntStream.range(0, rows.length)
                                                .map(i -> 3 * i)
                                                .toArray());
                                assertTrue(rows.length * 3 >= before && rows.length * 3 <= added.get() + 3);
                                assertTrue(index.getMatchingDocIds("\"$.last\" IS NULL")
                                        .isEmpty());
                            }
                        },
                        task -> new Thread(task).start()))
                .limit(3)
                .toList();
        for (int row = 0; row < ROWS; row++) {
            index.add("{\"n\":%d,\"k%d\":1,\"tags\":[\"x\",\"t%d\"],\"last\":true}".formatted(row, row, row % 3));
            added.incrementAndGet();
            while (queries.get() < row / ROWS_FOR_A_QUERY && readers.stream().noneMatch(CompletableFuture::isDone)) {
                Thread.yield();
            }
        }
        readers.forEach(CompletableFuture::join);
    }

    @Test
    public void aCommittedIndexIsHandedOverOnceAndOnlyUnderTheSameOptions() {
        ConsumingIndex index = new ConsumingIndex(config(2), "segment", "c");
        index.commit();
        assertNull(ConsumingIndex.takeCommitted("other", config(2)));
        assertSame(ConsumingIndex.takeCommitted("c", config(2)), index);
        assertNull(ConsumingIndex.takeCommitted("c", config(2)));
        index.commit();
        assertNull(ConsumingIndex.takeCommitted("c", config(3)));
    }
}
