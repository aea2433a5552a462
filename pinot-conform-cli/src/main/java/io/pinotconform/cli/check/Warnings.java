package io.pinotconform.cli.check;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.internal.inspect.SetUpChecks;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.collections4.CollectionUtils;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.UpsertConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** Settings that prevent a lossless restore, or waste space, in a table that the plugin accepts. */
final class Warnings {
    static final String STORE_NULLS =
            "Set enableColumnBasedNullHandling to true in the schema, and no notNull on the columns.";

    private final Layout _layout;
    private final StoredTable _stored;
    private final TableConfig _table;

    private final List<Finding> _findings;

    Warnings(Layout layout, List<Finding> findings) {
        _layout = layout;
        _stored = new StoredTable(layout);
        _table = layout.tableConfig();

        _findings = findings;
    }

    void run(boolean withIndexes) {
        _layout.config().losses().forEach(loss -> warn(loss + " Remove the option to keep them."));
        checkTable();
        checkFunctions();
        ArrayColumns.warnings(_layout).forEach(this::warn);
        if (_stored.hasTasks()) {
            checkTasks();
        }
        if (withIndexes) {
            Map<String, FieldIndexConfigs> indexes = _stored.indexes();
            _stored.unreadableColumns()
                    .forEach(column -> warn(
                            "Column '" + column + "' has no forward index, so restore cannot read it. Enable it."));
            _layout.schema()
                    .getAllFieldSpecs()
                    .forEach(column -> checkIndexes(column, Objects.requireNonNull(indexes.get(column.getName()))));
        }
    }

    // Pinot still honours the older settings for upsert and aggregation.
    @SuppressWarnings("deprecation")
    private void checkTable() {
        List<String> columns = _stored.columnsThatRestoreDefaults();
        if (!columns.isEmpty()) {
            warn("Without null handling a missing value cannot be told from Pinot's default in " + columns + ". "
                    + STORE_NULLS);
        } else if (!_layout.schema().isEnableColumnBasedNullHandling()) {
            warn("The multi-stage engine treats no column as nullable, so IS NULL finds no row, and COUNT and AVG"
                    + " include Pinot's defaults. Set enableColumnBasedNullHandling to true in the schema.");
        }
        if (_table.getUpsertMode() == UpsertConfig.Mode.PARTIAL) {
            warn("Partial upsert mixes several records in one row, which restores to none of them. Use the mode FULL.");
        }
        if (CollectionUtils.isNotEmpty(_layout.ingestionConfig().getAggregationConfigs())
                || _table.getIndexingConfig().isAggregateMetrics()) {
            warn("Ingestion aggregation folds several records into one row. Remove"
                    + " aggregationConfigs and aggregateMetrics to restore each.");
        }
    }

    private void checkFunctions() {
        boolean hasFunctions = _stored.filter() != null
                || CollectionUtils.isNotEmpty(_layout.ingestionConfig().getTransformConfigs())
                || _layout.schema().getColumnNames().stream().anyMatch(_layout::isDerived);
        if (hasFunctions && !_layout.ingestionConfig().isContinueOnError()) {
            warn("A record on which a transform function or filter fails is rejected, or fails a batch job. To"
                    + " keep it, and to run the functions once and not twice, set ingestionConfig.continueOnError.");
        }
    }

    private void checkTasks() {
        _stored.tasks()
                .forEach((task, settings) -> settings.forEach((key, value) -> {
                    if ((key.endsWith("mergeType") || key.equals("collectorType"))
                            && !"concat".equalsIgnoreCase(value)) {
                        warn(task + " has " + key + " " + value
                                + ", which folds several records into one row. Use concat to restore each.");
                    }
                }));
        for (FieldSpec column : _layout.schema().getAllFieldSpecs()) {
            if (column.getDataType() == DataType.BYTES && !column.isSingleValueField()) {
                warn("Pinot's merge and realtime-to-offline tasks cannot write the multi-value BYTES column '"
                        + column.getName() + "'. They fail. Make it a"
                        + " multi-value STRING, or run neither task.");
            }
        }
        for (String field : SetUpChecks.filteredButNotStored(_layout)) {
            warn("Minion tasks run the filter again, and fail on a row that it matches, because '" + field
                    + "' is not stored as it came. Make sure that the filter keeps a row in which it is null.");
        }
    }

    private void checkIndexes(FieldSpec column, FieldIndexConfigs indexes) {
        String named = "Column '" + column.getName() + "' ";
        boolean isExtras = Objects.equals(column, _layout.indexableExtras())
                || Objects.equals(column, _layout.unindexableExtras());
        if (isExtras && indexes.getConfig(StandardIndexes.dictionary()).isEnabled()) {
            warn(named
                    + "has a dictionary, which keeps its mostly unique values uncompressed."
                    + " Give it \"encodingType\": \"RAW\" in fieldConfigList.");
        }
        JsonIndexConfig json = _layout.jsonIndex(column);
        if (json != null && !json.isDisableCrossArrayUnnest() && !json.isExcludeArray()) {
            warn(named
                    + "has a JSON index that multiplies sibling arrays, which costs space and moves large ones to the"
                    + " unindexable extras. Set disableCrossArrayUnnest to true in that index.");
        }
    }

    private void warn(String message) {
        _findings.add(Finding.warning(message));
    }
}
