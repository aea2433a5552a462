package io.pinotconform.cli.store.cluster;

import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.sql.Catalog;
import io.pinotconform.cli.sql.Names;
import io.pinotconform.cli.sql.Queries;
import io.pinotconform.cli.sql.QueryNotes;
import io.pinotconform.cli.sql.QueryResult;
import io.pinotconform.cli.sql.QueryTable;
import io.pinotconform.cli.sql.Statement;
import io.pinotconform.query.PathQuery;
import io.pinotconform.query.PathTable;
import io.pinotconform.query.Tables;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/** Statements for a cluster. Where it can learn a table's definition, it rewrites the paths before it sends them. */
public final class ClusterQueries implements Queries {
    private static final int SAMPLE_ROWS = 1_000;

    private final @Nullable Broker _broker;
    private final @Nullable Function<String, List<TableDefinition>> _definitions;
    private final Map<String, QueryTable> _tables = new HashMap<>();
    private final Map<String, Collection<String>> _names = new HashMap<>();

    /** The table that was named last. */
    private @Nullable String _current;

    /**
     * Each argument may be missing.
     *
     * @param broker null if statements are only explained
     * @param definitions the halves of the table with a name. Null leaves paths to the broker
     * @param table the table to describe and complete until a statement names one
     */
    public ClusterQueries(
            @Nullable Broker broker,
            @Nullable Function<String, List<TableDefinition>> definitions,
            @Nullable String table) {
        _broker = broker;
        _definitions = definitions;
        _current = table;
    }

    @Override
    public QueryResult query(String sql) {
        Broker broker = Objects.requireNonNull(_broker);
        if (_definitions == null) {
            return broker.query(sql);
        }
        Statement statement = new Statement(sql);
        PathQuery query = rewritten(statement);
        if (query == null) {
            return broker.query(sql);
        }
        return new QueryNotes(more -> broker.query(more, statement.database()))
                .finish(query, broker.query(query.sql()));
    }

    @Override
    public String explain(String sql) {
        Statement statement = new Statement(sql);
        PathQuery query = rewritten(statement);
        return query == null ? statement.asWritten(true) : query.sql();
    }

    private @Nullable PathQuery rewritten(Statement statement) {
        return statement.rewritten(
                new Tables() {
                    @Override
                    public @Nullable PathTable find(String name) {
                        QueryTable table = lookUp(name);
                        return table == null ? null : table.paths();
                    }

                    @Override
                    public @Nullable List<String> columnsOf(String name) {
                        QueryTable table = lookUp(name);
                        return table == null ? null : List.copyOf(table.columns());
                    }

                    /** Of several names, one that is not known may be a CTE's, or that of a table without our block. */
                    private @Nullable QueryTable lookUp(String name) {
                        try {
                            return table(inDatabase(name, statement));
                        } catch (Failure e) {
                            if (statement.tables().size() == 1) {
                                throw e;
                            }
                            return null;
                        }
                    }
                },
                false);
    }

    private static String inDatabase(String table, Statement statement) {
        return table.contains(".") || statement.database() == null ? table : statement.database() + "." + table;
    }

    private QueryTable table(String written) {
        String name = TableNameBuilder.extractRawTableName(written);
        QueryTable table = _tables.computeIfAbsent(name, unused -> {
            List<TableDefinition> halves = Objects.requireNonNull(_definitions).apply(name);
            return new QueryTable(
                    halves.stream().map(TableDefinition::tableConfig).toList(),
                    halves.get(0).schema());
        });
        // A database may stand before the name on one side only.
        if (!table.name().contains(".") && !name.contains(".")) {
            table.checkName(name);
        }
        _current = name;
        return table;
    }

    @Override
    public Catalog describe(@Nullable String written) {

        String name = written == null ? _current : written;
        if (name == null) {
            throw new Failure("Name the table, as in DESCRIBE logs.");
        }
        QueryTable table = _definitions == null ? QueryTable.unknown(name) : table(name);
        _current = name;
        Catalog catalog = new Catalog(table);
        List<String> columns = List.copyOf(table.jsonColumns().keySet());
        if (_broker == null || (_definitions != null && columns.isEmpty())) {
            return catalog;
        }
        QueryResult paths = query("SELECT \"$paths\", COUNT(*) FROM " + Names.quoted(name)
                + " GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT " + (Catalog.MAX_PATHS + 1));
        paths.rows().stream().map(row -> row[0]).filter(Objects::nonNull).forEach(path -> catalog.add(path.toString()));
        paths.warnings().forEach(catalog::warn);
        if (columns.isEmpty()) {
            catalog.warn("Add --controller URL to see the columns and the types.");
            return catalog;
        }
        // The list of paths has no types, so some rows give those of the usual ones.
        for (Object[] row : _broker.query(
                        "SELECT " + columns.stream().map(Names::quoted).collect(Collectors.joining(", ")) + " FROM "
                                + Names.quoted(name) + " LIMIT " + SAMPLE_ROWS)
                .rows()) {
            for (int i = 0; i < columns.size(); i++) {
                if (row[i] instanceof String json) {
                    catalog.add(columns.get(i), json);
                }
            }
        }
        return catalog;
    }

    @Override
    public Collection<String> names() {
        return _current == null
                ? List.of()
                : _names.computeIfAbsent(_current, name -> describe(name).names());
    }
}
