package io.pinotconform.config.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.IndexingConfig;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.EnrichmentConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.DateTimeFormatSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.FieldSpec.MaxLengthExceedStrategy;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.TimeFieldSpec;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** What Pinot will do with a table's columns, read from its config in a way that holds for Pinot 1.3 to 1.5. */
final class TableFacts {
    private TableFacts() {}

    static IngestionConfig ingestion(TableConfig tableConfig) {
        IngestionConfig ingestion = tableConfig.getIngestionConfig();
        return ingestion == null ? new IngestionConfig() : ingestion;
    }

    static List<EnrichmentConfig> enrichers(TableConfig tableConfig) {
        return ListUtils.emptyIfNull(ingestion(tableConfig).getEnrichmentConfigs());
    }

    /** The names that Pinot computes after the record is conformed. */
    static Set<String> derivedColumns(TableConfig tableConfig, Schema schema) {
        IngestionConfig ingestion = ingestion(tableConfig);
        Set<String> derived = new HashSet<>();
        ListUtils.emptyIfNull(ingestion.getTransformConfigs()).forEach(each -> derived.add(each.getColumnName()));
        ListUtils.emptyIfNull(ingestion.getAggregationConfigs()).forEach(each -> derived.add(each.getColumnName()));
        for (EnrichmentConfig enricher : enrichers(tableConfig)) {
            JsonNode properties = enricher.getProperties();
            if ("generateColumn".equals(enricher.getEnricherType())) {
                properties.path("fieldToFunctionMap").fieldNames().forEachRemaining(derived::add);
            } else if ("clpEnricher".equals(enricher.getEnricherType())) {
                for (JsonNode field : properties.path("fields")) {
                    List.of("_logtype", "_dictionaryVars", "_encodedVars")
                            .forEach(suffix -> derived.add(field.asText() + suffix));
                }
            }
        }
        schema.getAllFieldSpecs().stream().filter(TableFacts::isDerivedBySchema).forEach(f -> derived.add(f.getName()));
        return derived;
    }

    // Pinot still honours these older ways to derive a column.
    @SuppressWarnings("deprecation")
    private static boolean isDerivedBySchema(FieldSpec column) {
        if (column instanceof TimeFieldSpec) {
            TimeFieldSpec time = (TimeFieldSpec) column;
            if (!time.getIncomingGranularitySpec().equals(time.getOutgoingGranularitySpec())) {
                return true;
            }
        }
        return StringUtils.isNotEmpty(column.getTransformFunction())
                || column.getName().endsWith("__KEYS")
                || column.getName().endsWith("__VALUES");
    }

    static long timeUnitNanos(FieldSpec column) {
        DataType type = column.getDataType();
        if (type == DataType.TIMESTAMP) {
            return TimeUnit.MILLISECONDS.toNanos(1);
        }
        if (!(column instanceof DateTimeFieldSpec) || (type != DataType.INT && type != DataType.LONG)) {
            return 0;
        }
        DateTimeFormatSpec format = ((DateTimeFieldSpec) column).getFormatSpec();
        boolean isEpoch = format.getTimeFormat() != DateTimeFieldSpec.TimeFormat.SIMPLE_DATE_FORMAT;
        return isEpoch ? format.getColumnUnit().toNanos(format.getColumnSize()) : 0;
    }

    /** The length past which Pinot cuts or refuses a value of the column, or {@link Integer#MAX_VALUE}. */
    static int storedLength(FieldSpec column) {
        Object strategy = effective(column, "MaxLengthExceedStrategy");
        boolean untouched = strategy == null
                ? column.getDataType() != DataType.STRING
                : strategy == MaxLengthExceedStrategy.NO_ACTION;
        Object length = effective(column, "MaxLength");
        return untouched || length == null ? Integer.MAX_VALUE : (Integer) length;
    }

    /** Pinot 1.4 changed these getters' types and added the "effective" ones, so no compiled call links on all. */
    private static @Nullable Object effective(FieldSpec column, String property) {
        boolean hasEffective = MethodUtils.getAccessibleMethod(FieldSpec.class, "getEffective" + property) != null;
        try {
            return MethodUtils.invokeMethod(column, (hasEffective ? "getEffective" : "get") + property);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot read a column's " + property + ". Use Pinot 1.3 to 1.5.", e);
        }
    }

    /** The column's JSON index, in whichever of Pinot's four spellings the table config has it. */
    static @Nullable JsonIndexConfig jsonIndex(TableConfig tableConfig, String column) {
        IndexingConfig indexing = tableConfig.getIndexingConfig();
        Map<String, JsonIndexConfig> configs = indexing.getJsonIndexConfigs();
        JsonIndexConfig index = configs == null ? null : configs.get(column);
        boolean listed = ListUtils.emptyIfNull(indexing.getJsonIndexColumns()).contains(column);
        for (FieldConfig field : ListUtils.emptyIfNull(tableConfig.getFieldConfigList())) {
            if (field.getName().equals(column)) {
                listed |= field.getIndexTypes().contains(FieldConfig.IndexType.JSON);
                if (field.getIndexes().hasNonNull("json")) {
                    index = parseJsonIndex(field.getIndexes().get("json"));
                }
            }
        }
        if (index == null) {
            return listed ? new JsonIndexConfig() : null;
        }
        return index.isDisabled() ? null : index;
    }

    /** The codec may stand in the column's field config, in its forward index, or in a tier's overwrite of either. */
    static boolean hasClpIndex(TableConfig tableConfig, String column) {
        return ListUtils.emptyIfNull(tableConfig.getFieldConfigList()).stream()
                .filter(field -> field.getName().equals(column))
                .flatMap(field -> field.toJsonNode().findValuesAsText("compressionCodec").stream())
                .anyMatch(codec -> codec.startsWith("CLP"));
    }

    private static JsonIndexConfig parseJsonIndex(JsonNode json) {
        try {
            return JsonUtils.jsonNodeToObject(json, JsonIndexConfig.class);
        } catch (IOException e) {
            throw new UncheckedIOException("fieldConfigList has a JSON index config that Pinot cannot read", e);
        }
    }
}
