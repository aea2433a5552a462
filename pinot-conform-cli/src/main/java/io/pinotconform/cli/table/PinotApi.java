package io.pinotconform.cli.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.cli.output.Http;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.entity.mime.MultipartEntityBuilder;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Calls the REST API of a controller or a broker. It keeps the token out of messages. */
public final class PinotApi {
    public static final String TOKEN_VARIABLE = "PINOT_CONFORM_TOKEN";

    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(10);
    private static final Timeout GET_TIMEOUT = Timeout.ofMinutes(1);
    /** A query may be slow, and the last call of a push waits for the servers to load every segment. */
    private static final Timeout POST_TIMEOUT = Timeout.ofMinutes(60);

    private static final int MAX_QUOTED_CHARS = 500;

    private final String _role;
    private final String _url;
    private final String _token;

    /** The role is "controller" or "broker". */
    public PinotApi(String role, String url, @Nullable String token) {
        _role = role;
        _url = StringUtils.stripEnd(url, "/");
        _token = StringUtils.stripToEmpty(token);
        if (!StringUtils.isAsciiPrintable(_token)) {
            throw new Failure(TOKEN_VARIABLE + " must be one line of ASCII text.");
        }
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
        return send(ClassicRequestBuilder.get(_url + path), path, GET_TIMEOUT);
    }

    /** Null if there is no such thing. */
    @Nullable
    JsonNode find(String path) {
        return sendUnless(Set.of(HttpStatus.SC_NOT_FOUND), ClassicRequestBuilder.get(_url + path), path, GET_TIMEOUT);
    }

    JsonNode post(String path, Map<String, ?> body) {
        return send(withJson(ClassicRequestBuilder.post(_url + path), body), path, POST_TIMEOUT);
    }

    /** Null if there is nothing to act on. */
    @Nullable
    JsonNode postIfFound(String path) {
        return sendUnless(Set.of(HttpStatus.SC_NOT_FOUND), ClassicRequestBuilder.post(_url + path), path, POST_TIMEOUT);
    }

    void put(String path, Map<String, ?> body) {
        send(withJson(ClassicRequestBuilder.put(_url + path), body), path, POST_TIMEOUT);
    }

    void upload(String path, File file) {
        send(uploading(path, file), path, POST_TIMEOUT);
    }

    /** False if a condition in the headers does not hold, or if another upload is in the way. */
    boolean uploadIf(Map<String, String> headers, String path, File file) {
        ClassicRequestBuilder request = uploading(path, file);
        headers.forEach(request::setHeader);
        Set<Integer> conflicts = Set.of(HttpStatus.SC_CONFLICT, HttpStatus.SC_GONE, HttpStatus.SC_PRECONDITION_FAILED);
        return sendUnless(conflicts, request, path, POST_TIMEOUT) != null;
    }

    /** False if there is no such thing. The file must not exist. */
    boolean download(String path, Path file) {
        return execute(ClassicRequestBuilder.get(_url + path), path, POST_TIMEOUT, (response, call) -> {
            if (response.getCode() == HttpStatus.SC_OK) {
                Files.copy(response.getEntity().getContent(), file);
            } else if (response.getCode() != HttpStatus.SC_NOT_FOUND) {
                read(response, call);
            }
            return response.getCode() == HttpStatus.SC_OK;
        });
    }

    private static ClassicRequestBuilder withJson(ClassicRequestBuilder request, Map<String, ?> body) {
        return request.setEntity(JsonFiles.MAPPER.valueToTree(body).toString(), ContentType.APPLICATION_JSON);
    }

    private ClassicRequestBuilder uploading(String path, File file) {
        return ClassicRequestBuilder.post(_url + path)
                .setEntity(MultipartEntityBuilder.create()
                        .addBinaryBody(file.getName(), file)
                        .build());
    }

    private JsonNode send(ClassicRequestBuilder request, String path, Timeout timeout) {
        return execute(request, path, timeout, this::read);
    }

    /** Null for an answer with one of these statuses. */
    private @Nullable JsonNode sendUnless(
            Set<Integer> statuses, ClassicRequestBuilder request, String path, Timeout timeout) {
        Optional<JsonNode> body = execute(
                request,
                path,
                timeout,
                (response, call) ->
                        statuses.contains(response.getCode()) ? Optional.empty() : Optional.of(read(response, call)));
        return body.orElse(null);
    }

    private <T> T execute(
            ClassicRequestBuilder request,
            String path,
            Timeout timeout,
            IOBiFunction<ClassicHttpResponse, String, T> reader) {
        if (!_token.isEmpty()) {
            request.setHeader(HttpHeaders.AUTHORIZATION, _token.contains(" ") ? _token : "Bearer " + _token);
        }
        String call = request.getMethod() + " " + StringUtils.substringBefore(path, "?");
        try (CloseableHttpClient client = Http.client(CONNECT_TIMEOUT, timeout).build()) {
            return client.execute(request.build(), response -> reader.apply(response, call));
        } catch (IOException e) {
            throw new Failure("No answer from the " + _role + " at " + _url + " to " + call + ": "
                    + quote(Failure.reason(e)) + "\nCheck the URL, and that the " + _role + " is running.");
        }
    }

    private JsonNode read(ClassicHttpResponse response, String call) throws IOException {
        int status = response.getCode();
        JsonNode body = parse(response);
        if (status == HttpStatus.SC_OK && body != null) {
            return body;
        }
        String error = body == null ? "" : quote(body.path("error").asText());
        throw new Failure(_url + " answered " + status + " to " + call + (error.isEmpty() ? "." : ": " + error)
                + advice(response));
    }

    /** Null for a body that is not JSON. */
    private static @Nullable JsonNode parse(ClassicHttpResponse response) throws IOException {
        try {
            return response.getEntity() == null
                    ? MissingNode.getInstance()
                    : JsonFiles.MAPPER.readTree(response.getEntity().getContent());
        } catch (JsonProcessingException e) {
            return null;
        }
    }

    private String advice(ClassicHttpResponse response) {
        if (response.containsHeader(HttpHeaders.LOCATION)) {
            return "\nIt redirects to "
                    + quote(response.getFirstHeader(HttpHeaders.LOCATION).getValue())
                    + ", and redirects are not followed. Give the " + _role + "'s own URL.";
        }
        return switch (response.getCode()) {
            case HttpStatus.SC_UNAUTHORIZED, HttpStatus.SC_FORBIDDEN ->
                _token.isEmpty()
                        ? "\nIt wants a token. Set " + TOKEN_VARIABLE + "."
                        : "\nCheck that the token in " + TOKEN_VARIABLE + " may use this table. For basic"
                                + " authentication, it is \"Basic \" and then user:password in Base64.";
            case HttpStatus.SC_NOT_FOUND -> "\nCheck that the table exists, and that the URL is the " + _role + "'s.";
            case HttpStatus.SC_OK -> "\nThe answer is not JSON. Check that the URL is the " + _role + "'s.";
            default -> "";
        };
    }

    /** A server may echo the token, with or without its scheme and its padding. */
    String quote(String text) {
        String secret = StringUtils.stripEnd(_token.substring(_token.lastIndexOf(' ') + 1), "=");
        String safe = secret.isEmpty() ? text : text.replace(secret, "***").replace(encode(secret), "***");
        return StringUtils.abbreviate(safe, MAX_QUOTED_CHARS);
    }
}
