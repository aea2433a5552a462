package io.pinotconform.cli.sql;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.query.PathQuery;
import io.pinotconform.query.PathTable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.pinot.common.function.FunctionRegistry;
import org.apache.pinot.common.request.DataSource;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.utils.config.QueryOptionsUtils;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.pinot.spi.utils.CommonConstants.Broker.Request.QueryOptionKey;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;
import org.apache.pinot.sql.parsers.rewriter.NonAggregationGroupByToDistinctQueryRewriter;
import org.jspecify.annotations.Nullable;

/** One query with its SETs, as it was written. */
public final class Statement {
    static {
        // As a server does at start-up. It also registers our block-wise functions.
        FunctionRegistry.init();
    }

    private final String _sql;
    private final SqlNodeAndOptions _tree;
    private @Nullable PinotQuery _parsed;

    public Statement(String sql) {
        _sql = sql;
        try {
            _tree = CalciteSqlParser.compileToSqlNodeAndOptions(sql);
        } catch (RuntimeException e) {
            // After its first line the parser lists hundreds of tokens that it would have taken.
            String reason = Failure.reason(e).lines().findFirst().orElse("");
            throw new Failure(
                    "The SQL is not valid: " + reason + "\nA name that is also an SQL word goes in double quotes.", e);
        }
    }

    /** Whether it asks for the multi-stage engine, and needs it. Its names are then left to the broker. */
    public boolean needsMultiStage() {
        return QueryOptionsUtils.isUseMultistageEngine(_tree.getOptions())
                && EngineLimits.lackedBy(_tree.getSqlNode()) != null;
    }

    /** The table that it reads, or null if it has no FROM. */
    public @Nullable String table() {
        DataSource source = innermost().getDataSource();
        return source == null ? null : source.getTableName();
    }

    /** The same, with the database that a SET gives it. */
    public @Nullable String qualifiedTable() {
        String table = table();
        String database = _tree.getOptions().get(CommonConstants.DATABASE);
        return table == null || database == null || table.contains(".") ? table : database + "." + table;
    }

    /** The query that names the table's columns, as it was written. */
    PinotQuery innermost() {
        PinotQuery query = parsed();
        while (query.getDataSource() != null && query.getDataSource().isSetSubquery()) {
            query = Objects.requireNonNull(query.getDataSource().getSubquery());
        }
        return query;
    }

    /** The query before any rewriter. Pinot builds that only from text, and leaves the options out. */
    private PinotQuery parsed() {
        if (_parsed == null) {
            String lacked = EngineLimits.lackedBy(_tree.getSqlNode());
            if (lacked != null) {
                throw new Failure(
                        "Pinot's single-stage engine has no " + lacked + ". It takes one SELECT on one table.");
            }
            PinotQuery parsed = checked(() -> CalciteSqlParser.compileToPinotQueryWithoutRewrites(_sql));
            parsed.setQueryOptions(new HashMap<>(_tree.getOptions()));
            _parsed = parsed;
        }
        return _parsed;
    }

    /** The query with functions for its paths, and with the null handling that they need. Null if it has none. */
    public @Nullable PathQuery withPaths(@Nullable PathTable table, Predicate<String> isStored) {
        PinotQuery query = parsed().deepCopy();
        DataSource source = query.getDataSource();
        // Around a subquery, the names are those of its results.
        if (table == null || source == null || source.isSetSubquery()) {
            return null;
        }
        enableNullHandling(query);
        return checked(() -> PathQuery.of(query, table, isStored));
    }

    /** The query ready to be planned. {@code paths} is what {@link #withPaths} gave. */
    PinotQuery compiled(@Nullable PathQuery paths) {
        return checked(() -> {
            PinotQuery query = paths == null ? parsed().deepCopy() : paths.compiled();
            if (paths == null) {
                CalciteSqlParser.queryRewrite(query);
            } else {
                // Pinot checks GROUP BY and DISTINCT only after a rewriter. This one has nothing left to change.
                CalciteSqlParser.queryRewrite(query, NonAggregationGroupByToDistinctQueryRewriter.class);
            }
            return query;
        });
    }

    /** The SQL for a broker that has no rewriter. {@code paths} is what {@link #withPaths} gave. */
    public String plainSql(@Nullable PathQuery paths, boolean handlesNulls) {
        if (paths != null) {
            return checked(paths::sql);
        }
        boolean isSet = _tree.getOptions().containsKey(QueryOptionKey.ENABLE_NULL_HANDLING);
        return handlesNulls && !isSet ? "SET " + QueryOptionKey.ENABLE_NULL_HANDLING + " = true;\n" + _sql : _sql;
    }

    /** Unless the query sets the option itself. */
    static void enableNullHandling(PinotQuery query) {
        Map<String, String> options = query.getQueryOptions();
        if (options == null || !options.containsKey(QueryOptionKey.ENABLE_NULL_HANDLING)) {
            query.putToQueryOptions(QueryOptionKey.ENABLE_NULL_HANDLING, "true");
        }
    }

    private static <T extends @Nullable Object> T checked(Supplier<T> step) {
        try {
            return step.get();
        } catch (Failure e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Failure(Failure.reason(e), e);
        }
    }
}
