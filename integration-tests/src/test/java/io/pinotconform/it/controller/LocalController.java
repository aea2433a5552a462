package io.pinotconform.it.controller;

import com.sun.net.httpserver.HttpServer;
import io.pinotconform.testing.Json;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.helix.HelixManager;
import org.apache.helix.HelixManagerFactory;
import org.apache.helix.InstanceType;
import org.apache.helix.NotificationContext;
import org.apache.helix.model.Message;
import org.apache.helix.participant.statemachine.StateModel;
import org.apache.helix.participant.statemachine.StateModelFactory;
import org.apache.helix.participant.statemachine.StateModelInfo;
import org.apache.helix.participant.statemachine.Transition;
import org.apache.pinot.common.config.provider.TableCache;
import org.apache.pinot.common.utils.FileUploadDownloadClient;
import org.apache.pinot.controller.ControllerStarter;
import org.apache.pinot.segment.spi.store.SegmentDirectoryPaths;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.env.PinotConfiguration;
import org.testng.Assert;

/**
 * A real controller and its ZooKeeper in this JVM, on the loopback address. Its one server only reports each segment
 * as online and each reload as done, which is what a push and a rewrite wait for.
 *
 * <p>It starts on first use and ends with the JVM. All tests share it, so each needs table names of its own.
 */
public final class LocalController {
    private static final String CLUSTER = "conform";
    private static LocalController shared;

    private final RestApi _api = new RestApi(RestApi.freePort());

    private final ControllerStarter _controller = new ControllerStarter();

    private LocalController() throws Exception {
        Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "controller");
        String zooKeeper = new LocalZooKeeper(folder.resolve("zookeeper")).address();
        _controller.init(new PinotConfiguration(settings(zooKeeper, CLUSTER, _api, folder)));
        _controller.start();

        register("BROKER", _api.port(), "['DefaultTenant_BROKER']");
        register("SERVER", startAdminApi(), "['DefaultTenant_OFFLINE','DefaultTenant_REALTIME']");
        HelixManager server =
                HelixManagerFactory.getZKHelixManager(CLUSTER, serverName(), InstanceType.PARTICIPANT, zooKeeper);
        server.getStateMachineEngine()
                .registerStateModelFactory("SegmentOnlineOfflineStateModel", new StateModelFactory<>() {
                    @Override
                    public StateModel createNewStateModel(String table, String segment) {
                        return new AnyState();
                    }
                });
        server.connect();
    }

    public static synchronized LocalController shared() throws Exception {
        if (shared == null) {
            shared = new LocalController();
        }
        return shared;
    }

    /** The same kind of cache as a broker has. */
    public TableCache tableCache() {
        return _controller.getHelixResourceManager().getTableCache();
    }

    /** The settings of a controller that binds only the loopback address, which {@code controller.port} would not. */
    public static Map<String, Object> settings(String zooKeeper, String cluster, RestApi api, Path folder) {
        return Map.of(
                "controller.zk.str",
                zooKeeper,
                "controller.helix.cluster.name",
                cluster,
                "controller.host",
                RestApi.HOST,
                "controller.access.protocols",
                "http",
                "controller.access.protocols.http.host",
                RestApi.HOST,
                "controller.access.protocols.http.port",
                api.port(),
                "controller.vip.port",
                api.port(),
                "controller.data.dir",
                folder.resolve("deep-store").toString(),
                "controller.local.temp.dir",
                folder.resolve("temp").toString(),
                "pinot.set.instance.id.to.hostname",
                true);
    }

    /** The instance gets the controller's own port, so that a request meant for it reaches no other program. */
    private void register(String type, int adminPort, String tags) throws IOException, InterruptedException {
        String instance = "{'host':'%s','port':%d,'adminPort':%d,'type':'%s','tags':%s}";
        _api.post("/instances", Json.text(instance.formatted(RestApi.HOST, _api.port(), adminPort, type, tags)))
                .json();
    }

    private String serverName() {
        return "Server_" + RestApi.HOST + "_" + _api.port();
    }

    private static int startAdminApi() throws IOException {
        HttpServer admin = HttpServer.create(new InetSocketAddress(RestApi.HOST, 0), 0);
        admin.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            boolean isCheck = path.endsWith("/needReload");
            try (exchange) {
                exchange.sendResponseHeaders(isCheck || path.contains("/reloadStatus/") ? 200 : 404, 0);
                String answer = isCheck ? "{'needReload':false,'instanceId':'server'}" : "{'successCount':1000}";
                exchange.getResponseBody().write(Json.text(answer).getBytes(StandardCharsets.UTF_8));
            }
        });
        admin.start();
        return admin.getAddress().getPort();
    }

    /** Commits a consuming segment as its server would. It takes the segment both packed and unpacked. */
    public void commit(String segment, long endOffset, File packed, Path folder) throws Exception {
        String query = "?instance=" + serverName() + "&name=" + segment + "&streamPartitionMsgOffset=" + endOffset
                + "&reason=forceCommitMessageReceived&rowCount=1&segmentSizeBytes=" + packed.length();
        _api.get("/segmentConsumed" + query).json();
        _api.get("/segmentCommitStart" + query).json();
        try (FileUploadDownloadClient client = new FileUploadDownloadClient()) {
            String uploaded = client.uploadSegment(
                            URI.create(_api.url("/segmentUpload" + query)), segment, packed, null, null, 60_000)
                    .getResponse();
            String location = Json.parse(uploaded).path("segmentLocation").asText();
            File metadata = SegmentDirectoryPaths.findMetadataFile(folder.toFile());
            File creation = SegmentDirectoryPaths.findCreationMetaFile(folder.toFile());
            String answer = client.uploadSegmentMetadataFiles(
                            URI.create(_api.url("/segmentCommitEndWithMetadata" + query + "&location="
                                    + URLEncoder.encode(location, StandardCharsets.UTF_8))),
                            Map.of(metadata.getName(), metadata, creation.getName(), creation),
                            60_000)
                    .getResponse();
            Assert.assertEquals(Json.parse(answer).path("status").asText(), "COMMIT_SUCCESS");
        }
    }

    public RestApi api() {
        return _api;
    }

    /** Pushes a segment, packed as a .tar.gz file, to an offline table. */
    public void push(String table, File segment) throws Exception {
        try (FileUploadDownloadClient client = new FileUploadDownloadClient()) {
            client.uploadSegment(
                    URI.create(_api.url("/v2/segments")), segment.getName(), segment, table, TableType.OFFLINE);
        }
    }

    /** Public because Helix calls it by reflection. */
    @StateModelInfo(states = "{'OFFLINE','ONLINE','CONSUMING','DROPPED'}", initialState = "OFFLINE")
    public static final class AnyState extends StateModel {
        @Transition(from = "*", to = "*")
        public void onAnyTransition(Message message, NotificationContext context) {}
    }
}
