package io.pinotconform.config;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.internal.BlockOptions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pinot.spi.config.table.TableConfig;
import org.jspecify.annotations.Nullable;

/** The properties of the {@code schemaConforming} block, checked. Immutable. docs/options.md explains each one. */
public final class ConformConfig {
    public static final String ENRICHER_TYPE = BlockOptions.ENRICHER_TYPE;
    public static final int MAX_DEPTH_LIMIT = BlockOptions.MAX_DEPTH_LIMIT;
    public static final int MAX_RECORD_BYTES_LIMIT = BlockOptions.MAX_RECORD_BYTES_LIMIT;

    final BlockOptions _options;

    ConformConfig(BlockOptions options) {
        _options = options;
    }

    /** Reads the properties of a block. Null gives the defaults. */
    public static ConformConfig parse(@Nullable JsonNode properties) {
        return new ConformConfig(BlockOptions.parse(properties));
    }

    /** Reads the one block of a table config. */
    public static ConformConfig from(TableConfig tableConfig) {
        return new ConformConfig(BlockOptions.from(tableConfig));
    }

    public List<PathPattern> fieldPathsToDrop() {
        return _options.fieldPathsToDrop().stream().map(PathPattern::new).collect(Collectors.toUnmodifiableList());
    }

    public String indexableExtrasField() {
        return _options.indexableExtrasField();
    }

    /** The column's name. Unless the option is set, the schema need not have it. */
    public String unindexableExtrasField() {
        return _options.unindexableExtrasField();
    }

    public String unindexableFieldSuffix() {
        return _options.unindexableFieldSuffix();
    }

    public Map<String, String> columnNameToJsonKeyPathMap() {
        return _options.columnNameToJsonKeyPathMap();
    }

    public Set<String> lossyColumns() {
        return _options.lossyColumns();
    }

    public @Nullable String schemaUri() {
        return _options.schemaUri();
    }

    public @Nullable String tableConfigUri() {
        return _options.tableConfigUri();
    }

    /** The column's name. Unless the option is set, the schema need not have it. */
    public String rejectedRecordField() {
        return _options.rejectedRecordField();
    }
}
