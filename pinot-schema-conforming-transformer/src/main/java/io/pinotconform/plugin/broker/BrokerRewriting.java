package io.pinotconform.plugin.broker;

import io.pinotconform.controller.ControllerToken;
import io.pinotconform.query.ParsedQuery;
import java.util.List;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriter;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriterFactory;

/**
 * The work of {@code PathQueryRewriter}. A query on a table without our block gets just Pinot's rewriters.
 */
public final class BrokerRewriting {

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
        ParsedQuery.rewrite(query, name -> _tables.known(name) == null ? null : _tables.current(name));
        _pinots.forEach(rewriter -> rewriter.rewrite(query));
        return query;
    }
}
