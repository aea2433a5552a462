package io.pinotconform.query;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;

/** What a table's scan gives, as a query can name it where a path stands. Immutable. */
final class StoredValues {
    private final Function<String, SqlNode> _raw;
    private final Function<String, SqlNode> _arguments;
    private final Function<String, SqlNode> _computed;

    StoredValues(
            Function<String, SqlNode> raw, Function<String, SqlNode> arguments, Function<String, SqlNode> computed) {
        _raw = raw;
        _arguments = arguments;
        _computed = computed;
    }

    /** The column itself, so that Pinot sees its indexes. */
    SqlNode raw(String column) {
        return _raw.apply(column);
    }

    /** The column for one of our functions, to which it is NULL in a segment that lacks it. */
    SqlNode argument(String column) {
        return _arguments.apply(column);
    }

    /** An expression of columns, computed at the scan. */
    SqlNode computed(String sql) {
        return _computed.apply(sql);
    }

    /** The same for an outer query, which reaches each expression of this one by the given way. */
    StoredValues through(UnaryOperator<SqlNode> way) {
        return new StoredValues(_raw.andThen(way), _arguments.andThen(way), _computed.andThen(way));
    }
}
