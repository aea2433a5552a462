package io.pinotconform.index;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.JsonIndexOptions;
import io.pinotconform.config.internal.TableConfigs;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.collections4.CollectionUtils;
import org.apache.pinot.segment.local.segment.index.json.JsonIndexType;
import org.apache.pinot.segment.spi.creator.IndexCreationContext;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.segment.spi.index.mutable.MutableIndex;
import org.apache.pinot.segment.spi.index.mutable.provider.MutableIndexContext;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Pinot's JSON index, with our builders for the tables that have our block. Pinot's own code reads what is stored. */
final class ConformJsonIndexType extends JsonIndexType {
    private static final Logger LOGGER = LoggerFactory.getLogger(ConformJsonIndexType.class);

    private ConformJsonIndexType() {}

    /** Under Pinot's type, so that the caller can be verified without loading this class. */
    static IndexType<?, ?, ?> create() {
        return new ConformJsonIndexType();
    }

    @Override
    public Map<String, JsonIndexConfig> getConfig(TableConfig tableConfig, Schema schema) {
        Map<String, JsonIndexConfig> configs = super.getConfig(tableConfig, schema);
        JsonIndexOptions options = configs.isEmpty() ? null : optionsOf(tableConfig);
        if (options == null || !options.isFast()) {
            return configs;
        }
        Map<String, JsonIndexConfig> ours = new HashMap<>(configs);
        ours.replaceAll((column, config) -> canBuild(config, schema.getFieldSpecFor(column))
                ? new OwnIndexConfig(config, options.maxBuildBytes())
                : config);
        return ours;
    }

    private static @Nullable JsonIndexOptions optionsOf(TableConfig tableConfig) {
        try {
            return TableConfigs.hasBlock(tableConfig)
                    ? BlockOptions.from(tableConfig).jsonIndex()
                    : null;
        } catch (ConfigException e) {
            LOGGER.warn("Pinot builds the JSON indexes of {}. {}", tableConfig.getTableName(), e.getMessage());
            return null;
        }
    }

    private static boolean canBuild(JsonIndexConfig config, @Nullable FieldSpec column) {
        return config.isEnabled()
                && CollectionUtils.isEmpty(config.getIndexPaths())
                && column != null
                && column.isSingleValueField()
                && (column.getDataType().getStoredType() == FieldSpec.DataType.STRING
                        || column.getDataType() == FieldSpec.DataType.MAP);
    }

    @Override
    public JsonIndexCreator createIndexCreator(IndexCreationContext context, JsonIndexConfig config)
            throws IOException {
        if (!(config instanceof OwnIndexConfig)) {
            return super.createIndexCreator(context, config);
        }
        OwnIndexConfig own = (OwnIndexConfig) config;
        ConsumingIndex consumed = context.isRealtimeConversion()
                ? ConsumingIndex.takeCommitted(context.getFieldSpec().getName(), own)
                : null;
        return new SealedIndexCreator(context, own, consumed);
    }

    @Override
    public @Nullable MutableIndex createMutableIndex(MutableIndexContext context, JsonIndexConfig config) {
        return config instanceof OwnIndexConfig
                ? new ConsumingIndex(
                        (OwnIndexConfig) config,
                        context.getSegmentName(),
                        context.getFieldSpec().getName())
                : super.createMutableIndex(context, config);
    }
}
