package io.pinotconform.it.controller;

import static org.testng.Assert.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.testing.Json;
import io.pinotconform.testing.TestTable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** The REST API of a controller, broker or server on the loopback address. */
public record RestApi(int port) {
    public static final String HOST = "127.0.0.1";

    // Pinot's HTTP server does not take the upgrade to HTTP/2.
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Answer(int status, String text) {
        /** The body of an answer that must be a success. */
        public JsonNode json() {
            assertEquals(status, 200, text);
            return Json.parse(text);
        }

        /** The message of an answer that must be a refusal. */
        public String refusal() {
            assertEquals(status, 400, text);
            return Json.parse(text).path("error").asText();
        }
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
            return socket.getLocalPort();
        }
    }

    public String url(String path) {
        return "http://" + HOST + ":" + port + path;
    }

    public Answer get(String path) throws IOException, InterruptedException {
        return send("GET", path, "");
    }

    public Answer post(String path, Object json) throws IOException, InterruptedException {
        return send("POST", path, json);
    }

    /** For a controller: adds the schema and the table, which it must accept. */
    public void add(TestTable table) throws IOException, InterruptedException {
        post("/schemas", table.schema().toSingleLineJsonString()).json();
        post("/tables", table.tableConfig().toJsonString()).json();
    }

    public Answer send(String method, String path, Object json) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url(path)))
                .header("Content-Type", "application/json")
                .timeout(Duration.ofMinutes(2))
                .method(method, HttpRequest.BodyPublishers.ofString(json.toString()))
                .build();
        HttpResponse<String> response = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
        return new Answer(response.statusCode(), response.body());
    }
}
