package io.pinotconform.plugin;

import io.pinotconform.compat.RowSecurity;
import io.pinotconform.plugin.broker.ClusterTables;
import io.pinotconform.query.ParsedQuery;
import java.util.List;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriter;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriterFactory;

/**
 * Gives paths their meaning in the single-stage queries of clients that bypass HTTP, such as gRPC's. Name it in {@code
 * pinot.broker.query.rewriter.class.names}. That setting replaces Pinot's own rewriters, so this one runs them too.
 */
public final class PathQueryRewriter implements QueryRewriter {
    private final List<QueryRewriter> _pinots = QueryRewriterFactory.getQueryRewriters();

    /** Pinot calls the first constructor that it finds, so there is only this one. */
    public PathQueryRewriter() {
        RowSecurity.addOnceListed(this);
    }

    @Override
    public PinotQuery rewrite(PinotQuery query) {
        RowSecurity.check();
        ParsedQuery.rewrite(query, ClusterTables.forParsedQueries());
        _pinots.forEach(rewriter -> rewriter.rewrite(query));
        return query;
    }
}
