package io.pinotconform.query;

import io.pinotconform.engine.internal.path.PathTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.spi.utils.BytesUtils;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/**
 * A predicate whose subject is a path, and whose other operands are literals. Immutable. It uses no JSON index: a
 * segment may have none, or one that an earlier config left incomplete, and a broker cannot tell.
 */
final class PathPredicate {
    /** Pinot's name for each predicate that a path can take, and the operator of its {@link PathTest}. */
    static final Map<String, String> OPERATORS = Map.ofEntries(
            Map.entry("EQUALS", "="),
            Map.entry("NOT_EQUALS", "<>"),
            Map.entry("GREATER_THAN", ">"),
            Map.entry("GREATER_THAN_OR_EQUAL", ">="),
            Map.entry("LESS_THAN", "<"),
            Map.entry("LESS_THAN_OR_EQUAL", "<="),
            Map.entry("BETWEEN", "BETWEEN"),
            Map.entry("IN", "IN"),
            Map.entry("NOT_IN", "NOT IN"),
            Map.entry("LIKE", "LIKE"),
            Map.entry("REGEXP_LIKE", "REGEXP_LIKE"),
            Map.entry("IS_NULL", PathTest.IS_NOT_NULL),
            Map.entry("IS_NOT_NULL", PathTest.IS_NOT_NULL));

    private final PathSources _sources;
    private final String _operator;
    private final boolean _isNegated;
    private final List<@Nullable Object> _operands = new ArrayList<>();

    PathPredicate(PathSources sources, String pinotsOperator, List<Expression> literals) {
        _sources = sources;
        _operator = Objects.requireNonNull(OPERATORS.get(pinotsOperator));
        _isNegated = pinotsOperator.equals("IS_NULL");
        for (Expression literal : literals) {
            Object value = Trees.literal(literal);
            _operands.add(value instanceof byte[] ? BytesUtils.toHexString((byte[]) value) : value);
        }
    }

    /** The rows for which it is true, or else those for which it is false. It is never NULL. */
    Expression is(boolean truth) {
        List<@Nullable Object> test = new ArrayList<>(_operands);
        test.add(0, _operator);
        // Pinot's two engines differ on two apostrophes in a row.
        String json = JsonUtils.objectToJsonNode(test).toString().replace("'", "\\u0027");
        return Trees.equal(_sources.test(json), truth != _isNegated ? PathTest.TRUE : PathTest.FALSE);
    }
}
