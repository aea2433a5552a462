package io.pinotconform.cli.sql;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.query.PathQuery;
import java.util.Collection;
import java.util.List;
import org.apache.pinot.common.request.PinotQuery;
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
        return run(statement)
                .withWarnings(StringsAsNumbers.warnings(statement, _table, sample -> run(new Statement(sample))));
    }

    private QueryResult run(Statement statement) {
        PinotQuery query = statement.compiled(knownPaths(statement));
        List<String> notes = _outdated.notesFor(query, _table);
        return SqlRunner.run(_table, _segments, query).withWarnings(notes);
    }

    @Override
    public String explain(String sql) {
        Statement statement = new Statement(sql);
        return statement.plainSql(knownPaths(statement), _table.storesNulls());
    }

    private @Nullable PathQuery knownPaths(Statement statement) {
        _table.checkName(statement.table());
        PathQuery query = statement.withPaths(_table.paths(), _stored::has);
        for (String path : query == null ? List.<String>of() : query.paths()) {
            if (!_stored.has(path)) {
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
