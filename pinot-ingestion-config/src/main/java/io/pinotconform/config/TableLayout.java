package io.pinotconform.config;

import io.pinotconform.config.internal.Layout;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;

/** A config that has been checked against its table. */
public final class TableLayout {
    private final Layout _layout;

    @Internal
    public TableLayout(Layout layout) {
        _layout = layout;
    }

    /** Checks the table config's block against the table, or throws a {@link ConfigException} with every problem. */
    public static TableLayout of(TableConfig tableConfig, Schema schema) {
        return new TableLayout(Layout.of(tableConfig, schema));
    }

    /** The same, with this config in place of the table config's own block. */
    public static TableLayout of(TableConfig tableConfig, Schema schema, ConformConfig config) {
        return new TableLayout(Layout.of(tableConfig, schema, config._options));
    }

    public TableConfig tableConfig() {
        return _layout.tableConfig();
    }

    public Schema schema() {
        return _layout.schema();
    }

    public ConformConfig config() {
        return new ConformConfig(_layout.config());
    }

    @Internal
    public Layout roles() {
        return _layout;
    }
}
