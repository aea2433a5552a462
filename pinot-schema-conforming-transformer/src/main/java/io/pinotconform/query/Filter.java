package io.pinotconform.query;

import io.pinotconform.engine.internal.path.PathPredicate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * A rewritten condition. On a path with a column it has two halves: Pinot's own predicate for the rows whose value the
 * column has, and a function for the others. A segment that has no others is then filtered by its indexes alone.
 */
final class Filter {
    /** The call of {@code conformFits} that parts the rows, or null. */
    private final @Nullable SqlNode _fits;

    private final SqlNode _onColumn;
    private final SqlNode _onOthers;

    Filter(SqlNode condition) {
        this(null, condition, condition);
    }

    Filter(@Nullable SqlNode fits, SqlNode onColumn, SqlNode onOthers) {
        _fits = fits;
        _onColumn = onColumn;
        _onOthers = onOthers;
    }

    /** An AND or an OR. Predicates on one column stay side by side, where Pinot merges them into a range or a list. */
    static Filter join(boolean isAnd, List<Filter> operands) {
        Map<String, List<Filter>> byColumn = new LinkedHashMap<>();
        for (Filter operand : operands) {
            byColumn.computeIfAbsent(
                            operand._fits == null ? "" : SqlPrinter.print(operand._fits), key -> new ArrayList<>())
                    .add(operand);
        }
        List<Filter> joined = new ArrayList<>();
        for (List<Filter> same : byColumn.values()) {
            joined.add(new Filter(
                    same.get(0)._fits,
                    join(isAnd, same, filter -> filter._onColumn),
                    join(isAnd, same, filter -> filter._onOthers)));
        }
        return joined.size() == 1 ? joined.get(0) : new Filter(join(isAnd, joined, Filter::toSql));
    }

    private static SqlNode join(boolean isAnd, List<Filter> filters, Function<Filter, SqlNode> part) {
        return Sql.join(isAnd, filters.stream().map(part).collect(Collectors.toList()));
    }

    SqlNode toSql() {
        return _fits == null
                ? _onColumn
                : Sql.or(
                        Sql.and(_onColumn, Sql.equal(_fits, PathPredicate.TRUE)),
                        Sql.and(Sql.equal(_fits, PathPredicate.FALSE), _onOthers));
    }
}
