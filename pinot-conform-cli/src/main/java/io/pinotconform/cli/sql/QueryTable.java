package io.pinotconform.cli.sql;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.query.PathTable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/** What queries need of a table's definition. */
public final class QueryTable {
    private final TableConfig _config;
    private final Schema _schema;
    private final @Nullable PathTable _paths;
    private final Map<String, String> _jsonColumns;

    /** Takes a table's config, or both of a hybrid table. */
    public QueryTable(List<TableConfig> halves, Schema schema) {
        _config = halves.get(0);
        _schema = schema;
        _paths = halves.stream().anyMatch(TableConfigs::hasBlock) ? PathTable.of(halves, schema) : null;
        _jsonColumns = _paths == null ? Map.of() : _paths.jsonColumns();
    }

    public String name() {
        return TableNameBuilder.extractRawTableName(_config.getTableName());
    }

    Schema schema() {
        return _schema;
    }

    /** Null for a table without our block. */
    public @Nullable PathTable paths() {
        return _paths;
    }

    boolean storesNulls() {
        return _schema.isEnableColumnBasedNullHandling()
                || _config.getIndexingConfig().isNullHandlingEnabled();
    }

    /** The columns that hold paths, each with the start that those paths share. */
    public Map<String, String> jsonColumns() {
        return _jsonColumns;
    }

    Map<String, String> columnPaths() {
        return _paths == null ? Map.of() : _paths.columnPaths();
    }

    /** The physical columns, in name order. */
    Set<String> columns() {
        Set<String> columns = new TreeSet<>(_schema.getPhysicalColumnNames());
        columns.removeIf(column -> column.startsWith("$"));
        return columns;
    }

    /** Fails unless a query may call the table so. */
    public void checkName(@Nullable String written) {
        if (written == null) {
            throw new Failure("A query reads one table. Write FROM " + name() + ".");
        }
        if (!TableNameBuilder.extractRawTableName(written).equalsIgnoreCase(name())) {
            throw new Failure("Unknown table '" + written + "'. The table here is " + name() + ".");
        }
    }
}
