package io.pinotconform.plugin;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertFalse;
import static org.testng.Assert.expectThrows;

import com.sun.net.httpserver.HttpServer;
import io.pinotconform.config.ConfigException;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.Route;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.testng.annotations.AfterMethod;
import org.testng.annotations.BeforeMethod;
import org.testng.annotations.Test;

public class TableFilesTest {
    private static final String SECRET = "s3cret";

    private final List<String> _authorizations = new CopyOnWriteArrayList<>();
    private HttpServer _server;
    private String _origin;

    @BeforeMethod
    public void start() throws IOException {
        _authorizations.clear();
        _server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        _origin = "http://127.0.0.1:" + _server.getAddress().getPort();
        _server.createContext("/", exchange -> {
            _authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
            exchange.sendResponseHeaders(404, -1);
            exchange.close();
        });
        _server.start();
    }

    @AfterMethod
    public void stop() {
        _server.stop(0);
    }

    @Test
    public void aPasswordInAUriIsNeitherSentNorShown() {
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
}
