package io.pinotconform.cli.sql;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.query.PathTable;
import io.pinotconform.query.Tables;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.commons.lang3.Strings;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.pinot.spi.utils.builder.TableConfigBuilder;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/** What queries need of a table's definition. */
public final class QueryTable {
    private final TableConfig _config;
    private final Schema _schema;
    private final @Nullable PathTable _paths;
    private final Map<String, String> _jsonColumns;

    /** Takes a table's config, or both of a hybrid table. */
    public QueryTable(List<TableConfig> configs, Schema schema) {
        _config = configs.get(0);
        _schema = schema;
        _paths = configs.stream().anyMatch(TableConfigs::hasBlock) ? PathTable.of(configs, schema) : null;
        _jsonColumns = _paths == null ? Map.of() : _paths.jsonColumns();
    }

    /** For a table of which only the name is known. */
    public static QueryTable unknown(String name) {
        return new QueryTable(
                List.of(new TableConfigBuilder(TableType.OFFLINE)
                        .setTableName(name)
                        .build()),
                new Schema());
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
    public Set<String> columns() {
        Set<String> columns = new TreeSet<>(_schema.getPhysicalColumnNames());
        columns.removeIf(column -> column.startsWith("$"));
        return columns;
    }

    /** The table alone, for the rewriter. The test says whether some row has a path. */
    Tables asTables(Predicate<String> isStored) {
        return new Tables() {
            @Override
            public @Nullable PathTable find(String name) {
                return isNamed(name) ? _paths : null;
            }

            @Override
            public boolean isStored(String path) {
                return isStored.test(path);
            }
        };
    }

    boolean isNamed(String written) {
        return TableNameBuilder.extractRawTableName(
                        Strings.CI.removeStart(written, CommonConstants.DEFAULT_DATABASE + "."))
                .equalsIgnoreCase(name());
    }

    /** Fails unless a query may call the table so. */
    public void checkName(@Nullable String written) {
        if (written == null) {
            throw new Failure("A query reads one table. Write FROM " + name() + ".");
        }
        if (!isNamed(written)) {
            throw new Failure("Unknown table '" + written + "'. The table here is " + name() + ".");
        }
    }
}
