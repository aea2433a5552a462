package io.pinotconform.plugin;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.controller.ControllerClient;
import io.pinotconform.controller.ControllerToken;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.filesystem.PinotFSFactory;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** Reads what {@code schemaURI} and {@code tableConfigURI} name: a path, a controller's URL, or a deep store's URI. */
final class TableFiles {
    private TableFiles() {}

    static Schema schema(String uri) {
        try (InputStream in = open(uri)) {
            Schema schema = JsonUtils.inputStreamToObject(in, Schema.class);
            // Pinot reads any JSON object as a schema, a table config too.
            if (schema.size() == 0) {
                throw new IOException("it has no columns, so it is no schema");
            }
            return schema;
        } catch (IOException | RuntimeException e) {
            throw unreadable("schemaURI", uri, e, "Point it at a schema file, or at /schemas/NAME on the controller.");
        }
    }

    static TableConfig tableConfig(String uri) {
        try (InputStream in = open(uri)) {
            List<JsonNode> tables = TableConfigs.unwrap(JsonUtils.inputStreamToJsonNode(in));
            if (tables.size() > 1) {
                throw new IOException("it has two tables; add ?type=offline or ?type=realtime");
            }
            return JsonUtils.jsonNodeToObject(tables.get(0), TableConfig.class);
        } catch (IOException | RuntimeException e) {
            throw unreadable(
                    "tableConfigURI", uri, e, "Point it at a table config file, or at /tables/NAME on the controller.");
        }
    }

    static boolean isLocal(@Nullable String location) {
        return location != null && (!hasScheme(location) || location.startsWith("file:"));
    }

    private static boolean hasScheme(String location) {
        return location.matches("[A-Za-z][A-Za-z0-9+.-]+:.*");
    }

    private static InputStream open(String location) throws IOException {
        if (!hasScheme(location)) {
            return Files.newInputStream(Path.of(location));
        }
        URI uri = URI.create(location);
        if (!uri.getScheme().matches("https?")) {
            return PinotFSFactory.create(uri.getScheme()).open(uri);
        }
        return new ByteArrayInputStream(
                ControllerClient.patient(ControllerToken.fromEnvironment()).document(uri, null));
    }

    private static ConfigException unreadable(String option, String uri, Exception cause, String fix) {
        String problem = option + " '" + uri + "' cannot be read (" + cause + "). " + fix;
        // A password that someone wrote into the URI is not sent, and must not be logged either.
        return new ConfigException(List.of(problem.replaceAll("://[^/]*@", "://")));
    }
}
