package io.pinotconform.plugin;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The credentials for a controller. Whoever can edit a table config chooses its URIs, so the token and the hosts that
 * may have it both come from the process's environment.
 */
final class ControllerToken {
    static final String TOKEN = "PINOT_CONFORM_TOKEN";
    static final String TOKEN_FILE = "PINOT_CONFORM_TOKEN_FILE";
    static final String CONTROLLERS = "PINOT_CONFORM_CONTROLLERS";

    private final UnaryOperator<@Nullable String> _environment;

    ControllerToken(UnaryOperator<@Nullable String> environment) {
        _environment = environment;
    }

    static ControllerToken fromEnvironment() {
        return new ControllerToken(System::getenv);
    }

    List<String> controllers() {
        return List.of(StringUtils.split(variable(CONTROLLERS), ", "));
    }

    /** The Authorization header for the URI, or null. The file is read each time, so that it can be rotated. */
    @Nullable
    String headerFor(URI uri) throws IOException {
        if (controllers().stream()
                .noneMatch(controller -> origin(URI.create(controller)).equals(origin(uri)))) {
            return null;
        }
        String file = variable(TOKEN_FILE);
        String token = file.isEmpty()
                ? variable(TOKEN)
                : Files.readString(Path.of(file)).strip();
        if (!StringUtils.isAsciiPrintable(token)) {
            throw new IOException((file.isEmpty() ? TOKEN : file) + " must be one line of ASCII text");
        }
        return token.isEmpty() ? null : token.contains(" ") ? token : "Bearer " + token;
    }

    /** The scheme, the host and the port. */
    static String origin(URI uri) {
        int usualPort = "https".equalsIgnoreCase(uri.getScheme()) ? 443 : 80;
        return (uri.getScheme() + "://" + uri.getHost() + ":" + (uri.getPort() < 0 ? usualPort : uri.getPort()))
                .toLowerCase(Locale.ROOT);
    }

    private String variable(String name) {
        return StringUtils.stripToEmpty(_environment.apply(name));
    }
}
