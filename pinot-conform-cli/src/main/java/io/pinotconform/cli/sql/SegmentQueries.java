package io.pinotconform.cli.sql;

import com.google.common.collect.Iterables;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.query.PathQuery;
import io.pinotconform.query.PathTable;
import java.util.Collection;
import java.util.List;
import org.apache.pinot.segment.spi.IndexSegment;
import org.jspecify.annotations.Nullable;

/** Statements on segments that hold all of a table, so that a path that no row has is a mistake. It owns them. */
public final class SegmentQueries implements Queries {
    private final QueryTable _table;
    private final List<IndexSegment> _segments;
    private final StoredPaths _stored;
    private final OutdatedColumns _outdated;

    public SegmentQueries(QueryTable table, List<IndexSegment> segments, OutdatedColumns outdated) {
        _outdated = outdated;
        _table = table;
        _segments = List.copyOf(segments);
        _stored = new StoredPaths(table, _segments);
    }

    @Override
    public QueryResult query(String sql) {
        Statement statement = new Statement(sql);
        statement.requireOneStage();
        PathQuery query = withKnownPaths(statement, true);
        QueryResult result = run(query == null ? statement.asWritten(_table.storesNulls()) : query.sql());
        return query == null ? result : new QueryNotes(this::run).finish(query, result);
    }

    /** Runs SQL that is rewritten already, or is not to be. */
    public QueryResult run(String sql) {
        return SqlRunner.run(_table, _segments, sql, _outdated);
    }

    @Override
    public String explain(String sql) {
        Statement statement = new Statement(sql);
        PathQuery query = withKnownPaths(statement, false);
        return query == null ? statement.asWritten(_table.storesNulls()) : query.sql();
    }

    private @Nullable PathQuery withKnownPaths(Statement statement, boolean runsHere) {
        if (runsHere || statement.tables().stream().noneMatch(_table::isNamed)) {
            _table.checkName(statement.tables().stream().findFirst().orElse(null));
        }
        PathQuery query = statement.rewritten(_table.asTables(_stored::has), runsHere);
        for (String path : query == null
                ? List.<String>of()
                : Iterables.concat(query.paths().values())) {
            if (!_stored.has(path) && !_stored.has(PathTable.withoutPositions(path))) {
                throw new Failure("Unknown column '" + path + "', and no row has that path. The nearest name is "
                        + Names.quoted(_stored.sample().nearest(path))
                        + ".\nText goes in single quotes. DESCRIBE lists the columns and paths.");
            }
        }
        return query;
    }

    @Override
    public Catalog describe(@Nullable String table) {
        if (table != null) {
            _table.checkName(table);
        }
        return _stored.all();
    }

    @Override
    public Collection<String> names() {
        return _stored.sample().names();
    }

    @Override
    public void close() {
        _segments.forEach(IndexSegment::destroy);
    }
}
