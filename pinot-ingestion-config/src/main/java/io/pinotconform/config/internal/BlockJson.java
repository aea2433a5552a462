package io.pinotconform.config.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** Our block inside the JSON of a table config, to read and edit it as it was written. Edits change that JSON. */
public final class BlockJson {
    private static final String OPTIONS = "properties";
    private static final String SCHEMA_URI = "schemaURI";
    private static final List<String> URIS = List.of(SCHEMA_URI, "tableConfigURI");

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
        edited().withObjectProperty("columnNameToJsonKeyPathMap").put(column, path);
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

    private ObjectNode edited() {
        return _block.withObjectProperty(OPTIONS);
    }
}
