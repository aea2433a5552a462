package io.pinotconform.query;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.jspecify.annotations.Nullable;

/** The subqueries in the expressions of one SELECT. Each is rewritten once, because that changes it. */
final class Subqueries {
    private final Rewriting _rewriting;
    private final Scope _scope;
    private final IdentityHashMap<SqlNode, NestedQuery> _rewritten = new IdentityHashMap<>();

    Subqueries(Rewriting rewriting, Scope scope) {
        _rewriting = rewriting;
        _scope = scope;
    }

    private NestedQuery rewritten(SqlNode query) {
        if (!_rewritten.containsKey(query)) {
            _rewritten.put(query, new NestedQuery(_rewriting, query, _scope, false));
        }
        return Objects.requireNonNull(_rewritten.get(query));
    }

    /** The subquery as the value of its one column. */
    Name nameOf(SqlNode query) {
        Name name = new Name("", rewritten(query).node());
        Relation relation = rewritten(query).as("", List.of());
        String only = onlyColumn(relation);
        Name column = only == null ? null : relation.find(only);
        if (column != null) {
            name._type = column._type;
            name._isFromPath = column._isFromPath;
        }
        return name;
    }

    /** A query that selects a function of the subquery's one column. It is given that column, and what can read it. */
    SqlNode select(SqlNode query, BiFunction<SqlNode, ValueRewriter, SqlNode> item) {
        String alias = _rewriting.newName();
        Relation relation = rewritten(query).as(alias, List.of());
        String only = onlyColumn(relation);
        if (only == null) {
            throw new SqlCompilationException("A subquery that is compared with a path must select one named column.");
        }
        Scope scope = new Scope(null);
        scope.add(relation);
        return Sql.select(
                List.of(item.apply(Sql.name(alias, only), new ValueRewriter(_rewriting, scope))),
                Sql.as(rewritten(query).node(), alias),
                null);
    }

    private static @Nullable String onlyColumn(Relation relation) {
        List<String> columns = relation.columns();
        return columns == null || columns.size() != 1 ? null : columns.get(0);
    }
}
