package io.pinotconform.index;

import org.apache.pinot.spi.config.table.JsonIndexConfig;

/**
 * The config of a JSON index that we build. Pinot shows the table config only when it asks for an index's config, so
 * that answer has to carry the decision to where the index is made. It adds no property to the config's JSON.
 */
final class OwnIndexConfig extends JsonIndexConfig {
    private final int _maxBuildBytes;

    OwnIndexConfig(JsonIndexConfig config, int maxBuildBytes) {
        super(
                config.isDisabled(),
                config.getMaxLevels(),
                config.isExcludeArray(),
                config.isDisableCrossArrayUnnest(),
                config.getIncludePaths(),
                config.getExcludePaths(),
                config.getExcludeFields(),
                config.getIndexPaths(),
                config.getMaxValueLength(),
                config.getSkipInvalidJson(),
                config.getMaxBytesSize());
        _maxBuildBytes = maxBuildBytes;
    }

    int maxBuildBytes() {
        return _maxBuildBytes;
    }
}
