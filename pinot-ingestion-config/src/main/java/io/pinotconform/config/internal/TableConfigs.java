package io.pinotconform.config.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.config.table.ingestion.EnrichmentConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.CommonConstants.Segment.BuiltInVirtualColumn;
import org.apache.pinot.spi.utils.IngestionConfigUtils;

/** Finds our block in a table config, and table configs in a controller's answer. */
public final class TableConfigs {

    /**
     * A broker adds these to its schemas, as if they were stored. Each release has a constant for each of its own, but
     * Pinot 1.3 has no list of them.
     */
    public static final Set<String> VIRTUAL_COLUMNS = Stream.of(BuiltInVirtualColumn.class.getFields())
            .filter(field -> field.getType() == String.class)
            .map(Failable.asFunction(field -> (String) field.get(null)))
            .collect(Collectors.toUnmodifiableSet());

    private TableConfigs() {}

    public static boolean isBlock(EnrichmentConfig enricher) {
        return BlockOptions.ENRICHER_TYPE.equals(enricher.getEnricherType());
    }

    /** A valid table has one, or none if it does not use the plugin. */
    public static List<EnrichmentConfig> blocks(TableConfig table) {
        IngestionConfig ingestion = table.getIngestionConfig();
        return ListUtils.emptyIfNull(ingestion == null ? null : ingestion.getEnrichmentConfigs()).stream()
                .filter(TableConfigs::isBlock)
                .collect(Collectors.toList());
    }

    /** The columns that store no null flags. */
    public static List<FieldSpec> columnsWithoutNulls(TableConfig table, Schema schema) {
        return schema.getAllFieldSpecs().stream()
                .filter(column -> !storesNulls(table, schema, column))
                .collect(Collectors.toList());
    }

    public static boolean storesNulls(TableConfig table, Schema schema, FieldSpec column) {
        return schema.isEnableColumnBasedNullHandling()
                ? column.isNullable()
                : table.getIndexingConfig().isNullHandlingEnabled();
    }

    /** What a column without null flags stores for a null. */
    public static Object valueForNull(FieldSpec column) {
        Object value = column.getDefaultNullValue();
        return column.isSingleValueField() ? value : new Object[] {value};
    }

    public static boolean hasBlock(TableConfig table) {
        return !blocks(table).isEmpty();
    }

    /** The configs that a controller has wrapped in their types. Empty for a config that is not wrapped. */
    public static Map<TableType, JsonNode> wrapped(JsonNode json) {
        Map<TableType, JsonNode> tables = new EnumMap<>(TableType.class);
        for (TableType type : TableType.values()) {
            if (json.hasNonNull(type.name())) {
                tables.put(type, json.get(type.name()));
            }
        }
        return tables;
    }

    /** The table configs in a text that is one config, or a controller's answer with one or two. */
    public static List<JsonNode> unwrap(JsonNode json) {
        Map<TableType, JsonNode> tables = wrapped(json);
        return tables.isEmpty() ? List.of(json) : List.copyOf(tables.values());
    }

    /** None for an offline table, or for a realtime one without a stream, which Pinot's validation reports. */
    public static List<Map<String, String>> streams(TableConfig table) {
        try {
            return IngestionConfigUtils.getStreamConfigMaps(table);
        } catch (RuntimeException e) {
            return List.of();
        }
    }
}
