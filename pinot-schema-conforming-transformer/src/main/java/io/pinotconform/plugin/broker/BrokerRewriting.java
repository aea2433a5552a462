package io.pinotconform.plugin.broker;

import io.pinotconform.controller.ControllerToken;
import io.pinotconform.query.PathQuery;
import io.pinotconform.query.PathTable;
import java.util.List;
import org.apache.pinot.common.request.DataSource;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriter;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriterFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The work of {@code PathQueryRewriter}. A query without paths, or one on which we fail, gets just Pinot's rewriters.
 */
public final class BrokerRewriting {
    private static final Logger LOGGER = LoggerFactory.getLogger(BrokerRewriting.class);

    private final List<QueryRewriter> _pinots = QueryRewriterFactory.getQueryRewriters();
    private final TableCache _tables;

    /** Reads tables from the controllers that the environment names. */
    public BrokerRewriting() {
        this(new TableCache(
                new ControllerTables(ControllerToken.fromEnvironment())::read, TableCache.MAX_AGE, TableCache.GRACE));
    }

    BrokerRewriting(TableCache tables) {
        _tables = tables;
    }

    /** Pinot goes on with the object that it gave, so that is changed in place. */
    public PinotQuery rewrite(PinotQuery query) {
        PinotQuery result = withoutPaths(query);
        if (result == null) {
            _pinots.forEach(rewriter -> rewriter.rewrite(query));
            return query;
        }
        query.setSelectList(result.getSelectList());
        query.setFilterExpression(result.getFilterExpression());
        query.setGroupByList(result.getGroupByList());
        query.setHavingExpression(result.getHavingExpression());
        query.setOrderByList(result.getOrderByList());
        return query;
    }

    private @Nullable PinotQuery withoutPaths(PinotQuery query) {
        DataSource source = query.getDataSource();
        // A subquery is rewritten by itself, and its alias is no table.
        String table = source == null || source.isSetSubquery() ? null : source.getTableName();
        if (table == null) {
            return null;
        }
        try {
            PathTable known = _tables.known(table);
            if (known == null || !PathQuery.hasPaths(query, known, path -> false)) {
                return null;
            }
            // What looks like a path may be a new column.
            PathTable current = _tables.current(table);
            PathQuery rewritten = current == null ? null : PathQuery.of(query, current, path -> false);
            return rewritten == null ? null : rewritten.compiled();
        } catch (SqlCompilationException e) {
            throw e;
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            LOGGER.warn("The paths in a query on table {} were left as they are", table, e);
            return null;
        }
    }
}
