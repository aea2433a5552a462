package io.pinotconform.testing;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.ConformPlan;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.segment.local.utils.IngestionUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.config.table.ingestion.EnrichmentConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;

/** A schema and a table config, usually from the {@code columns}, {@code config} and {@code ingestion} of a case. */
public record TestTable(Schema schema, TableConfig tableConfig) {
    /** From the case format, written with single quotes. */
    public static TestTable of(String singleQuoted) throws IOException {
        return of(Json.of(singleQuoted));
    }

    public static TestTable of(JsonNode definition) throws IOException {
        ObjectNode columns = (ObjectNode) Json.of("{'indexableExtras':'JSON','unindexableExtras':'JSON'}");
        columns.setAll((ObjectNode) definition.get("columns"));
        ObjectNode schema = JsonUtils.newObjectNode().put("schemaName", "events");
        ArrayNode fields = schema.putArray("dimensionFieldSpecs");
        for (Map.Entry<String, JsonNode> column : columns.properties()) {
            if (!column.getValue().isNull()) {
                fields.add(fieldSpec(column.getValue()).put("name", column.getKey()));
            }
        }
        return of(Schema.fromString(schema.toString()), definition.path("config"), definition.path("ingestion"));
    }

    /** An offline table with null handling. Either node may be missing. */
    public static TestTable of(Schema schema, JsonNode config, JsonNode otherIngestion) throws IOException {
        ObjectNode ingestion = objectOrEmpty(otherIngestion);
        ingestion
                .withArrayProperty("enrichmentConfigs")
                .addObject()
                .put("enricherType", BlockOptions.ENRICHER_TYPE)
                .set("properties", objectOrEmpty(config));
        TableConfig tableConfig = new TableConfigBuilder(TableType.OFFLINE)
                .setTableName(schema.getSchemaName())
                .setNullHandlingEnabled(true)
                .setIngestionConfig(JsonUtils.jsonNodeToObject(ingestion, IngestionConfig.class))
                .build();
        return new TestTable(schema, tableConfig);
    }

    private static ObjectNode objectOrEmpty(JsonNode node) {
        return node.isObject() ? node.deepCopy() : JsonUtils.newObjectNode();
    }

    private static ObjectNode fieldSpec(JsonNode type) {
        if (type.isObject()) {
            return type.deepCopy();
        }
        return JsonUtils.newObjectNode()
                .put("dataType", type.asText().replace("[]", ""))
                .put("singleValueField", !type.asText().endsWith("[]"));
    }

    public ConformPlan plan() {
        return ConformPlan.of(tableConfig, schema);
    }

    /** The {@code properties} of the config block. */
    public ObjectNode options() {
        List<EnrichmentConfig> enrichers = tableConfig.getIngestionConfig().getEnrichmentConfigs();
        return (ObjectNode) enrichers.get(enrichers.size() - 1).getProperties();
    }

    /** The same table with further options in its block. */
    public TestTable withOptions(Map<String, String> options) throws IOException {
        TestTable copy = copy();
        options.forEach(copy.options()::put);
        return copy;
    }

    /** The same table without the block. */
    public TestTable withoutBlock() throws IOException {
        TestTable copy = copy();
        List<EnrichmentConfig> enrichers = copy.tableConfig.getIngestionConfig().getEnrichmentConfigs();
        enrichers.remove(enrichers.size() - 1);
        return copy;
    }

    private TestTable copy() throws IOException {
        return new TestTable(schema, JsonUtils.stringToObject(tableConfig.toJsonString(), TableConfig.class));
    }

    public TransformPipeline newPipeline() {
        return new TransformPipeline(tableConfig, schema);
    }

    /** The fields that Pinot asks a decoder or reader for; empty for all. */
    public Set<String> fieldsToRead() {
        return IngestionUtils.getFieldsForRecordExtractor(tableConfig, schema);
    }

    /** A row as a case writes it: without null columns and empty extras, and with JSON columns parsed. */
    public ObjectNode describe(GenericRow row) {
        ObjectNode described = JsonUtils.newObjectNode();
        for (FieldSpec column : schema.getAllFieldSpecs()) {
            Object value = row.getValue(column.getName());
            if (value == null || row.isNullValue(column.getName())) {
                continue;
            }
            if (column.isSingleValueField()) {
                described.set(column.getName(), describe(column, value));
            } else {
                Stream<JsonNode> elements = Stream.of((Object[]) value).map(element -> describe(column, element));
                if (column.getName().equals("__mergedTextIndex")) {
                    elements = elements.sorted(Comparator.comparing(JsonNode::asText));
                }
                described.putArray(column.getName()).addAll(elements.toList());
            }
        }
        String extras = options().path("indexableExtrasField").asText("indexableExtras");
        if (described.path(extras).isObject() && described.get(extras).isEmpty()) {
            described.remove(extras);
        }
        return described;
    }

    private static JsonNode describe(FieldSpec column, Object value) {
        return switch (column.getDataType()) {
            case JSON -> Json.parse((String) value);
            case MAP -> Json.parse(Json.write(value));
            case STRING -> TextNode.valueOf((String) value);
            case BYTES -> TextNode.valueOf(HexFormat.of().formatHex((byte[]) value));
            case BOOLEAN -> BooleanNode.valueOf((Integer) value == 1);
            case FLOAT -> Json.parse(NumberOutput.toString((Float) value, true));
            case DOUBLE -> Json.parse(NumberOutput.toString((Double) value, true));
            default -> DecimalNode.valueOf(new BigDecimal(value.toString()));
        };
    }
}
