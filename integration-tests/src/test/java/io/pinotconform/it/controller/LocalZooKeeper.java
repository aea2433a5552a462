package io.pinotconform.it.controller;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;

/** A ZooKeeper in this JVM, on the loopback address. Pinot's own starter would bind every address. */
public final class LocalZooKeeper implements AutoCloseable {
    private static final int TICK_MILLIS = 3000;
    private static final int MAX_CONNECTIONS = 200;

    private final ServerCnxnFactory _connections;

    public LocalZooKeeper(Path folder) throws IOException, InterruptedException {
        _connections = ServerCnxnFactory.createFactory(new InetSocketAddress(RestApi.HOST, 0), MAX_CONNECTIONS);
        _connections.startup(new ZooKeeperServer(folder.toFile(), folder.toFile(), TICK_MILLIS));
    }

    public String address() {
        return RestApi.HOST + ":" + _connections.getLocalPort();
    }

    @Override
    public void close() {
        _connections.shutdown();
    }
}
