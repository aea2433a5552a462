package io.pinotconform.controller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.assertNull;
import static org.testng.Assert.expectThrows;

import com.sun.net.httpserver.HttpServer;
import io.pinotconform.testing.Case;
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
    public void aWriteIsNeverRepeated() throws IOException {
        _statuses.addAll(List.of(503, 401));
        Request write = new Request("POST", URI.create(_origin), Duration.ofMinutes(1))
                .body("text/plain", 1, out -> out.write('x'));
        assertEquals(client(credentials()).send(write, Response::status), 503);
        assertEquals(client(credentials()).send(write, Response::status), 401);
        assertEquals(_authorizations.size(), 2);
    }

    @Test
    public void anAnswerThatIsCutOffIsReadAgain() throws IOException {
        _server.createContext("/schemas", exchange -> {
            _server.removeContext("/schemas");
            exchange.sendResponseHeaders(200, 2);
            exchange.getResponseBody().write('{');
            exchange.getResponseBody().flush();
            throw new IOException("The server now drops the connection");
        });
        assertEquals(get(Map.of()), "{}");
    }

    @Test
    public void hostsWithAnUnderscoreAreToldApart() throws IOException {
        ControllerToken token = new ControllerToken(credentials()::get, List.of("http://pinot_1:9000"));
        assertEquals(token.headerFor(URI.create("http://pinot_1:9000/tables")), "Bearer " + SECRET);
        assertNull(token.headerFor(URI.create("http://pinot_2:9000/tables")));
        assertNull(token.headerFor(URI.create("http://pinot_1:9001/tables")));
    }

    @Test
    public void aMissingTokenFileIsNotQuoted() {
        Map<String, String> environment =
                Map.of(ControllerToken.TOKEN_FILE, SECRET, ControllerToken.CONTROLLERS, _origin);
        IOException refusal = expectThrows(IOException.class, () -> get(environment));
        Case.assertMentions(refusal, ControllerToken.TOKEN_FILE);
        assertFalse(ExceptionUtils.getStackTrace(refusal).contains(SECRET));
    }

    private Map<String, String> credentials() {
        return Map.of(ControllerToken.TOKEN, SECRET, ControllerToken.CONTROLLERS, _origin);
    }

    private String get(Map<String, String> environment) throws IOException {
        return new String(client(environment).document(URI.create(_origin + "/schemas/x"), null), UTF_8);
    }

    private static ControllerClient client(Map<String, String> environment) {
        return new ControllerClient(new ControllerToken(environment::get), 6, Duration.ZERO);
    }
}
