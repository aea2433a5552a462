package io.pinotconform.it.realtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.Future;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;

/** A real Kafka broker in this JVM, on loopback. */
public final class KafkaBroker implements Closeable {
    private final Path _folder = Files.createTempDirectory("pinot-conform-kafka");
    private final String _address;
    private final KafkaRaftServer _server;

    public KafkaBroker() throws IOException {
        String controller;
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        try (ServerSocket first = new ServerSocket(0, 1, loopback);
                ServerSocket second = new ServerSocket(0, 1, loopback)) {
            _address = "127.0.0.1:" + first.getLocalPort();
            controller = "127.0.0.1:" + second.getLocalPort();
        }
        Properties config = new Properties();
        config.putAll(Map.of(
                "process.roles",
                "broker,controller",
                "node.id",
                "1",
                "listeners",
                "PLAINTEXT://" + _address + ",CONTROLLER://" + controller,
                "advertised.listeners",
                "PLAINTEXT://" + _address,
                "controller.listener.names",
                "CONTROLLER",
                "controller.quorum.voters",
                "1@" + controller,
                "log.dirs",
                _folder.resolve("data").toString(),
                "log.cleaner.enable",
                "false"));
        Path file = _folder.resolve("server.properties");
        try (Writer writer = Files.newBufferedWriter(file)) {
            config.store(writer, null);
        }
        String[] format = {"format", "--config", file.toString(), "--cluster-id=" + Uuid.randomUuid()};
        assertEquals(StorageTool.execute(format, new PrintStream(OutputStream.nullOutputStream())), 0);
        _server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
        _server.startup();
    }

    public String address() {
        return _address;
    }

    /** Fills a new topic and returns its name. Message N has the key {@code key-N} and the header {@code trace-N}. */
    public String publish(List<byte[]> messages) throws Exception {
        String topic = UUID.randomUUID().toString();
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", _address))) {
            admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
        }
        // With one request in flight, a retry while the partition finds its leader keeps the order.
        Map<String, Object> config = Map.of("bootstrap.servers", _address, "max.in.flight.requests.per.connection", 1);
        try (KafkaProducer<byte[], byte[]> producer =
                new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
            List<Future<RecordMetadata>> receipts = new ArrayList<>();
            for (int i = 0; i < messages.size(); i++) {
                ProducerRecord<byte[], byte[]> message =
                        new ProducerRecord<>(topic, ("key-" + i).getBytes(UTF_8), messages.get(i));
                message.headers().add("trace", ("trace-" + i).getBytes(UTF_8));
                receipts.add(producer.send(message));
            }
            for (Future<RecordMetadata> receipt : receipts) {
                receipt.get();
            }
        }
        return topic;
    }

    @Override
    public void close() throws IOException {
        _server.shutdown();
        _server.awaitShutdown();
        FileUtils.deleteDirectory(_folder.toFile());
    }
}
