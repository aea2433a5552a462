package io.pinotconform.cli.migrate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.failure.Failure;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.pinot.spi.config.table.ingestion.SchemaConformingTransformerConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.JsonUtils;

/** Turns the built-in's block into our options, with the values that Pinot would have used. */
final class BuiltInOptions {
    private static final Set<String> OLDER_NAMES = Set.of(
            "fieldPathsToKeepSameAsInput",
            "fieldPathsToKeepSameAsInputWithIndex",
            "mergedTextIndexBinaryTokenDetectionMinLength");

    private BuiltInOptions() {}

    static ObjectNode translate(JsonNode block, Schema schema, Consumer<String> notes) {
        // Pinot reports no name for extras that are switched off, though earlier rows may have filled them.
        ObjectNode options = (ObjectNode) bind(block)
                .setEnableIndexableExtras(true)
                .setEnableUnindexableExtras(true)
                .toJsonNode();
        options.put("enableIndexableExtras", bind(block).isEnableIndexableExtras());
        options.put("enableUnindexableExtras", bind(block).isEnableUnindexableExtras());
        block.fieldNames().forEachRemaining(name -> {
            if (!options.has(name) && !OLDER_NAMES.contains(name)) {
                notes.accept("Left out '" + name + "', which the built-in does not know and ignored.");
            }
        });
        leaveOutMissingColumns(options, schema, notes);
        for (JsonNode path : options.path("fieldPathsToDrop")) {
            if (path.asText().contains("*")) {
                notes.accept("warning: the * in " + path + " of fieldPathsToDrop was a plain character, and is now"
                        + " a wildcard. Remove the entry unless all that it matches should be dropped.");
            }
        }
        if (!options.path("fieldPathsToSkipStorage").isEmpty()) {
            notes.accept("fieldPathsToSkipStorage is " + options.get("fieldPathsToSkipStorage") + ", as it was for"
                    + " the built-in. Without a column those values are not stored; set it to [] to keep them.");
        }
        options.properties()
                .removeIf(option ->
                        option.getValue().isContainerNode() && option.getValue().isEmpty());
        return options;
    }

    private static void leaveOutMissingColumns(ObjectNode options, Schema schema, Consumer<String> notes) {
        String text = options.path("mergedTextIndexField").asText();
        if (!schema.hasColumn(text)) {
            options.remove("mergedTextIndexField");
            notes.accept("Left out mergedTextIndexField: the schema has no column '" + text + "'.");
        }
        ObjectNode mapped = options.withObjectProperty("columnNameToJsonKeyPathMap");
        for (String column : mapped.propertyStream().map(Map.Entry::getKey).toList()) {
            if (!schema.hasColumn(column)) {
                mapped.remove(column);
                notes.accept("Left '" + column + "' out of columnNameToJsonKeyPathMap: the schema lacks it.");
            }
        }
        Set<String> paths = schema.getColumnNames().stream()
                .map(column -> mapped.path(column).asText(column))
                .collect(Collectors.toSet());
        List<JsonNode> preserved =
                options.path("fieldPathsToPreserveInput").valueStream().toList();
        ArrayNode kept = options.putArray("fieldPathsToPreserveInput");
        for (JsonNode path : preserved) {
            if (paths.contains(path.asText())) {
                kept.add(path);
            } else {
                notes.accept("Left " + path + " out of fieldPathsToPreserveInput: no column has that path.");
            }
        }
    }

    private static SchemaConformingTransformerConfig bind(JsonNode block) {
        try {
            return JsonUtils.jsonNodeToObject(block, SchemaConformingTransformerConfig.class);
        } catch (IOException e) {
            throw new Failure("Pinot cannot read " + TableRewrite.BUILT_IN + ": " + Failure.reason(e), e);
        }
    }
}
