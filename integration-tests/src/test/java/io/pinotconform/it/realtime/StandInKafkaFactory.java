package io.pinotconform.it.realtime;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.BytesStreamMessage;
import org.apache.pinot.spi.stream.LongMsgOffset;
import org.apache.pinot.spi.stream.MessageBatch;
import org.apache.pinot.spi.stream.OffsetCriteria;
import org.apache.pinot.spi.stream.PartitionGroupConsumer;
import org.apache.pinot.spi.stream.PartitionGroupConsumptionStatus;
import org.apache.pinot.spi.stream.StreamConsumerFactory;
import org.apache.pinot.spi.stream.StreamMessage;
import org.apache.pinot.spi.stream.StreamMessageMetadata;
import org.apache.pinot.spi.stream.StreamMetadataProvider;
import org.apache.pinot.spi.stream.StreamPartitionMsgOffset;

/** Connects Pinot to partition 0 of a Kafka topic, in place of Pinot's Kafka plugin, which is no dependency. */
public final class StandInKafkaFactory extends StreamConsumerFactory {
    @Override
    public PartitionGroupConsumer createPartitionGroupConsumer(String client, PartitionGroupConsumptionStatus status) {
        return new Partition();
    }

    @Override
    public StreamMetadataProvider createPartitionMetadataProvider(String client, int partition) {
        return new Partition();
    }

    @Override
    public StreamMetadataProvider createStreamMetadataProvider(String client) {
        return new Partition();
    }

    private final class Partition implements PartitionGroupConsumer, StreamMetadataProvider {
        private final TopicPartition _partition = new TopicPartition(_streamConfig.getTopicName(), 0);
        private final KafkaConsumer<byte[], byte[]> _consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        _streamConfig.getStreamConfigsMap().get("stream.kafka.broker.list"),
                        "fetch.max.wait.ms",
                        20),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());

        @Override
        public void start(StreamPartitionMsgOffset offset) {
            _consumer.assign(List.of(_partition));
            _consumer.seek(_partition, ((LongMsgOffset) offset).getOffset());
        }

        @Override
        public Batch fetchMessages(StreamPartitionMsgOffset offset, int timeoutMs) {
            try {
                List<BytesStreamMessage> messages = _consumer.poll(Duration.ofMillis(50)).records(_partition).stream()
                        .map(StandInKafkaFactory::message)
                        .toList();
                return new Batch(messages, _consumer.position(_partition));
            } catch (InterruptException e) {
                // How Pinot stops a consumer.
                return new Batch(List.of(), ((LongMsgOffset) offset).getOffset());
            }
        }

        @Override
        public int fetchPartitionCount(long timeoutMs) {
            return 1;
        }

        @Override
        public StreamPartitionMsgOffset fetchStreamPartitionOffset(OffsetCriteria criteria, long timeoutMs) {
            List<TopicPartition> partitions = List.of(_partition);
            Map<TopicPartition, Long> offsets =
                    criteria.isLargest() ? _consumer.endOffsets(partitions) : _consumer.beginningOffsets(partitions);
            return new LongMsgOffset(offsets.get(_partition));
        }

        @Override
        public boolean supportsOffsetLag() {
            return false;
        }

        @Override
        public void close() {
            _consumer.close();
        }
    }

    private static BytesStreamMessage message(ConsumerRecord<byte[], byte[]> record) {
        GenericRow headers = new GenericRow();
        record.headers().forEach(header -> headers.putValue(header.key(), header.value()));
        StreamMessageMetadata metadata = new StreamMessageMetadata.Builder()
                .setRecordIngestionTimeMs(record.timestamp())
                .setOffset(new LongMsgOffset(record.offset()), new LongMsgOffset(record.offset() + 1))
                .setSerializedValueSize(record.serializedValueSize())
                .setHeaders(headers)
                .setMetadata(Map.of("offset", Long.toString(record.offset())))
                .build();
        return new BytesStreamMessage(record.key(), record.value(), metadata);
    }

    private record Batch(List<BytesStreamMessage> messages, long next) implements MessageBatch<byte[]> {
        @Override
        public int getMessageCount() {
            return messages.size();
        }

        @Override
        public StreamMessage<byte[]> getStreamMessage(int index) {
            return messages.get(index);
        }

        @Override
        public StreamPartitionMsgOffset getOffsetOfNextBatch() {
            return new LongMsgOffset(next);
        }

        @Override
        public StreamMessageMetadata getLastMessageMetadata() {
            return messages.isEmpty() ? null : messages.get(messages.size() - 1).getMetadata();
        }

        @Override
        public long getSizeInBytes() {
            return messages.stream().mapToLong(BytesStreamMessage::getLength).sum();
        }
    }
}
