package io.pinotconform.controller;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link Request}. Its body can be read once, and only while the client's call lasts. */
public final class Response {
    private final HttpURLConnection _connection;
    private final int _status;
    private final boolean _hadToken;

    Response(HttpURLConnection connection, boolean hadToken) throws IOException {
        _connection = connection;
        _status = statusOf(connection);
        _hadToken = hadToken;
    }

    private static int statusOf(HttpURLConnection connection) throws IOException {
        try {
            return connection.getResponseCode();
        } catch (HttpRetryException e) {
            // The JDK's word for a write that was asked for credentials.
            return e.responseCode();
        }
    }

    public int status() {
        return _status;
    }

    /** Whether the server wants other credentials. */
    public boolean isRefusal() {
        return _status == HttpURLConnection.HTTP_UNAUTHORIZED || _status == HttpURLConnection.HTTP_FORBIDDEN;
    }

    /** Whether the request carried a token. */
    public boolean hadToken() {
        return _hadToken;
    }

    /** Where it redirects to, if it does. */
    public @Nullable String location() {
        return _connection.getHeaderField("Location");
    }

    public byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        copyTo(bytes);
        return bytes.toByteArray();
    }

    public void copyTo(OutputStream out) throws IOException {
        // The client closes the connection. Closing this stream would keep it for a later call, which may be a write.
        InputStream in = _status < HttpURLConnection.HTTP_BAD_REQUEST
                ? _connection.getInputStream()
                : _connection.getErrorStream();
        // The JDK takes a connection that closes early for the end of the body.
        if (in != null && in.transferTo(out) < _connection.getContentLengthLong()) {
            throw new EOFException("the answer was cut off");
        }
    }
}
