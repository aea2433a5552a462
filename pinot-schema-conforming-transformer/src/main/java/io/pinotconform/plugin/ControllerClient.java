package io.pinotconform.plugin;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Set;

/** Reads a document from a controller, with credentials, and tries again after a failure that may pass. */
final class ControllerClient {
    private static final int ATTEMPTS = 6;
    private static final int TIMEOUT_MILLIS = 30_000;
    private static final Set<Integer> PASSING_STATUSES = Set.of(408, 429, 500, 502, 503, 504);

    private final ControllerToken _token;
    private final Duration _firstPause;
    private final int _attempts;

    /** The pauses double, and add up to about half a minute. */
    ControllerClient(ControllerToken token) {
        this(token, Duration.ofSeconds(1));
    }

    ControllerClient(ControllerToken token, Duration firstPause) {
        this(token, firstPause, ATTEMPTS);
    }

    /** For a caller that comes back by itself. */
    static ControllerClient tryingOnce(ControllerToken token) {
        return new ControllerClient(token, Duration.ZERO, 1);
    }

    private ControllerClient(ControllerToken token, Duration firstPause, int attempts) {
        _attempts = attempts;
        _token = token;
        _firstPause = firstPause;
    }

    byte[] get(URI uri) throws IOException {
        String authorization = _token.headerFor(uri);
        for (int attempt = 1; ; attempt++) {
            HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
            connection.setRequestProperty("Accept", "application/json");
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            if (authorization != null) {
                connection.setRequestProperty("Authorization", authorization);
                // A redirect could lead the token to another host.
                connection.setInstanceFollowRedirects(false);
            }
            IOException failure;
            boolean mayPass = true;
            try {
                int status = connection.getResponseCode();
                if (status == HttpURLConnection.HTTP_OK) {
                    try (InputStream in = connection.getInputStream()) {
                        return in.readAllBytes();
                    }
                }
                mayPass = PASSING_STATUSES.contains(status);
                String problem = "HTTP status " + status + advice(status, uri, authorization != null);
                failure = status == HttpURLConnection.HTTP_NOT_FOUND
                        ? new FileNotFoundException(problem)
                        : isRefusal(status) ? new RefusedException(problem) : new IOException(problem);
            } catch (IOException e) {
                failure = e;
            } finally {
                connection.disconnect();
            }
            if (!mayPass || attempt == _attempts) {
                throw failure;
            }
            pause(_firstPause.multipliedBy(1L << (attempt - 1)));
        }
    }

    /** The controller wants other credentials. */
    static final class RefusedException extends IOException {
        private static final long serialVersionUID = 1;

        RefusedException(String message) {
            super(message);
        }
    }

    private static boolean isRefusal(int status) {
        return status == HttpURLConnection.HTTP_UNAUTHORIZED || status == HttpURLConnection.HTTP_FORBIDDEN;
    }

    private static String advice(int status, URI uri, boolean sentToken) {
        if (!isRefusal(status)) {
            return "";
        }
        return sentToken
                ? ": the controller refused the token. Give its user the right to read this table and schema"
                : ": the controller wants credentials. In the environment of this process, set "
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
