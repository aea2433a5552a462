package io.pinotconform.cli.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.check.ColumnRole.Kind;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.pinot.segment.spi.index.FieldIndexConfigs;
import org.apache.pinot.segment.spi.index.FieldIndexConfigsUtil;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableTaskConfig;
import org.apache.pinot.spi.config.table.ingestion.FilterConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.config.table.ingestion.SchemaConformingTransformerConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** How restore reads a table's stored rows. */
record StoredTable(Layout layout) {
    /** The rows may have been written by the plugin, by Pinot's built-in transformer, or by Pinot alone. */
    static StoredTable of(TableConfig table, Schema schema) {
        IngestionConfig ingestion = table.getIngestionConfig();
        SchemaConformingTransformerConfig builtIn =
                ingestion == null ? null : ingestion.getSchemaConformingTransformerConfig();
        if (builtIn != null) {
            return new StoredTable(Layout.ofBuiltInRows(table, schema, restoreOptions(builtIn, schema)));
        }
        return new StoredTable(
                TableConfigs.hasBlock(table) ? Layout.of(table, schema) : Layout.ofPlainRows(table, schema));
    }

    /** The built-in's options that decide how its rows are restored, under the plugin's names. */
    private static BlockOptions restoreOptions(SchemaConformingTransformerConfig builtIn, Schema schema) {
        ObjectNode options = JsonUtils.newObjectNode()
                .put("indexableExtrasField", builtIn.getIndexableExtrasField())
                .put("unindexableExtrasField", builtIn.getUnindexableExtrasField());
        if (schema.hasColumn(builtIn.getMergedTextIndexField())) {
            options.put("mergedTextIndexField", builtIn.getMergedTextIndexField());
        }
        ObjectNode paths = options.putObject("columnNameToJsonKeyPathMap");
        builtIn.getColumnNameToJsonKeyPathMap().forEach(paths::put);
        paths.retain(schema.getColumnNames());
        ArrayNode preserved = options.putArray("fieldPathsToPreserveInputWithIndex");
        builtIn.getFieldPathsToPreserveInput().forEach(preserved::add);
        builtIn.getFieldPathsToPreserveInputWithIndex().forEach(preserved::add);
        return BlockOptions.parse(options);
    }

    ColumnRole role(String name) {
        FieldSpec column = layout.schema().getFieldSpecFor(name);
        if (Objects.equals(column, layout.indexableExtras())) {
            return new ColumnRole(Kind.INDEXABLE_EXTRAS);
        }
        if (Objects.equals(column, layout.unindexableExtras())) {
            return new ColumnRole(Kind.UNINDEXABLE_EXTRAS);
        }
        if (Objects.equals(column, layout.standInTimeFlag())) {
            return new ColumnRole(
                    Kind.STAND_IN_MARK,
                    layout.tableConfig().getValidationConfig().getTimeColumnName());
        }
        if (Objects.equals(column, layout.rejectedRecord())) {
            return new ColumnRole(Kind.REJECTS);
        }
        String path = layout.columnPaths().get(name);
        if (path == null || layout.isDerived(name)) {
            return new ColumnRole(Kind.NOT_RESTORED);
        }
        boolean holdsJson = column.getDataType() == DataType.STRING
                && column.isSingleValueField()
                && layout.config().storage().isPreserved(path);
        return new ColumnRole(holdsJson ? Kind.PRESERVED_VALUE : Kind.VALUE, path);
    }

    /** The keys under which restore writes the column, as {@code columnKeySpellings} would give them. */
    String spelling(String column) {
        return JsonUtils.objectToJsonNode(layout.usualKeys(column)).toString();
    }

    boolean isRestored(FieldSpec column) {
        return role(column.getName()).isRestored();
    }

    /** The columns in which restore would take Pinot's default for a record's value. */
    List<String> columnsThatRestoreDefaults() {
        return TableConfigs.columnsWithoutNulls(layout.tableConfig(), layout.schema()).stream()
                .filter(column -> isRestored(column) && !defaultMeansNull(column))
                .map(FieldSpec::getName)
                .toList();
    }

    /** The restored columns that have no forward index. */
    List<String> unreadableColumns() {
        return indexes().entrySet().stream()
                .filter(column ->
                        column.getValue().getConfig(StandardIndexes.forward()).isDisabled())
                .map(Map.Entry::getKey)
                .filter(column -> role(column).isRestored())
                .toList();
    }

    /** Throws on some configs that Pinot refuses. */
    Map<String, FieldIndexConfigs> indexes() {
        return FieldIndexConfigsUtil.createIndexConfigsByColName(
                TableDefinition.copyOf(layout.tableConfig()), layout.schema());
    }

    private boolean defaultMeansNull(FieldSpec column) {
        boolean isJson =
                column.getDataType() == DataType.JSON || !layout.columnPaths().containsKey(column.getName());
        return column.getDataType() == DataType.MAP
                || Objects.equals(column, layout.standInTimeFlag())
                || (isJson && "null".equals(column.getDefaultNullValue()));
    }

    @Nullable
    String filter() {
        FilterConfig filter = layout.ingestionConfig().getFilterConfig();
        return filter == null ? null : filter.getFilterFunction();
    }

    /** The settings of each minion task. */
    Map<String, Map<String, String>> tasks() {
        TableTaskConfig tasks = layout.tableConfig().getTaskConfig();
        return tasks == null ? Map.of() : tasks.getTaskTypeConfigsMap();
    }

    /** Whether a task sends its stored rows through its own pipeline again. */
    boolean isRebuilt() {
        return !Set.of("SegmentGenerationAndPushTask", "RealtimeToOfflineSegmentsTask")
                .containsAll(tasks().keySet());
    }

    boolean hasTasks() {
        return !tasks().isEmpty();
    }
}
