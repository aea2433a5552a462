package io.pinotconform.cli.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.TableLayout;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

/** What the rows that a table stores mean to restore. */
record StoredTable(TableLayout layout, Writer writer) {
    /** What made the rows. */
    enum Writer {
        PLUGIN,
        BUILT_IN,
        /** Pinot alone, which fills each column from the field of its name and keeps nothing else. */
        PLAIN
    }

    StoredTable(TableLayout layout) {
        this(layout, Writer.PLUGIN);
    }

    private static final String NOT_RESTORED = "not restored (derived, static, or filled by the plugin or the stream)";

    static StoredTable of(TableConfig table, Schema schema) {
        IngestionConfig ingestion = table.getIngestionConfig();
        SchemaConformingTransformerConfig builtIn =
                ingestion == null ? null : ingestion.getSchemaConformingTransformerConfig();
        ObjectNode json = (ObjectNode) table.toJsonNode();
        if (builtIn == null && hasBlock(json)) {
            return new StoredTable(TableLayout.of(table, schema));
        }
        json.withObjectProperty("ingestionConfig")
                .remove(List.of("schemaConformingTransformerConfig", "complexTypeConfig"));
        TableConfig plain = TableDefinition.tableConfigOf(json);
        return builtIn == null
                ? new StoredTable(TableLayout.of(plain, schema, plainMeaning()), Writer.PLAIN)
                : new StoredTable(TableLayout.of(plain, schema, meaningOf(builtIn, schema)), Writer.BUILT_IN);
    }

    private static boolean hasBlock(ObjectNode table) {
        return table.at("/ingestionConfig/enrichmentConfigs")
                .findValuesAsText("enricherType")
                .contains(ConformConfig.ENRICHER_TYPE);
    }

    /** No column is the extras, and no suffix is special. Pinot allows no space in a column's name. */
    private static ConformConfig plainMeaning() {
        return ConformConfig.parse(JsonUtils.newObjectNode()
                .put("indexableExtrasField", "no indexable extras")
                .put("unindexableExtrasField", "no unindexable extras")
                .put("unindexableFieldSuffix", "no suffix")
                .put("enableIndexableExtras", false)
                .put("enableUnindexableExtras", false));
    }

    /** Only what restore reads. The rest is set so that a table passes which the plugin would not write to. */
    private static ConformConfig meaningOf(SchemaConformingTransformerConfig builtIn, Schema schema) {
        ObjectNode options = JsonUtils.newObjectNode()
                .put("indexableExtrasField", builtIn.getIndexableExtrasField())
                .put("unindexableExtrasField", builtIn.getUnindexableExtrasField())
                .put("enableIndexableExtras", false)
                .put("enableUnindexableExtras", false)
                .put("maxRecordBytes", 2);
        if (schema.hasColumn(builtIn.getMergedTextIndexField())) {
            options.put("mergedTextIndexField", builtIn.getMergedTextIndexField());
        }
        ObjectNode paths = options.putObject("columnNameToJsonKeyPathMap");
        builtIn.getColumnNameToJsonKeyPathMap().forEach(paths::put);
        paths.retain(schema.getColumnNames());
        ArrayNode preserved = options.putArray("fieldPathsToPreserveInputWithIndex");
        builtIn.getFieldPathsToPreserveInput().forEach(preserved::add);
        builtIn.getFieldPathsToPreserveInputWithIndex().forEach(preserved::add);
        return ConformConfig.parse(options);
    }

    /** What restore does with the column, in words. Two tables read it alike if these are equal. */
    String role(String name) {
        FieldSpec column = layout.schema().getFieldSpecFor(name);
        if (Objects.equals(column, layout.indexableExtras())) {
            return "the indexable extras";
        }
        if (Objects.equals(column, layout.unindexableExtras())) {
            return "the unindexable extras";
        }
        if (Objects.equals(column, layout.standInTimeFlag())) {
            return "the mark of a stand-in time in '"
                    + layout.tableConfig().getValidationConfig().getTimeColumnName() + "'";
        }
        String path = layout.columnPaths().get(name);
        if (writer != Writer.PLUGIN
                && (Objects.equals(column, layout.rejectedRecord())
                        || Objects.equals(column, layout.misfitColumns()))) {
            // Without the plugin these names are not special.
            path = name;
        } else if (Objects.equals(column, layout.rejectedRecord())) {
            return "the column for rejects";
        }
        if (path == null || layout.isDerived(name)) {
            return NOT_RESTORED;
        }
        boolean holdsJson = column.getDataType() == DataType.STRING
                && column.isSingleValueField()
                && layout.config().storage().isPreserved(path);
        return (holdsJson ? "the preserved value at '" : "the value at '") + path + "'";
    }

    boolean isRestored(FieldSpec column) {
        return !role(column.getName()).equals(NOT_RESTORED);
    }

    /** The columns in which restore would take Pinot's default for a record's value. */
    List<String> columnsThatRestoreDefaults() {
        return TableDefinition.columnsWithoutNulls(layout.tableConfig(), layout.schema()).stream()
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
                .filter(column -> !role(column).equals(NOT_RESTORED))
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

    boolean movesRowsOffline() {
        return tasks().containsKey("RealtimeToOfflineSegmentsTask");
    }

    boolean hasTasks() {
        return !tasks().isEmpty();
    }
}
