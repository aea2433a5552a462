package io.pinotconform.plugin;

import io.pinotconform.compat.RowSecurity;
import io.pinotconform.plugin.broker.BrokerRewriting;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriter;

/**
 * Lets a broker's single-stage queries name any path of a table that has our block. Name it in {@code
 * pinot.broker.query.rewriter.class.names}. That setting replaces Pinot's own rewriters, so this one runs them too.
 */
public final class PathQueryRewriter implements QueryRewriter {
    private final BrokerRewriting _rewriting = new BrokerRewriting();

    /** Pinot calls the first constructor that it finds, so there is only this one. */
    public PathQueryRewriter() {
        RowSecurity.addOnceListed(this);
    }

    @Override
    public PinotQuery rewrite(PinotQuery query) {
        RowSecurity.check();
        return _rewriting.rewrite(query);
    }
}
