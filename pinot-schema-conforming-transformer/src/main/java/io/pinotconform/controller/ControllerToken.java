package io.pinotconform.controller;

import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The credentials for a controller. Whoever can edit a table config chooses its URIs, so the token and the hosts that
 * may have it both come from whoever started the process.
 */
public final class ControllerToken {
    public static final String TOKEN = "PINOT_CONFORM_TOKEN";
    public static final String TOKEN_FILE = "PINOT_CONFORM_TOKEN_FILE";
    public static final String CONTROLLERS = "PINOT_CONFORM_CONTROLLERS";

    private final UnaryOperator<@Nullable String> _environment;
    private final List<String> _controllers;

    /** For the controllers that the environment lists. */
    public ControllerToken(UnaryOperator<@Nullable String> environment) {
        this(environment, List.of(StringUtils.split(StringUtils.stripToEmpty(environment.apply(CONTROLLERS)), ", ")));
    }

    /** For the URLs that a user gave on the command line. */
    public ControllerToken(UnaryOperator<@Nullable String> environment, List<String> controllers) {
        _environment = environment;
        _controllers = List.copyOf(controllers);
    }

    public static ControllerToken fromEnvironment() {
        return new ControllerToken(System::getenv);
    }

    /** The Authorization header for the URI, or null. The file is read each time, so that it can be rotated. */
    public @Nullable String headerFor(URI uri) throws IOException {
        for (String controller : _controllers) {
            URI listed = URI.create(controller);
            if (uri.getScheme().equalsIgnoreCase(listed.getScheme())
                    && origin(listed).equals(origin(uri))) {
                return header();
            }
        }
        return null;
    }

    private @Nullable String header() throws IOException {
        String file = variable(TOKEN_FILE);
        String token = file.isEmpty() ? variable(TOKEN) : read(Path.of(file));
        if (!StringUtils.isAsciiPrintable(token)) {
            throw new IOException((file.isEmpty() ? TOKEN : file) + " must be one line of ASCII text");
        }
        return token.isEmpty() ? null : token.contains(" ") ? token : "Bearer " + token;
    }

    /** The message does not quote the variable, in case it holds the token itself. */
    private static String read(Path file) throws IOException {
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new IOException(TOKEN_FILE + " must name a text file that this process can read ("
                    + e.getClass().getSimpleName() + ")");
        }
    }

    /** The scheme, the host and the port. A URI has no host where its name holds an underscore, but a URL has. */
    static String origin(URI uri) throws MalformedURLException {
        URL url = uri.toURL();
        int port = url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
        return (url.getProtocol() + "://" + url.getHost() + ":" + port).toLowerCase(Locale.ROOT);
    }

    private String variable(String name) {
        return StringUtils.stripToEmpty(_environment.apply(name));
    }
}
