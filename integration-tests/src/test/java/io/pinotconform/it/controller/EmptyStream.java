package io.pinotconform.it.controller;

import io.pinotconform.testing.TestTable;
import org.apache.pinot.spi.stream.LongMsgOffset;
import org.apache.pinot.spi.stream.OffsetCriteria;
import org.apache.pinot.spi.stream.StreamConsumerFactory;
import org.apache.pinot.spi.stream.StreamMetadataProvider;
import org.apache.pinot.spi.stream.StreamPartitionMsgOffset;

/** A stream of one empty partition. A controller asks a stream for no more, and keeps asking while the table exists. */
public final class EmptyStream extends StreamConsumerFactory implements StreamMetadataProvider {
    /** Puts this in the place of Pinot's Kafka plugin, which is no dependency. */
    public static TestTable feed(TestTable table) {
        ExampleTables.stream(table).put("stream.kafka.consumer.factory.class.name", EmptyStream.class.getName());
        return table;
    }

    @Override
    public StreamMetadataProvider createPartitionMetadataProvider(String client, int partition) {
        return this;
    }

    @Override
    public StreamMetadataProvider createStreamMetadataProvider(String client) {
        return this;
    }

    @Override
    public int fetchPartitionCount(long timeoutMillis) {
        return 1;
    }

    @Override
    public StreamPartitionMsgOffset fetchStreamPartitionOffset(OffsetCriteria criteria, long timeoutMillis) {
        return new LongMsgOffset(0);
    }

    @Override
    public boolean supportsOffsetLag() {
        return false;
    }

    @Override
    public void close() {}
}
