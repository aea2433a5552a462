package io.pinotconform.engine.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.BlockJson;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.Layout;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;

/**
 * Checks {@code sourceFieldConfigs}, with which Pinot 1.6 converts fields for the functions that read them.
 *
 * <p>A conversion must run after our enricher, on every route. Before it, Pinot would extract only the converted fields
 * of a record, and the original values would be lost. In a minion task it would run before a stored row has its source
 * fields back, so that a filter would see other types than at ingestion.
 */
final class SourceConversions {
    private static final String EARLY = "preComplexTypeTransform";

    private SourceConversions() {}

    static void check(Layout layout) {
        // Read as JSON, because older versions of Pinot lack the getters.
        JsonNode ingestion = layout.ingestionConfig().toJsonNode();
        List<String> problems = new ArrayList<>();
        for (JsonNode conversion : ingestion.path("sourceFieldConfigs")) {
            String name = conversion.path("name").asText();
            if (layout.schema().hasColumn(name) && !StreamDataDecoderImpl.isSpecialKeyType(name)) {
                problems.add("sourceFieldConfigs would convert the column '" + name + "', whose value could then not be"
                        + " restored. Remove the entry: a function gets a column's value in the column's type.");
            } else if (conversion.path(EARLY).asBoolean() || !ourEnricherIsEarly(layout)) {
                problems.add("sourceFieldConfigs would convert '" + name + "' before the record is conformed. Set \""
                        + EARLY + "\": true beside \"enricherType\": \"" + BlockOptions.ENRICHER_TYPE
                        + "\", and not in sourceFieldConfigs.");
            }
        }
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
    }

    private static boolean ourEnricherIsEarly(Layout layout) {
        return BlockJson.in(layout.tableConfig().toJsonNode()).stream().anyMatch(BlockJson::isEarly);
    }
}
