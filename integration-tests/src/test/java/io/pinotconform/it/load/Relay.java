package io.pinotconform.it.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.pinotconform.it.controller.RestApi;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands between a target's loads and its controller, on the loopback address, and spoils the calls to one path. */
final class Relay implements AutoCloseable {
    interface Fault {
        void answer(HttpExchange exchange, Relay relay) throws IOException;
    }

    /** The Authorization header of each call. */
    final List<String> _tokens = new CopyOnWriteArrayList<>();

    private final HttpClient _client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpServer _server = HttpServer.create(new InetSocketAddress(RestApi.HOST, 0), 0);
    private final Target _target;
    volatile String _path;

    Relay(Target target, String path, Fault fault) throws IOException {
        _target = target;
        _path = path;
        _server.createContext("/", exchange -> {
            _tokens.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
            if (exchange.getRequestURI().getPath().contains(_path)) {
                fault.answer(exchange, this);
            } else {
                HttpResponse<String> response = forward(exchange);
                reply(exchange, response.statusCode(), response.body());
            }
        });
        _server.start();
        target._url = new RestApi(_server.getAddress().getPort()).url("");
    }

    static void reply(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    HttpResponse<String> forward(HttpExchange exchange) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(_target._api.url(exchange.getRequestURI().toString())))
                .header(
                        "Content-Type",
                        Objects.requireNonNullElse(
                                exchange.getRequestHeaders().getFirst("Content-Type"), "application/json"))
                .method(
                        exchange.getRequestMethod(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                exchange.getRequestBody().readAllBytes()))
                .build();
        return _client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    /** Passes every call on from now. */
    void mend() {
        _path = "no path";
    }

    @Override
    public void close() {
        _server.stop(0);
        _target._url = _target._api.url("");
    }
}
