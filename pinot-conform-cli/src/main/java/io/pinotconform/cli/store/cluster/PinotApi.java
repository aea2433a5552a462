package io.pinotconform.cli.store.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.controller.ControllerClient;
import io.pinotconform.controller.ControllerToken;
import io.pinotconform.controller.Request;
import io.pinotconform.controller.Response;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.entity.mime.MultipartEntityBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Calls the REST API of a controller or a broker. It keeps the token out of messages. */
public final class PinotApi {
    public static final String TOKEN_VARIABLE = ControllerToken.TOKEN + " or " + ControllerToken.TOKEN_FILE;

    private static final Duration GET_TIMEOUT = Duration.ofMinutes(1);
    /** A query may be slow, and the last call of a push waits for the servers to load every segment. */
    private static final Duration POST_TIMEOUT = Duration.ofMinutes(60);

    private static final int MAX_QUOTED_CHARS = 500;

    private final String _role;
    private final String _url;
    private final ControllerClient _client;
    private final @Nullable String _database;

    /** The role is "controller" or "broker". The token comes from the environment. */
    public PinotApi(String role, String url, UnaryOperator<@Nullable String> environment) {
        this(role, StringUtils.stripEnd(url, "/"), client(url, environment), null);
    }

    private PinotApi(String role, String url, ControllerClient client, @Nullable String database) {
        _role = role;
        _url = url;
        _client = client;
        _database = database;
    }

    private static ControllerClient client(String url, UnaryOperator<@Nullable String> environment) {
        ControllerToken token = new ControllerToken(environment, List.of(url));
        try {
            // A bad token should not look like a cluster that does not answer.
            token.headerFor(URI.create(url));
        } catch (IOException e) {
            throw new Failure(e.getMessage() + ".");
        }
        return ControllerClient.interactive(token);
    }

    /** The same, for calls about the tables of one database. Null is the default database. */
    PinotApi inDatabase(@Nullable String database) {
        return new PinotApi(_role, _url, _client, database);
    }

    public static boolean isUrl(String text) {
        try {
            URI uri = new URI(text);
            return ("http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme()))
                    && uri.getRawAuthority() != null
                    && StringUtils.containsNone(text, "@?#");
        } catch (URISyntaxException e) {
            return false;
        }
    }

    /** Text as a part of a path or a query. */
    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public String url() {
        return _url;
    }

    JsonNode get(String path) {
        return execute(request("GET", path), path, this::read);
    }

    /** Null if there is no such thing. */
    @Nullable
    JsonNode find(String path) {
        return sendUnless(Set.of(HttpStatus.SC_NOT_FOUND), request("GET", path), path);
    }

    JsonNode post(String path, Map<String, ?> body) {
        return execute(withJson(request("POST", path), body), path, this::read);
    }

    /** Null if there is nothing to act on. */
    @Nullable
    JsonNode postIfFound(String path) {
        return sendUnless(Set.of(HttpStatus.SC_NOT_FOUND), withJson(request("POST", path), Map.of()), path);
    }

    void put(String path, Map<String, ?> body) {
        execute(withJson(request("PUT", path), body), path, this::read);
    }

    void upload(String path, File file) {
        execute(uploading(path, file), path, this::read);
    }

    /** False if a condition in the headers does not hold, or if another upload is in the way. */
    boolean uploadIf(Map<String, String> headers, String path, File file) {
        Request request = uploading(path, file);
        headers.forEach(request::header);
        Set<Integer> conflicts = Set.of(HttpStatus.SC_CONFLICT, HttpStatus.SC_GONE, HttpStatus.SC_PRECONDITION_FAILED);
        return sendUnless(conflicts, request, path) != null;
    }

    /** False if there is no such thing. */
    boolean download(String path, Path file) {
        // A controller may first have to fetch the whole file from the deep store.
        return execute(request("GET", path, POST_TIMEOUT), path, (response, call) -> {
            if (response.status() == HttpStatus.SC_OK) {
                try (OutputStream out = Files.newOutputStream(file)) {
                    response.copyTo(out);
                }
            } else if (response.status() != HttpStatus.SC_NOT_FOUND) {
                read(response, call);
            }
            return response.status() == HttpStatus.SC_OK;
        });
    }

    private Request request(String method, String path) {
        return request(method, path, method.equals("GET") ? GET_TIMEOUT : POST_TIMEOUT);
    }

    private Request request(String method, String path, Duration timeout) {
        return new Request(method, URI.create(_url + path), timeout).inDatabase(_database);
    }

    private static Request withJson(Request request, Map<String, ?> body) {
        byte[] json = JsonFiles.MAPPER.valueToTree(body).toString().getBytes(UTF_8);
        return request.body(ContentType.APPLICATION_JSON.toString(), json.length, out -> out.write(json));
    }

    private Request uploading(String path, File file) {
        HttpEntity form = MultipartEntityBuilder.create()
                .addBinaryBody(file.getName(), file)
                .build();
        return request("POST", path).body(form.getContentType(), form.getContentLength(), form::writeTo);
    }

    /** Null for an answer with one of these statuses. */
    private @Nullable JsonNode sendUnless(Set<Integer> statuses, Request request, String path) {
        Optional<JsonNode> body = execute(
                request,
                path,
                (response, call) ->
                        statuses.contains(response.status()) ? Optional.empty() : Optional.of(read(response, call)));
        return body.orElse(null);
    }

    private <T> T execute(Request request, String path, IOBiFunction<Response, String, T> reader) {
        String call = request.method() + " " + StringUtils.substringBefore(path, "?");
        try {
            return _client.send(request, response -> reader.apply(response, call));
        } catch (IOException e) {
            throw new Failure("No answer from the " + _role + " at " + _url + " to " + call + ": "
                    + quote(Failure.reason(e)) + "\nCheck the URL, and that the " + _role + " is running."
                    + (_url.regionMatches(true, 0, "https", 0, "https".length())
                            ? " Certificates go in -Djavax.net.ssl.trustStore and -Djavax.net.ssl.keyStore."
                            : ""));
        }
    }

    private JsonNode read(Response response, String call) throws IOException {
        JsonNode body = parse(response);
        if (response.status() == HttpStatus.SC_OK && body != null) {
            return body;
        }
        String error = body == null ? "" : quote(body.path("error").asText());
        throw new Failure(_url + " answered " + response.status() + " to " + call
                + (error.isEmpty() ? "." : ": " + error) + advice(response));
    }

    /** Null for a body that is not JSON. */
    private static @Nullable JsonNode parse(Response response) throws IOException {
        try {
            return JsonFiles.MAPPER.readTree(response.bytes());
        } catch (JsonProcessingException e) {
            return null;
        }
    }

    private String advice(Response response) {
        String location = response.location();
        if (location != null) {
            return "\nIt redirects to " + quote(location) + ", and redirects are not followed. Give the " + _role
                    + "'s own URL.";
        }
        if (response.isRefusal()) {
            return response.hadToken()
                    ? "\nCheck that the token in " + TOKEN_VARIABLE + " may use this table. For basic"
                            + " authentication, it is \"Basic \" and then user:password in Base64."
                    : "\nIt wants a token. Set " + TOKEN_VARIABLE + ".";
        }
        return switch (response.status()) {
            case HttpStatus.SC_NOT_FOUND -> "\nCheck that the table exists, and that the URL is the " + _role + "'s.";
            case HttpStatus.SC_OK -> "\nThe answer is not JSON. Check that the URL is the " + _role + "'s.";
            default -> "";
        };
    }

    /** A server's words, as they may be shown. */
    String quote(String text) {
        return StringUtils.abbreviate(_client.withoutToken(text), MAX_QUOTED_CHARS);
    }
}
