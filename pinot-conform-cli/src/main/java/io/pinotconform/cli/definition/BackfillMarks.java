package io.pinotconform.cli.definition;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import io.pinotconform.config.internal.BackfillOptions;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.SpellingOptions;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.pinot.spi.utils.JsonUtils;

/** The values of {@code pendingPaths} and {@code backfillingPaths}, which say how far a promotion has come. */
public record BackfillMarks(Set<String> pending, Set<String> backfilling) {
    public static final BackfillMarks NONE = new BackfillMarks(Set.of(), Set.of());

    private static final String RENAMES = "columnNameToJsonKeyPathMap";

    /** The options, keyed by column, that must be in force from a new column's first row. */
    private static final List<String> COLUMN_OPTIONS =
            List.of(RENAMES, SpellingOptions.DECLARED, "dateFormats", "numberFormats", "columnsFromArrays");

    /** Those of either half, since a kill can fall between the two. */
    public static BackfillMarks of(StoredDefinition definition) {
        return new BackfillMarks(
                listed(definition, BackfillOptions.PENDING), listed(definition, BackfillOptions.BACKFILLING));
    }

    private static Set<String> listed(StoredDefinition definition, String option) {
        return definition.tables().stream()
                .flatMap(table -> blocks(table).stream())
                .flatMap(block -> block.path("properties").path(option).valueStream())
                .map(JsonNode::asText)
                .collect(Collectors.toSet());
    }

    public Set<String> all() {
        return new TreeSet<>(Sets.union(pending, backfilling));
    }

    /** A copy with these marks in place of its own. */
    public StoredDefinition on(StoredDefinition definition) {
        StoredDefinition marked = definition.copy();
        for (ObjectNode table : marked.tables()) {
            for (JsonNode block : blocks(table)) {
                set(block, BackfillOptions.PENDING, pending);
                set(block, BackfillOptions.BACKFILLING, backfilling);
            }
        }
        return marked;
    }

    private static void set(JsonNode block, String option, Set<String> paths) {
        if (!paths.isEmpty()) {
            block.withObjectProperty("properties").set(option, JsonUtils.objectToJsonNode(new TreeSet<>(paths)));
        } else if (block.get("properties") instanceof ObjectNode options) {
            options.remove(option);
        }
    }

    /** A copy without marks, and without the options of columns that were announced and never added. */
    public static StoredDefinition removedFrom(StoredDefinition definition) {
        Set<String> pending = of(definition).pending();
        StoredDefinition plain = NONE.on(definition);
        Set<String> columns = plain.tableConfigs().get(0).schema().getColumnNames();
        for (ObjectNode table : plain.tables()) {
            for (JsonNode block : blocks(table)) {
                JsonNode renames = block.path("properties").path(RENAMES).deepCopy();
                for (String option : COLUMN_OPTIONS) {
                    if (block.path("properties").get(option) instanceof ObjectNode entries) {
                        entries.properties()
                                .removeIf(entry -> !columns.contains(entry.getKey())
                                        && pending.contains(
                                                renames.path(entry.getKey()).asText(entry.getKey())));
                    }
                }
            }
        }
        return plain;
    }

    /** A copy of {@code current} that has the options which {@code next} gives to these new columns. */
    public static StoredDefinition announce(Set<String> columns, StoredDefinition current, StoredDefinition next) {
        StoredDefinition announced = removedFrom(current);
        for (ObjectNode table : announced.tables()) {
            String type = table.path("tableType").asText();
            List<ObjectNode> given = next.tableConfigs().stream()
                    .filter(half -> half.tableConfig().getTableType().name().equalsIgnoreCase(type))
                    .map(TableDefinition::conformOptions)
                    .flatMap(List::stream)
                    .toList();
            for (JsonNode block : blocks(table)) {
                given.forEach(options -> copyEntries(columns, options, block));
            }
        }
        return announced;
    }

    /**
     * The definition that a load gives a folder in place of {@code current}. A killed promotion stays on record, since
     * older rows still have its paths in their extras.
     */
    public static TableDefinition carriedOver(TableDefinition current, TableDefinition next) {
        Set<String> unfinished = of(StoredDefinition.of(List.of(current))).all();
        if (unfinished.isEmpty() || next.isSameAs(current)) {
            return next;
        }
        unfinished.retainAll(next.plan().roles().columnPaths().values());
        return new BackfillMarks(Set.of(), unfinished)
                .on(removedFrom(StoredDefinition.of(List.of(next))))
                .tableConfigs()
                .get(0);
    }

    private static void copyEntries(Set<String> columns, ObjectNode from, JsonNode block) {
        for (String option : COLUMN_OPTIONS) {
            from.path(option)
                    .propertyStream()
                    .filter(entry -> columns.contains(entry.getKey()))
                    .forEach(entry -> block.withObjectProperty("properties")
                            .withObjectProperty(option)
                            .set(entry.getKey(), entry.getValue()));
        }
        if (columns.stream().anyMatch(from.path(SpellingOptions.DECLARED)::has)) {
            // A declaration needs it, and it changes no stored row.
            block.withObjectProperty("properties").put(SpellingOptions.KEEP, true);
        }
    }

    private static List<JsonNode> blocks(JsonNode table) {
        return table.at("/ingestionConfig/enrichmentConfigs")
                .valueStream()
                .filter(enricher -> enricher.path("enricherType").asText().equals(BlockOptions.ENRICHER_TYPE))
                .toList();
    }
}
