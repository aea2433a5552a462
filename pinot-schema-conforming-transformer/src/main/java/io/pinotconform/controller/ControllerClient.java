package io.pinotconform.controller;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Set;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Calls a controller or a broker, with credentials. A read is tried again after a failure that may pass. A write never
 * is, because it may have happened. Thread-safe.
 */
public final class ControllerClient {
    private static final Duration DOCUMENT_TIMEOUT = Duration.ofSeconds(30);
    private static final Set<Integer> PASSING_STATUSES = Set.of(408, 429, 500, 502, 503, 504);

    private final ControllerToken _token;
    private final int _attempts;
    private final Duration _firstPause;
    private volatile @Nullable String _lastAuthorization;

    /** The pauses between the attempts double. */
    ControllerClient(ControllerToken token, int attempts, Duration firstPause) {
        _token = token;
        _attempts = attempts;
        _firstPause = firstPause;
    }

    /** For ingestion, which should outlast a controller's restart. The pauses add up to about half a minute. */
    public static ControllerClient patient(ControllerToken token) {
        return new ControllerClient(token, 6, Duration.ofSeconds(1));
    }

    /** For a person, who should soon hear of a wrong URL. */
    public static ControllerClient interactive(ControllerToken token) {
        return new ControllerClient(token, 3, Duration.ofMillis(250));
    }

    /** The database in a name such as {@code prod.logs}, or null if it has none. */
    public static @Nullable String databaseOf(String table) {
        return table.contains(".") ? StringUtils.substringBefore(table, ".") : null;
    }

    /** Gives what the reader makes of the last answer, whatever its status. The reader may run for each attempt. */
    public <T> T send(Request request, IOFunction<Response, T> reader) throws IOException {
        String authorization = _token.headerFor(request.uri());
        _lastAuthorization = authorization;
        for (int attempt = 1; ; attempt++) {
            boolean isLast = attempt == _attempts || !request.isRead();
            HttpURLConnection connection = request.open(authorization);
            try {
                request.writeBody(connection);
                Response response = new Response(connection, authorization != null);
                if (isLast || !PASSING_STATUSES.contains(response.status())) {
                    // After a 200, only the transfer can fail.
                    isLast |= response.status() != HttpURLConnection.HTTP_OK;
                    return reader.apply(response);
                }
            } catch (IOException e) {
                if (isLast) {
                    throw e;
                }
            } finally {
                connection.disconnect();
            }
            pause(_firstPause.multipliedBy(1L << (attempt - 1)));
        }
    }

    /**
     * Reads a JSON document for the plugin.
     *
     * @throws FileNotFoundException if there is no such document
     *
     */
    public byte[] document(URI uri, @Nullable String database) throws IOException {
        Request request = new Request("GET", uri, DOCUMENT_TIMEOUT)
                .header("Accept", "application/json")
                .inDatabase(database)
                .followingRedirects();
        return send(request, response -> {
            if (response.status() == HttpURLConnection.HTTP_OK) {
                return response.bytes();
            }
            String problem = "HTTP status " + response.status();
            if (response.isRefusal()) {
                throw new IOException(problem + ": " + advice(uri, response.hadToken()));
            }
            throw response.status() == HttpURLConnection.HTTP_NOT_FOUND
                    ? new FileNotFoundException(problem)
                    : new IOException(problem);
        });
    }

    /** Takes the token out of an answer's text. A server may echo it, with or without its scheme and its padding. */
    public String withoutToken(String text) {
        String header = StringUtils.defaultString(_lastAuthorization);
        String secret = StringUtils.stripEnd(header.substring(header.lastIndexOf(' ') + 1), "=");
        return secret.isEmpty() ? text : text.replace(secret, "***").replace(URLEncoder.encode(secret, UTF_8), "***");
    }

    private static String advice(URI uri, boolean sentToken) throws IOException {
        return sentToken
                ? "the controller refused the token. Give its user the right to read this table and schema"
                : "the controller wants credentials. In the environment of this process, set "
                        + ControllerToken.TOKEN + " or " + ControllerToken.TOKEN_FILE + ", and list "
                        + ControllerToken.origin(uri) + " in " + ControllerToken.CONTROLLERS;
    }

    private static void pause(Duration pause) throws InterruptedIOException {
        try {
            Thread.sleep(pause.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting to try again");
        }
    }
}
