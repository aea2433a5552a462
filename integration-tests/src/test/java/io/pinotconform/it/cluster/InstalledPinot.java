package io.pinotconform.it.cluster;

import static io.pinotconform.it.controller.RestApi.HOST;
import static io.pinotconform.it.controller.RestApi.freePort;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertTrue;

import com.google.common.collect.Iterables;
import io.pinotconform.it.controller.LocalController;
import io.pinotconform.it.controller.LocalZooKeeper;
import io.pinotconform.it.controller.RestApi;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.commons.collections4.ListUtils;

/**
 * A controller, a broker and a server, each started by an installation's own {@code pinot-admin.sh}. The drop-in jar
 * is in a second plugin folder, so the installation is only read. Everything else, with a log for each command, is in
 * the work folder.
 */
final class InstalledPinot implements AutoCloseable {
    private static final String PLUGIN = "pinot-schema-conforming-transformer";
    private static final String CLUSTER = "conform";
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    private final Path _home;
    private final Path _work;
    private final LocalZooKeeper _zooKeeper;
    private final RestApi _controller = new RestApi(freePort());
    private final RestApi _broker = new RestApi(freePort());
    private final Deque<Process> _processes = new ArrayDeque<>();

    InstalledPinot(Path home, Path work) throws IOException, InterruptedException {
        _home = home.toAbsolutePath();
        _work = work.toAbsolutePath();
        Path plugins = Files.createDirectories(_work.resolve("plugins").resolve(PLUGIN));
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(Path.of("..", PLUGIN, "target"), "*-shaded.jar")) {
            Path jar = Iterables.getOnlyElement(jars);
            Files.copy(jar, plugins.resolve(jar.getFileName()));
        }
        _zooKeeper = new LocalZooKeeper(_work.resolve("zookeeper"));
    }

    void start() throws Exception {
        startRole("StartController", LocalController.settings(_zooKeeper.address(), CLUSTER, _controller, _work));
        awaitHealth(_controller);
        RestApi server = new RestApi(freePort());
        startRole(
                "StartBroker",
                Map.of(
                        "pinot.zk.server",
                        _zooKeeper.address(),
                        "pinot.cluster.name",
                        CLUSTER,
                        "pinot.set.instance.id.to.hostname",
                        true,
                        "pinot.broker.hostname",
                        HOST,
                        "pinot.broker.client.queryPort",
                        _broker.port()));
        startRole(
                "StartServer",
                Map.of(
                        "pinot.zk.server", _zooKeeper.address(),
                        "pinot.cluster.name", CLUSTER,
                        "pinot.set.instance.id.to.hostname", true,
                        "pinot.server.netty.host", HOST,
                        "pinot.server.netty.port", freePort(),
                        "pinot.server.grpc.port", freePort(),
                        "pinot.server.adminapi.port", server.port(),
                        "pinot.server.instance.dataDir", _work.resolve("server/data"),
                        "pinot.server.instance.segmentTarDir", _work.resolve("server/tars")));
        awaitHealth(_broker);
        awaitHealth(server);
    }

    RestApi controller() {
        return _controller;
    }

    RestApi broker() {
        return _broker;
    }

    /** Runs a command of {@code pinot-admin.sh} in the work folder. It must succeed. */
    void run(String command, String... arguments) throws IOException, InterruptedException {
        Process process = launch(command, arguments);
        try {
            assertTrue(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS), command + " hangs" + seeLogs());
            assertEquals(process.exitValue(), 0, command + " failed" + seeLogs());
        } finally {
            process.destroyForcibly();
        }
    }

    void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.call()) {
            assertTrue(_processes.stream().allMatch(Process::isAlive), "A part of Pinot has ended" + seeLogs());
            assertTrue(Instant.now().isBefore(deadline), "Gave up waiting for " + what + seeLogs());
            Thread.sleep(250);
        }
    }

    private void awaitHealth(RestApi api) throws Exception {
        await(api.url("/health"), () -> {
            try {
                return api.get("/health").status() == 200;
            } catch (ConnectException notYetListening) {
                return false;
            }
        });
    }

    private void startRole(String command, Map<String, Object> settings) throws IOException {
        Path file = Files.write(
                _work.resolve(command + ".conf"),
                settings.entrySet().stream().map(Object::toString).toList());
        _processes.push(launch(command, "-configFileName", file.toString()));
    }

    private Process launch(String command, String... arguments) throws IOException {
        List<String> script = List.of(_home.resolve("bin/pinot-admin.sh").toString(), command);
        ProcessBuilder builder = new ProcessBuilder(ListUtils.union(script, List.of(arguments)))
                .directory(_work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        _work.resolve(command + ".log").toFile()));
        builder.environment().put("PLUGINS_DIR", _home.resolve("plugins") + ";" + _work.resolve("plugins"));
        builder.environment()
                .put(
                        "JAVA_OPTS",
                        "-Xmx1g -XX:TieredStopAtLevel=1 -Dpinot.admin.system.exit=true -Djava.io.tmpdir=" + _work
                                + " -Dlog4j2.configurationFile=" + _home.resolve("conf/pinot-admin-log4j2.xml"));
        return builder.start();
    }

    private String seeLogs() {
        return "; see the logs in " + _work;
    }

    @Override
    public void close() {
        _processes.forEach(process -> process.destroyForcibly().onExit().join());
        _zooKeeper.close();
    }
}
