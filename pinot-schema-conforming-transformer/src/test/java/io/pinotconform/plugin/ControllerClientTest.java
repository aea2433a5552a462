package io.pinotconform.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.expectThrows;

import com.sun.net.httpserver.HttpServer;
import io.pinotconform.config.ConfigException;
import io.pinotconform.testing.Case;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.DataProvider;
import org.testng.annotations.Test;

public class ControllerClientTest {
    private static final String SECRET = "s3cret";

    private final List<Integer> _statuses = new CopyOnWriteArrayList<>();
    private final List<String> _authorizations = new CopyOnWriteArrayList<>();
    private HttpServer _server;
    private String _origin;

    @BeforeMethod
    public void start() throws IOException {
        _statuses.clear();
        _authorizations.clear();
        _server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        _origin = "http://127.0.0.1:" + _server.getAddress().getPort();
        _server.createContext("/", exchange -> {
            _authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
            exchange.getResponseHeaders().add("Location", _origin + "/elsewhere");
            exchange.sendResponseHeaders(_statuses.isEmpty() ? 200 : _statuses.remove(0), 2);
            exchange.getResponseBody().write("{}".getBytes(UTF_8));
            exchange.close();
        });
        _server.start();
    }

    @AfterMethod
    public void stop() {
        _server.stop(0);
    }

    @DataProvider
    Object[][] listedControllers() {
        return new Object[][] {
            {"http://127.0.0.1:PORT", "Bearer " + SECRET},
            {"https://other:9000, HTTP://127.0.0.1:PORT/", "Bearer " + SECRET},
            {"", "null"},
            {"http://127.0.0.1", "null"},
            {"https://127.0.0.1:PORT", "null"},
            {"http://localhost:PORT", "null"},
        };
    }

    @Test(dataProvider = "listedControllers")
    public void theTokenGoesOnlyToAListedController(String controllers, String sent) throws IOException {
        String listed = controllers.replace("PORT", "" + _server.getAddress().getPort());
        get(Map.of(ControllerToken.TOKEN, SECRET, ControllerToken.CONTROLLERS, listed));
        assertEquals(_authorizations, List.of(sent));
    }

    @Test
    public void aTokenFileIsReadEachTime() throws IOException {
        Path file = Files.createTempFile("token", "");
        Map<String, String> environment =
                Map.of(ControllerToken.TOKEN_FILE, file.toString(), ControllerToken.CONTROLLERS, _origin);
        for (String token : List.of("Basic old\n", "new")) {
            Files.writeString(file, token);
            get(environment);
        }
        Files.delete(file);
        assertEquals(_authorizations, List.of("Basic old", "Bearer new"));
    }

    @Test
    public void aTokenFollowsNoRedirect() {
        _statuses.add(302);
        Case.assertMentions(expectThrows(IOException.class, () -> get(credentials())), "302");
        assertEquals(_authorizations.size(), 1);
    }

    @Test
    public void aPassingFailureIsTriedAgain() throws IOException {
        _statuses.addAll(List.of(503, 500, 429, 502, 504));
        assertEquals(get(Map.of()), "{}");
    }

    @Test
    public void aLastingFailureEnds() {
        _statuses.addAll(List.of(503, 503, 503, 503, 503, 503));
        Case.assertMentions(expectThrows(IOException.class, () -> get(Map.of())), "503");
    }

    @Test
    public void aRefusalSaysWhatToDoAndIsNotRepeated() {
        _statuses.addAll(List.of(401, 403));
        Case.assertMentions(expectThrows(IOException.class, () -> get(Map.of())), ControllerToken.TOKEN_FILE, _origin);
        IOException refusal = expectThrows(IOException.class, () -> get(credentials()));
        Case.assertMentions(refusal, "refused the token");
        assertFalse(ExceptionUtils.getStackTrace(refusal).contains(SECRET));
        assertEquals(_authorizations.size(), 2);
    }

    @Test
    public void aPasswordInAUriIsNeitherSentNorShown() {
        _statuses.add(404);
        String uri = _origin.replace("//", "//admin:" + SECRET + "@");
        ConfigException refusal = expectThrows(ConfigException.class, () -> TableFiles.schema(uri));
        assertFalse(ExceptionUtils.getStackTrace(refusal).contains(SECRET));
        assertEquals(_authorizations, List.of("null"));
    }

    @Test
    public void theDecoderRouteReadsNoUri() throws Exception {
        TestTable table = TestTable.of("{'columns':{'n':'INT'}}")
                .withOptions(Map.of("schemaURI", _origin + "/schemas/x", "tableConfigURI", _origin + "/tables/x"));
        String record = Json.text("{'n':1,'x':2}");
        Route.DECODER.ingest(table, record).assertRestores(record);
        Route.WRAPPING_DECODER.ingest(table, record).assertRestores(record);
        assertEquals(_authorizations, List.of());
    }

    private Map<String, String> credentials() {
        return Map.of(ControllerToken.TOKEN, SECRET, ControllerToken.CONTROLLERS, _origin);
    }

    private String get(Map<String, String> environment) throws IOException {
        ControllerClient client = new ControllerClient(new ControllerToken(environment::get), Duration.ZERO);
        return new String(client.get(URI.create(_origin + "/schemas/x")), UTF_8);
    }
}
