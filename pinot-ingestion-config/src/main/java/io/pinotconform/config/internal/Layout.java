package io.pinotconform.config.internal;

import io.pinotconform.config.ConfigException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.spi.config.table.DedupConfig;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.UpsertConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.DateTimeFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.jspecify.annotations.Nullable;

/** A config that has been checked against its table, with the role of each column. */
public final class Layout {
    /** What writes the table's rows, which decides the columns that have a role of their own. */
    private enum Writer {
        PLUGIN,
        BUILT_IN,
        PINOT_ALONE
    }

    private final Writer _writer;
    private final boolean _enforcesKey;
    private final TableConfig _tableConfig;
    private final Schema _schema;
    private final BlockOptions _config;
    private final @Nullable FieldSpec _indexableExtras;
    private final @Nullable FieldSpec _unindexableExtras;
    private final @Nullable FieldSpec _rejectedRecord;
    private final @Nullable FieldSpec _misfitColumns;
    private final @Nullable FieldSpec _mergedTextIndex;
    private final @Nullable FieldSpec _standInTimeFlag;
    private final Set<String> _derived;
    private final Map<String, String> _columnPaths = new LinkedHashMap<>();

    private Layout(
            TableConfig tableConfig,
            Schema schema,
            BlockOptions config,
            Writer writer,
            boolean enforcesKey,
            List<String> problems) {
        _tableConfig = tableConfig;
        _schema = schema;
        _config = config;
        _writer = writer;
        _enforcesKey = enforcesKey;
        boolean isOurs = writer == Writer.PLUGIN;
        boolean hasExtras = writer != Writer.PINOT_ALONE;
        _indexableExtras = hasExtras ? schema.getFieldSpecFor(config.indexableExtrasField()) : null;
        if (isOurs && config.storage().enableUnindexableExtras()) {
            _unindexableExtras = config.unindexableExtrasColumn().findIn(schema, problems);
        } else {
            _unindexableExtras = hasExtras ? schema.getFieldSpecFor(config.unindexableExtrasField()) : null;
        }
        _misfitColumns = isOurs ? config.policies().misfitColumn().findIn(schema, problems) : null;
        _mergedTextIndex = hasExtras ? config.textIndex().column().findIn(schema, problems) : null;
        _rejectedRecord = isOurs ? config.rejectedRecordColumn().findIn(schema, problems) : null;
        String flag = config.policies().standInTimeField();
        _standInTimeFlag = flag == null ? null : OptionalColumn.findChosen("standInTimeField", flag, schema, problems);
        _derived = TableFacts.derivedColumns(tableConfig, schema);
        List<FieldSpec> ownColumns = ownColumns();
        for (FieldSpec column : schema.getAllFieldSpecs()) {
            String name = column.getName();
            if (!column.isVirtualColumn()
                    && !TableConfigs.VIRTUAL_COLUMNS.contains(name)
                    && !ownColumns.contains(column)
                    && !config.policies().staticValues().containsKey(name)
                    && !config.policies().columnsFromArrays().containsKey(name)
                    && !StreamDataDecoderImpl.isSpecialKeyType(name)) {
                _columnPaths.put(name, config.columnNameToJsonKeyPathMap().getOrDefault(name, name));
            }
        }
    }

    /** Checks the table config's block against the table, or throws a {@link ConfigException} with every problem. */
    public static Layout of(TableConfig tableConfig, Schema schema) {
        List<String> problems = new ArrayList<>();
        return checked(
                tableConfig, schema, new BlockOptions(BlockOptions.propertiesOf(tableConfig), problems), problems);
    }

    /** The same, with this config in place of the table config's own block. */
    public static Layout of(TableConfig tableConfig, Schema schema, BlockOptions config) {
        return checked(tableConfig, schema, config, new ArrayList<>());
    }

    /** The roles in rows that Pinot's built-in transformer stored with these options. It is not checked for writing. */
    public static Layout ofBuiltInRows(TableConfig tableConfig, Schema schema, BlockOptions options) {
        return new Layout(tableConfig, schema, options, Writer.BUILT_IN, false, new ArrayList<>());
    }

    /** The roles in rows that Pinot stored by itself: each column holds the field of its name. */
    public static Layout ofPlainRows(TableConfig tableConfig, Schema schema) {
        return new Layout(tableConfig, schema, BlockOptions.parse(null), Writer.PINOT_ALONE, false, new ArrayList<>());
    }

    /** The same layout, in which each record needs the schema's primary key, as it does in a dedup table. */
    public Layout enforcingPrimaryKey() {
        return new Layout(_tableConfig, _schema, _config, _writer, true, new ArrayList<>());
    }

    private static Layout checked(TableConfig tableConfig, Schema schema, BlockOptions config, List<String> problems) {
        Layout layout = new Layout(tableConfig, schema, config, Writer.PLUGIN, false, problems);
        new LayoutChecks(layout, problems).run();
        ConfigException.throwIfAny(problems);
        return layout;
    }

    public TableConfig tableConfig() {
        return _tableConfig;
    }

    /** The table's ingestion config, or an empty one. */
    public IngestionConfig ingestionConfig() {
        return TableFacts.ingestion(_tableConfig);
    }

    public Schema schema() {
        return _schema;
    }

    public BlockOptions config() {
        return _config;
    }

    /** Null only if it is switched off. A column that is switched off may still hold what earlier rows stored. */
    public @Nullable FieldSpec indexableExtras() {
        return _indexableExtras;
    }

    public @Nullable FieldSpec unindexableExtras() {
        return _unindexableExtras;
    }

    public @Nullable FieldSpec rejectedRecord() {
        return _rejectedRecord;
    }

    public @Nullable FieldSpec misfitColumns() {
        return _misfitColumns;
    }

    public @Nullable FieldSpec mergedTextIndex() {
        return _mergedTextIndex;
    }

    /** The column that {@code standInTimeField} names. */
    public @Nullable FieldSpec standInTimeFlag() {
        return _standInTimeFlag;
    }

    /** The table's time column, if records fill it. Null if there is none, or it is derived, static or metadata. */
    public @Nullable DateTimeFieldSpec recordTime() {
        String name = _tableConfig.getValidationConfig().getTimeColumnName();
        return _columnPaths.containsKey(name) && !isDerived(name) ? _schema.getSpecForTimeColumn(name) : null;
    }

    /** The columns by which an upsert table tells the newer of two records; empty for other tables. */
    public List<String> comparisonColumns() {
        UpsertConfig upsert = _tableConfig.getUpsertConfig();
        if (upsert == null || !_tableConfig.isUpsertEnabled()) {
            return List.of();
        }
        List<String> named = ListUtils.emptyIfNull(upsert.getComparisonColumns());
        String time = _tableConfig.getValidationConfig().getTimeColumnName();
        return named.isEmpty() && time != null ? List.of(time) : named;
    }

    /** The column by which a record of an upsert table deletes its key, if there is one. */
    public @Nullable String deleteColumn() {
        UpsertConfig upsert = _tableConfig.getUpsertConfig();
        return upsert == null || !_tableConfig.isUpsertEnabled() ? null : upsert.getDeleteRecordColumn();
    }

    /** All columns that decide which row a record of an upsert or dedup table replaces. */
    public List<String> upsertColumns() {
        List<String> columns = new ArrayList<>(enforcedPrimaryKey());
        columns.addAll(comparisonColumns());
        Stream.of(dedupTimeColumn(), deleteColumn()).filter(Objects::nonNull).forEach(columns::add);
        return columns;
    }

    /** The column by which a dedup table lets keys expire. Null if they never do, because Pinot then ignores it. */
    public @Nullable String dedupTimeColumn() {
        DedupConfig dedup = _tableConfig.getDedupConfig();
        if (dedup == null || !_tableConfig.isDedupEnabled() || dedup.getMetadataTTL() <= 0) {
            return null;
        }
        String named = dedup.getDedupTimeColumn();
        return named == null ? _tableConfig.getValidationConfig().getTimeColumnName() : named;
    }

    /**
     * The path of each column that records fill. The plugin's own, constants, copies from arrays and stream metadata
     * have none.
     */
    public Map<String, String> columnPaths() {
        return Collections.unmodifiableMap(_columnPaths);
    }

    /** The keys under which restore writes a column that records fill: those it declares, or else its path nested. */
    public List<String> usualKeys(String column) {
        List<String> declared = _config.spelling().columnKeySpellings().get(column);
        return declared != null ? declared : KeyPattern.split(_columnPaths.getOrDefault(column, column));
    }

    /** The entries of {@code columnsFromArrays} whose column the schema has. A copy is not part of the record. */
    public Map<String, String> copiedPaths() {
        Map<String, String> paths = new LinkedHashMap<>(_config.policies().columnsFromArrays());
        paths.keySet().retainAll(_schema.getColumnNames());
        return paths;
    }

    /** Whether Pinot computes the column, so that its value is not part of the record. */
    public boolean isDerived(String column) {
        return _derived.contains(column);
    }

    /** The primary key of an upsert or dedup table; empty for other tables. */
    public List<String> enforcedPrimaryKey() {
        boolean enforced = _enforcesKey || _tableConfig.isUpsertEnabled() || _tableConfig.isDedupEnabled();
        return enforced ? ListUtils.emptyIfNull(_schema.getPrimaryKeyColumns()) : List.of();
    }

    /** The length past which Pinot cuts or refuses a value of the column, or {@link Integer#MAX_VALUE}. */
    public int storedLength(FieldSpec column) {
        return TableFacts.storedLength(column);
    }

    /** The nanoseconds that 1 stands for in a TIMESTAMP or an epoch time column; 0 for any other column. */
    public long timeUnitNanos(FieldSpec column) {
        return TableFacts.timeUnitNanos(column);
    }

    public @Nullable JsonIndexConfig jsonIndex(FieldSpec column) {
        return TableFacts.jsonIndex(_tableConfig, column.getName());
    }

    /** Whether a CLP forward index stores the column, on any tier. */
    public boolean hasClpIndex(FieldSpec column) {
        return TableFacts.hasClpIndex(_tableConfig, column.getName());
    }

    /** The columns that the plugin itself writes, which have no path. */
    List<FieldSpec> ownColumns() {
        return Stream.of(
                        _indexableExtras,
                        _unindexableExtras,
                        _rejectedRecord,
                        _misfitColumns,
                        _mergedTextIndex,
                        _standInTimeFlag)
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
    }
}
