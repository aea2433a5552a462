package io.pinotconform.cli.evolve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.definition.TableDefinition;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.pinot.spi.data.Schema;

/** Finds where two definitions would store different rows. Indexes do not count, as servers build them on loading. */
public final class RowDifferences {
    private static final List<String> SETTINGS = List.of(
            "/segmentsConfig/timeColumnName",
            "/tableIndexConfig/nullHandlingEnabled",
            "/tableIndexConfig/segmentPartitionConfig",
            "/ingestionConfig/transformConfigs",
            "/ingestionConfig/filterConfig",
            "/ingestionConfig/complexTypeConfig");

    private RowDifferences() {}

    /** Names the places, and quotes no value. */
    public static List<String> between(TableDefinition given, TableDefinition live) {
        Set<String> found = new TreeSet<>();
        compareSchemas(given.schema(), live.schema(), found);
        JsonNode ours = given.tableConfig().toJsonNode();
        JsonNode theirs = live.tableConfig().toJsonNode();
        for (String setting : SETTINGS) {
            if (differ(ours.at(setting), theirs.at(setting))) {
                found.add(setting.substring(1).replace('/', '.'));
            }
        }
        // A cluster without the plugin cannot have the block, and its tables may still be loaded.
        for (ObjectNode liveOptions : live.conformOptions()) {
            for (ObjectNode options : given.conformOptions()) {
                Stream.concat(options.propertyStream(), liveOptions.propertyStream())
                        .map(Map.Entry::getKey)
                        .filter(key -> differ(options.path(key), liveOptions.path(key)))
                        .forEach(key -> found.add("the option " + key));
            }
        }
        return List.copyOf(found);
    }

    private static void compareSchemas(Schema given, Schema live, Set<String> found) {
        Stream.concat(given.getColumnNames().stream(), live.getColumnNames().stream())
                .filter(column -> !Objects.equals(given.getFieldSpecFor(column), live.getFieldSpecFor(column)))
                .forEach(column -> found.add("the column " + column));
        if (given.isEnableColumnBasedNullHandling() != live.isEnableColumnBasedNullHandling()) {
            found.add("enableColumnBasedNullHandling");
        }
        if (!Objects.equals(given.getPrimaryKeyColumns(), live.getPrimaryKeyColumns())) {
            found.add("primaryKeyColumns");
        }
    }

    private static boolean differ(JsonNode one, JsonNode other) {
        return !one.equals(other) && !(isUnset(one) && isUnset(other));
    }

    private static boolean isUnset(JsonNode value) {
        return value.isMissingNode() || value.isNull() || (value.isContainerNode() && value.isEmpty());
    }
}
