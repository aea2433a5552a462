package io.pinotconform.it.realtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import io.pinotconform.testing.TableFolder;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.function.Failable;
import org.apache.pinot.common.metrics.ServerMeter;
import org.apache.pinot.segment.local.realtime.impl.invertedindex.RealtimeLuceneIndexRefreshManager;
import org.apache.pinot.segment.local.realtime.impl.invertedindex.RealtimeLuceneTextIndexSearcherPool;
import org.testng.annotations.BeforeClass;

/** Tests that share one Kafka broker. */
public abstract class KafkaTestBase {
    /** A value at a path that the example table drops. */
    static final String SECRET = "hunter2-secret";

    static final long TIME = 1_709_283_602_592L;

    private static KafkaBroker broker;

    @BeforeClass
    public void startBroker() throws IOException {
        if (broker == null) {
            broker = new KafkaBroker();
            // The classes of one JVM share it, and each is a suite of its own.
            Runtime.getRuntime().addShutdownHook(new Thread(Failable.asRunnable(broker::close)));
            RealtimeLuceneTextIndexSearcherPool.init(1);
            RealtimeLuceneIndexRefreshManager.init(1, 10);
        }
    }

    static List<byte[]> utf8(List<String> messages) {
        return messages.stream().map(message -> message.getBytes(UTF_8)).toList();
    }

    /** Sends the messages to a new topic, and has the table consume them all. */
    static ConsumingSegment consume(ExampleTable table, List<byte[]> messages) throws Exception {
        String topic = publish(table, messages);
        return new ConsumingSegment(table.build(), topic, messages.size());
    }

    /** The same on the enricher route, where the block names the table's files. */
    static ConsumingSegment consumeWithUris(ExampleTable table, List<byte[]> messages) throws Exception {
        String topic = publish(table, messages);
        try (TableFolder files = new TableFolder(table.build())) {
            return new ConsumingSegment(files.tableWithUris(), topic, messages.size());
        }
    }

    private static String publish(ExampleTable table, List<byte[]> messages) throws Exception {
        String topic = broker.publish(messages);
        table.stream("broker.list", broker.address()).stream("topic.name", topic).stream(
                "consumer.factory.class.name", StandInKafkaFactory.class.getName());
        return topic;
    }

    /** Asserts that each of the messages is a row or is in Pinot's count of undecodable ones. */
    static void assertCounted(ConsumingSegment segment, int rows, int dropped) {
        assertEquals(segment.errors(), List.of());
        assertEquals(segment.meter(ServerMeter.REALTIME_ROWS_FETCHED), rows + dropped);
        assertEquals(segment.meter(ServerMeter.REALTIME_ROWS_CONSUMED), rows);
        assertEquals(segment.meter(ServerMeter.INVALID_REALTIME_ROWS_DROPPED), dropped);
        assertEquals(segment.consuming().query("SELECT COUNT(*) FROM logs"), List.of(Integer.toString(rows)));
    }
}
