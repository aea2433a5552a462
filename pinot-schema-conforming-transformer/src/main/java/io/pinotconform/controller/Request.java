package io.pinotconform.controller;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;
import org.apache.pinot.spi.utils.CommonConstants;
import org.jspecify.annotations.Nullable;

/** One call, which one thread builds and then gives to a {@link ControllerClient}. */
public final class Request {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private final String _method;
    private final URI _uri;
    private final Duration _readTimeout;
    private final Map<String, String> _headers = new HashMap<>(Map.of("Accept", "*/*"));
    private boolean _mayRedirect;
    private long _length;
    private IOConsumer<OutputStream> _body = out -> {};

    public Request(String method, URI uri, Duration readTimeout) {
        _method = method;
        _uri = uri;
        _readTimeout = readTimeout;
    }

    public Request header(String name, String value) {
        _headers.put(name, value);
        return this;
    }

    /** Some of Pinot's calls refuse a table outside the default database unless a header names that database too. */
    public Request inDatabase(@Nullable String database) {
        return database == null ? this : header(CommonConstants.DATABASE, database);
    }

    public Request body(String contentType, long length, IOConsumer<OutputStream> writer) {
        _length = length;
        _body = writer;
        return header("Content-Type", contentType);
    }

    /** It holds only for a call without a token, which a redirect could lead to another host. */
    Request followingRedirects() {
        _mayRedirect = true;
        return this;
    }

    public String method() {
        return _method;
    }

    URI uri() {
        return _uri;
    }

    boolean isRead() {
        return _method.equals("GET");
    }

    /**
     * This kind of connection takes its certificates from the {@code javax.net.ssl} properties, and inside Pinot from
     * Pinot's own TLS settings.
     */
    HttpURLConnection open(@Nullable String authorization) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) _uri.toURL().openConnection();
        connection.setRequestMethod(_method);
        connection.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
        connection.setReadTimeout((int) _readTimeout.toMillis());
        connection.setInstanceFollowRedirects(_mayRedirect && authorization == null);
        // A write that finds a kept connection closed could not be repeated.
        connection.setRequestProperty("Connection", "close");
        _headers.forEach(connection::setRequestProperty);
        if (authorization != null) {
            connection.setRequestProperty("Authorization", authorization);
        }
        return connection;
    }

    void writeBody(HttpURLConnection connection) throws IOException {
        if (isRead()) {
            return;
        }
        connection.setDoOutput(true);
        // Otherwise the JDK holds the body in memory, and sends it again if the answer is lost.
        connection.setFixedLengthStreamingMode(_length);
        try (OutputStream out = connection.getOutputStream()) {
            _body.accept(out);
        }
    }
}
