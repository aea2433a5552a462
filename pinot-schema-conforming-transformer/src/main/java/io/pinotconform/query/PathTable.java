package io.pinotconform.query;

import com.google.common.collect.Collections2;
import com.google.common.collect.Sets;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.path.PathSearch;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.restore.RestoreExpression;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.collections4.MapUtils;
import org.apache.pinot.spi.config.table.FieldConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.TimestampIndexUtils;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.jspecify.annotations.Nullable;

/** What each name in a query means for one table. Immutable. */
public final class PathTable {
    private final Layout _layout;
    private final Plan _plan;
    private final Map<String, String> _columnsByPath = new HashMap<>();
    private final Map<String, String> _columnsInAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** The columns that records fill, and whose values a function can read. */
    private final Map<String, Column> _recordColumns = new TreeMap<>();

    private final Set<String> _withoutNulls = new HashSet<>();
    private final Set<String> _partitionColumns = new HashSet<>();

    /** By the start of some paths, a table that stores them otherwise. */
    private final Map<String, String> _outOfReach = new TreeMap<>();

    /** Takes a table's config, or both of a hybrid table. The first that has our block says where values are. */
    public static PathTable of(List<TableConfig> configs, Schema schema) {
        return of(configs, schema, config -> schema);
    }

    /** Also takes the tables of a logical table, each of which has a schema of its own. */
    public static PathTable of(List<TableConfig> configs, Schema schema, Function<TableConfig, Schema> schemas) {
        List<TableConfig> ours = configs.stream().filter(TableConfigs::hasBlock).collect(Collectors.toList());
        PathTable table = new PathTable(Layout.of(ours.get(0), schema), configs);
        ours.stream()
                .filter(config -> !schemas.apply(config).getSchemaName().equals(schema.getSchemaName()))
                .forEach(config -> table.compareWith(Layout.of(config, schemas.apply(config))));
        return table;
    }

    private void compareWith(Layout other) {
        String table = other.tableConfig().getTableName();
        Sets.symmetricDifference(
                        _layout.columnPaths().entrySet(), other.columnPaths().entrySet())
                .forEach(column -> _outOfReach.put(column.getValue() + ".", table));
        if (!extras().containsAll(extrasOf(other))) {
            _outOfReach.put("", table);
        }
    }

    /** Refuses a path that one of a logical table's tables keeps where the query cannot see it. */
    void checkReach(String path) {
        _outOfReach.forEach((start, table) -> {
            String wanted = withoutPositions(path) + ".";
            if (WholeRecord.isName(path) || wanted.startsWith(start) || start.startsWith(wanted)) {
                throw new SqlCompilationException("The table " + table + " stores '" + path
                        + "' otherwise than this logical table says. Give both the same columns and block.");
            }
        });
    }

    private PathTable(Layout layout, List<TableConfig> configs) {
        _layout = layout;
        _plan = new Plan(layout);
        layout.columnPaths().forEach((column, path) -> _columnsByPath.put(path, column));
        layout.schema().getColumnNames().forEach(column -> _columnsInAnyCase.put(column, column));
        TableConfigs.VIRTUAL_COLUMNS.forEach(column -> _columnsInAnyCase.put(column, column));
        Stream.of(_plan.columns())
                .filter(column -> !column.isDerived() && layout.columnPaths().containsKey(column.name()))
                .forEach(column -> _recordColumns.put(column.name(), column));
        for (TableConfig config : configs) {
            TableConfigs.columnsWithoutNulls(config, layout.schema())
                    .forEach(column -> _withoutNulls.add(column.getName()));
            Optional.ofNullable(config.getIndexingConfig().getSegmentPartitionConfig())
                    .ifPresent(partitions -> _partitionColumns.addAll(
                            partitions.getColumnPartitionMap().keySet()));
            ListUtils.emptyIfNull(config.getFieldConfigList()).stream()
                    .filter(PathTable::lacksForwardIndex)
                    .forEach(field -> _recordColumns.remove(field.getName()));
        }
    }

    private static boolean lacksForwardIndex(FieldConfig field) {
        return field.getIndexes().path("forward").path("disabled").asBoolean()
                || Boolean.parseBoolean(
                        MapUtils.emptyIfNull(field.getProperties()).get(FieldConfig.FORWARD_INDEX_DISABLED));
    }

    /** The path of each column that records fill. */
    public Map<String, String> columnPaths() {
        return _layout.columnPaths();
    }

    /** The columns that hold paths, each with the start that those paths share: none for the extras. */
    public Map<String, String> jsonColumns() {
        Map<String, String> prefixes = new TreeMap<>();
        extras().forEach(extras -> prefixes.put(extras, ""));
        _recordColumns.values().stream()
                .filter(Column::takesObjects)
                .forEach(column -> prefixes.put(column.name(), pathOf(column) + "."));
        return prefixes;
    }

    /** What {@code *} selects. */
    public static List<String> columnsOf(Schema schema) {
        return schema.getPhysicalColumnNames().stream()
                .filter(column -> !column.startsWith("$"))
                .sorted()
                .collect(Collectors.toList());
    }

    /** The column that a name means, by its own name or its path, or null. */
    @Nullable
    String columnNamed(String written, Predicate<String> isStored) {
        if (_layout.schema().hasColumn(written) || TimestampIndexUtils.isValidColumnWithGranularity(written)) {
            return written;
        }
        String column = _columnsInAnyCase.get(written);
        return _columnsByPath.containsKey(written)
                ? _columnsByPath.get(written)
                : column == null || isStored.test(written) ? null : column;
    }

    /** The path that a column's name means, or null if it means the column alone. */
    @Nullable
    String pathOfColumn(String name) {
        Column column = _recordColumns.get(name);
        return column == null || column.isMap() ? null : pathOf(column);
    }

    /** The path that a name of no column means. What is inside a column answers to that column's name too. */
    String pathNamed(String written) {
        for (Column column : _recordColumns.values()) {
            if (written.startsWith(column.name() + "[")
                    || (column.takesObjects() && written.startsWith(column.name() + "."))) {
                return pathOf(column) + written.substring(column.name().length());
            }
        }
        return written;
    }

    Layout layout() {
        return _layout;
    }

    boolean storesNulls(String column) {
        return !_withoutNulls.contains(column);
    }

    boolean isTimeColumn(String column) {
        return column.equals(_layout.tableConfig().getValidationConfig().getTimeColumnName());
    }

    boolean isPartitionColumn(String column) {
        return _partitionColumns.contains(column);
    }

    List<String> extras() {
        return extrasOf(_layout);
    }

    private static List<String> extrasOf(Layout layout) {
        return Stream.of(layout.indexableExtras(), layout.unindexableExtras())
                .filter(Objects::nonNull)
                .map(FieldSpec::getName)
                .collect(Collectors.toList());
    }

    /** The columns that can hold the value at a path, a part of it, or a value around it. */
    List<Column> holdersOf(String path) {
        return _recordColumns.values().stream()
                .filter(column -> {
                    String own = pathOf(column);
                    return (own + ".").startsWith(path + ".")
                            || (path.startsWith(own + "[") && (column.isMultiValue() || column.takesObjects()))
                            || (column.takesObjects() && path.startsWith(own + "."));
                })
                .collect(Collectors.toList());
    }

    Collection<Column> recordColumns() {
        return _recordColumns.values();
    }

    /** The SQL for the original record. */
    String restoring() {
        return RestoreExpression.of(_plan, Collections2.transform(_withoutNulls, _layout.schema()::getFieldSpecFor));
    }

    /** The SQL for the part of a record that the extras and these columns hold. */
    String restoring(List<Column> columns) {
        return RestoreExpression.withColumns(
                _plan, columns.stream().map(Column::name).collect(Collectors.toSet()));
    }

    String pathOf(Column column) {
        return _layout.columnPaths().getOrDefault(column.name(), column.name());
    }

    /** {@code items.sku} for {@code items[0].sku}. */
    public static String withoutPositions(String path) {
        return PathSearch.withoutPositions(path);
    }
}
