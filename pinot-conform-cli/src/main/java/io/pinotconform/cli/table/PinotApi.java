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
import java.util.Map;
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

    JsonNode post(String path, Map<String, ?> body) {
        String json = JsonFiles.MAPPER.valueToTree(body).toString();
        return send(
                ClassicRequestBuilder.post(_url + path).setEntity(json, ContentType.APPLICATION_JSON),
                path,
                POST_TIMEOUT);
    }

    void upload(String path, File file) {
        send(
                ClassicRequestBuilder.post(_url + path)
                        .setEntity(MultipartEntityBuilder.create()
                                .addBinaryBody(file.getName(), file)
                                .build()),
                path,
                POST_TIMEOUT);
    }

    private JsonNode send(ClassicRequestBuilder request, String path, Timeout timeout) {
        if (!_token.isEmpty()) {
            request.setHeader(HttpHeaders.AUTHORIZATION, _token.contains(" ") ? _token : "Bearer " + _token);
        }
        String call = request.getMethod() + " " + StringUtils.substringBefore(path, "?");
        try (CloseableHttpClient client = Http.client(CONNECT_TIMEOUT, timeout).build()) {
            return client.execute(request.build(), response -> read(response, call));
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
