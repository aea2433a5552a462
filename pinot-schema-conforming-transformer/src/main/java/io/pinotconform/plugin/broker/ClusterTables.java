package io.pinotconform.plugin.broker;

import com.google.common.base.Equivalence;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.pinotconform.compat.ClusterState;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.query.PathTable;
import io.pinotconform.query.Tables;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.tuple.Pair;
import org.apache.pinot.common.utils.DatabaseUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/** What the rewriter knows of a cluster's tables. It never waits, because Pinot keeps their definitions current. */
public final class ClusterTables {
    private static final int MAX_CACHED = 1_000;

    /** Pinot gives a query rewriter nothing but the query. */
    private static volatile @Nullable ClusterTables ofProcess;

    private final ClusterState _state;

    /** The tables with our block: in lower case, and without a database or a type. */
    private volatile Set<String> _ours = Set.of();

    /** By stored name, the definitions and what was made of them. */
    private final Cache<String, Pair<List<Object>, PathTable>> _made =
            CacheBuilder.newBuilder().maximumSize(MAX_CACHED).build();

    public ClusterTables(ClusterState state) {
        _state = state;
        state.definitions()
                .registerTableConfigChangeListener(configs -> _ours = configs.stream()
                        .filter(TableConfigs::hasBlock)
                        .map(config -> bare(config.getTableName()))
                        .collect(Collectors.toSet()));
    }

    /** Makes them those of {@link #forParsedQueries}. */
    public void share() {
        ofProcess = this;
    }

    private static String bare(String table) {
        return TableNameBuilder.extractRawTableName(table.substring(table.indexOf('.') + 1))
                .toLowerCase(Locale.ROOT);
    }

    /** False only if the SQL names no table of ours. It takes far less time than a parse. */
    boolean mayBeNamedIn(String sql) {
        Set<String> ours = _ours;
        String text = ours.isEmpty() ? "" : sql.toLowerCase(Locale.ROOT).replace("\"\"", "\"");
        // U& begins a name with escapes.
        return text.contains("u&")
                || Stream.concat(ours.stream(), _state.logicalTables().stream().map(ClusterTables::bare))
                        .anyMatch(table -> hasName(text, table));
    }

    /** Whether it stands there as a whole word, perhaps with a type. */
    private static boolean hasName(String text, String table) {
        for (int at = text.indexOf(table); at >= 0; at = text.indexOf(table, at + 1)) {
            int end = at + table.length();
            if (!isInWord(text, at - 1)
                    && (!isInWord(text, end)
                            || text.startsWith("_offline", end)
                            || text.startsWith("_realtime", end))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInWord(String text, int at) {
        return at >= 0 && at < text.length() && (text.charAt(at) == '_' || Character.isLetterOrDigit(text.charAt(at)));
    }

    /** Null if there is no such table. */
    @Nullable
    String resolve(String written, @Nullable String database) {
        return _state.resolve(written, database);
    }

    boolean isOurs(String stored) {
        return configsOf(stored).stream().anyMatch(TableConfigs::hasBlock);
    }

    /** Null stands for the default database. */
    Tables inDatabase(@Nullable String database) {
        return tables(name -> resolve(name, database));
    }

    /** Such a query has lost its database, so a bare name must be that of one table in the whole cluster. */
    public static Tables forParsedQueries() {
        ClusterTables tables = ofProcess;
        return tables == null ? name -> null : tables.tables(tables::inAnyDatabase);
    }

    private @Nullable String inAnyDatabase(String name) {
        if (name.contains(".") || !mayBeNamedIn(name)) {
            return name.contains(".") ? resolve(name, null) : null;
        }
        Set<String> found = Stream.concat(_state.tables().stream(), _state.logicalTables().stream())
                .map(DatabaseUtils::extractDatabaseFromFullyQualifiedTableName)
                .distinct()
                .map(database -> resolve(name, database))
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        return found.size() == 1 ? found.iterator().next() : null;
    }

    private Tables tables(Function<String, @Nullable String> resolver) {
        return new Tables() {
            @Override
            public @Nullable PathTable find(String name) {
                String stored = resolver.apply(name);
                return stored == null ? null : pathsOf(stored);
            }

            @Override
            public @Nullable List<String> columnsOf(String name) {
                String stored = resolver.apply(name);
                Schema schema = stored == null ? null : schemaOf(stored);
                return schema == null ? null : PathTable.columnsOf(schema);
            }
        };
    }

    private @Nullable Schema schemaOf(String table) {
        return _state.definitions().getSchema(TableNameBuilder.extractRawTableName(table));
    }

    private List<TableConfig> configsOf(String stored) {
        return _state.physicalTables(stored).stream()
                .map(_state.definitions()::getTableConfig)
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
    }

    private @Nullable PathTable pathsOf(String stored) {
        List<TableConfig> configs = configsOf(stored);
        Schema schema = schemaOf(stored);
        if (schema == null || configs.stream().noneMatch(TableConfigs::hasBlock)) {
            return null;
        }
        Function<TableConfig, Schema> schemas =
                config -> Objects.requireNonNullElse(schemaOf(config.getTableName()), schema);
        List<Object> definitions = Stream.of(
                        Stream.of(schema), configs.stream(), configs.stream().map(schemas))
                .flatMap(part -> part)
                .collect(Collectors.toList());
        Pair<List<Object>, PathTable> made = _made.getIfPresent(stored);
        if (made == null || !Equivalence.identity().pairwise().equivalent(made.getKey(), definitions)) {
            made = Pair.of(definitions, PathTable.of(configs, schema, schemas));
            _made.put(stored, made);
        }
        return made.getValue();
    }
}
