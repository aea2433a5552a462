package io.pinotconform.config.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** Our block inside the JSON of a table config, to read and edit it as it was written. Edits change that JSON. */
public final class BlockJson {
    private static final String OPTIONS = "properties";
    private static final String SCHEMA_URI = "schemaURI";
    private static final List<String> URIS = List.of(SCHEMA_URI, "tableConfigURI");

    private static final String RENAMES = "columnNameToJsonKeyPathMap";
    private static final String NULL_MARKERS = "nullMarkers";

    /** The options, keyed by column, that must be in force from a new column's first row. */
    private static final List<String> COLUMN_OPTIONS = List.of(
            RENAMES, SpellingOptions.DECLARED, "dateFormats", "numberFormats", "columnsFromArrays", NULL_MARKERS);

    private final ObjectNode _block;

    private BlockJson(ObjectNode block) {
        _block = block;
    }

    /** A valid table has one, or none if it does not use the plugin. */
    public static List<BlockJson> in(JsonNode table) {
        List<BlockJson> blocks = new ArrayList<>();
        for (JsonNode enricher : table.at("/ingestionConfig/enrichmentConfigs")) {
            if (BlockOptions.ENRICHER_TYPE.equals(enricher.path("enricherType").textValue())) {
                blocks.add(new BlockJson((ObjectNode) enricher));
            }
        }
        return blocks;
    }

    /** Adds an empty block before the table's other enrichers. */
    public static BlockJson addTo(ObjectNode table) {
        ObjectNode block = table.withArray("/ingestionConfig/enrichmentConfigs").insertObject(0);
        block.put("enricherType", BlockOptions.ENRICHER_TYPE).putObject(OPTIONS);
        return new BlockJson(block);
    }

    /** A block in no table, with a copy of these options. */
    public static BlockJson of(@Nullable JsonNode options) {
        BlockJson block = addTo(JsonUtils.newObjectNode());
        return options instanceof ObjectNode ? block.setAll(options.deepCopy()) : block;
    }

    /** A copy of the options. */
    public ObjectNode options() {
        return _block.get(OPTIONS) instanceof ObjectNode ? _block.get(OPTIONS).deepCopy() : JsonUtils.newObjectNode();
    }

    /** The entries of an option that is an array. */
    public List<String> entriesOf(String option) {
        List<String> entries = new ArrayList<>();
        _block.path(OPTIONS).path(option).forEach(entry -> entries.add(entry.asText()));
        return entries;
    }

    public @Nullable String schemaUri() {
        return _block.path(OPTIONS).path(SCHEMA_URI).textValue();
    }

    /** Whether Pinot runs it before complex types are flattened. */
    public boolean isEarly() {
        return _block.path("preComplexTypeTransform").asBoolean();
    }

    public BlockJson setAll(ObjectNode options) {
        edited().setAll(options);
        return this;
    }

    public void clear() {
        _block.remove(OPTIONS);
    }

    public BlockJson remove(Collection<String> options) {
        if (_block.get(OPTIONS) instanceof ObjectNode) {
            edited().remove(options);
        }
        return this;
    }

    public BlockJson removeUris() {
        return remove(URIS);
    }

    public void mapColumn(String column, String path) {
        edited().withObjectProperty(RENAMES).put(column, path);
    }

    /** Says with which keys records spell a column's path, if the table keeps spellings. */
    public void declareSpelling(String column, List<String> keys) {
        if (edited().path(SpellingOptions.KEEP).asBoolean()) {
            keys.forEach(edited().withObjectProperty(SpellingOptions.DECLARED).withArrayProperty(column)::add);
        }
    }

    public void addDatePattern(String column, String pattern) {
        edited().withObjectProperty("dateFormats").withArrayProperty(column).add(pattern);
    }

    public void setNumberFormat(String column, NumberNotation notation) {
        edited().withObjectProperty("numberFormats")
                .putObject(column)
                .put("decimal", notation.decimal())
                .put("thousands", notation.thousands());
    }

    public void unindex(String path) {
        edited().withArrayProperty("fieldPathsToUnindex").add(path);
    }

    /** Has queries take these strings for NULL at a column's path. */
    public void addNullMarkers(String column, Collection<String> markers) {
        // Markers for the whole table are the user's choice.
        markers.stream()
                .filter(marker -> !edited().path(NULL_MARKERS).isArray())
                .forEach(marker -> edited().withObjectProperty(NULL_MARKERS)
                        .withArrayProperty(column)
                        .add(marker));
    }

    public Set<String> pendingPaths() {
        return BlockOptions.PENDING_OPTIONS.stream()
                .flatMap(option -> entriesOf(option).stream())
                .collect(Collectors.toSet());
    }

    public void setPendingPaths(Set<String> paths) {
        remove(BlockOptions.PENDING_OPTIONS);
        new TreeSet<>(paths)
                .forEach(path -> edited().withArrayProperty(BlockOptions.PENDING_OPTIONS.get(0))
                        .add(path));
    }

    /** Removes the options of pending columns that are not among these. */
    public void removeAwaited(Set<String> columns) {
        JsonNode renames = options().path(RENAMES);
        Set<String> pending = pendingPaths();
        COLUMN_OPTIONS.forEach(option -> _block.path(OPTIONS)
                .path(option)
                .properties()
                .removeIf(entry -> !columns.contains(entry.getKey())
                        && pending.contains(renames.path(entry.getKey()).asText(entry.getKey()))));
    }

    /** Takes over what another block says of these columns. */
    public void copyColumnOptions(Set<String> columns, BlockJson from) {
        ObjectNode given = from.options();
        for (String option : COLUMN_OPTIONS) {
            boolean isByColumn = !_block.path(OPTIONS).path(option).isArray();
            columns.stream()
                    .filter(column -> isByColumn && given.path(option).has(column))
                    .forEach(column -> edited().withObjectProperty(option)
                            .set(column, given.path(option).get(column)));
        }
        if (columns.stream().anyMatch(given.path(SpellingOptions.DECLARED)::has)) {
            // A declaration needs it, and it changes no stored row.
            edited().put(SpellingOptions.KEEP, true);
        }
    }

    private ObjectNode edited() {
        return _block.withObjectProperty(OPTIONS);
    }
}
