package io.pinotconform.query;

import io.pinotconform.engine.internal.path.Functions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** Collects the paths that one expression reads, so that it can be worked out for each of their elements. */
final class Elements {
    private final Map<String, SqlNode> _paths = new LinkedHashMap<>();
    private final boolean _goesByElement;
    private final boolean _refusesArrays;

    /** If it cannot go by element, an array is refused. So it is if the multi-stage planner moves the expression. */
    Elements(Rewriting rewriting, boolean goesByElement) {
        _goesByElement = goesByElement;
        _refusesArrays = !goesByElement || rewriting.isMultiStage();
    }

    /** Returns the JSON that the expression is to read. */
    SqlNode add(Name name, SqlNode json) {
        if (name._path != null) {
            _paths.putIfAbsent(name._identity, json);
        }
        return _refusesArrays ? Sql.call(Functions.ONE, json) : json;
    }

    boolean isEmpty() {
        return _paths.isEmpty() || !_goesByElement;
    }

    /** The expression for each element, if it reads any path. */
    SqlNode each(SqlNode value) {
        return isEmpty() ? value : around(Functions.EACH, value);
    }

    SqlNode around(String function, SqlNode value) {
        List<SqlNode> arguments = new ArrayList<>(List.of(value));
        if (!isEmpty() && !onlyReadsPath(value)) {
            arguments.addAll(_paths.values());
        }
        return Sql.call(function, arguments);
    }

    private static boolean onlyReadsPath(SqlNode value) {
        if (!ValueRewriter.isRead(value)) {
            return false;
        }
        SqlNode json = Sql.operand(value, 0);
        return Sql.function(Sql.function(json).equalsIgnoreCase(Functions.ONE) ? Sql.operand(json, 0) : json)
                .equalsIgnoreCase(Functions.PATH);
    }
}
