package io.pinotconform.plugin.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.controller.ControllerClient;
import io.pinotconform.controller.ControllerToken;
import io.pinotconform.query.PathTable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;

/** Reads from a controller what a broker needs to know of a table. */
final class ControllerTables {
    private static final String DEFAULT_DATABASE = "default";

    private final List<String> _controllers;
    private final ControllerClient _client;

    /** A controller that has failed is asked last. */
    private volatile int _first;

    ControllerTables(ControllerToken token) {
        _controllers = token.controllers();
        _client = ControllerClient.tryingOnce(token);
    }

    /**
     * The table of this name in a FROM clause. Empty if there is none, if it lacks our block, or if the name is
     * ambiguous.
     */
    Optional<PathTable> read(String name) throws IOException {
        JsonNode wrapped = get("tables", name);
        List<TableConfig> halves = new ArrayList<>();
        for (JsonNode half : TableConfigs.wrapped(wrapped).values()) {
            halves.add(JsonUtils.jsonNodeToObject(half, TableConfig.class));
        }
        if (halves.stream().noneMatch(TableConfigs::hasBlock) || hasNamesake(name)) {
            return Optional.empty();
        }
        Schema schema =
                JsonUtils.jsonNodeToObject(get("schemas", TableNameBuilder.extractRawTableName(name)), Schema.class);
        return Optional.of(PathTable.of(halves, schema));
    }

    /** Pinot does not tell a rewriter the query's database, so a bare name could mean a table of any of them. */
    private boolean hasNamesake(String name) throws IOException {
        if (name.contains(".")) {
            return false;
        }
        for (JsonNode database : getIfAllowed("databases", "")) {
            if (!database.asText().equals(DEFAULT_DATABASE)
                    && !getIfAllowed("tables", database.asText() + "." + name).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** A user who may read only some tables cannot look for namesakes, and finds none. */
    private JsonNode getIfAllowed(String kind, String name) throws IOException {
        try {
            return get(kind, name);
        } catch (ControllerClient.RefusedException e) {
            return JsonUtils.newObjectNode();
        }
    }

    /** From the first controller that answers. What it does not have is an empty node. */
    private JsonNode get(String kind, String name) throws IOException {
        IOException failure = new IOException("set " + ControllerToken.CONTROLLERS + " in the broker's environment");
        String path = "/" + kind + (name.isEmpty() ? "" : "/" + URLEncoder.encode(name, UTF_8));
        int first = _first;
        for (int i = first; i < first + _controllers.size(); i++) {
            String controller = _controllers.get(i % _controllers.size());
            try {
                URI uri = URI.create(StringUtils.stripEnd(controller, "/") + path);
                return JsonUtils.bytesToJsonNode(_client.document(uri, ControllerClient.databaseOf(name)));
            } catch (FileNotFoundException e) {
                return JsonUtils.newObjectNode();
            } catch (IOException e) {
                failure = e;
                _first = (i + 1) % _controllers.size();
            }
        }
        throw failure;
    }
}
