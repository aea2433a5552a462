package io.pinotconform.query;

import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Rewrites a condition. Each NOT is pushed down to the predicates, because Pinot lets it match nulls. What comes out is
 * true for the same rows, and may be false where the condition is unknown.
 */
final class ConditionRewriter {
    private static final Set<SqlKind> LOGIC = Set.of(
            SqlKind.AND,
            SqlKind.OR,
            SqlKind.NOT,
            SqlKind.IS_TRUE,
            SqlKind.IS_NOT_TRUE,
            SqlKind.IS_FALSE,
            SqlKind.IS_NOT_FALSE,
            SqlKind.IS_DISTINCT_FROM,
            SqlKind.IS_NOT_DISTINCT_FROM);

    private final ValueRewriter _values;
    private final Types _types;

    ConditionRewriter(ValueRewriter values) {
        _values = values;
        _types = values.types();
    }

    static boolean isCondition(SqlNode node) {
        return LOGIC.contains(node.getKind()) || Comparison.of(node) != null;
    }

    /** For WHERE, ON and FILTER, where a column's indexes can serve. */
    SqlNode filter(SqlNode condition) {
        return rewrite(condition, true, true).toSql();
    }

    /** For WHEN and HAVING. */
    SqlNode condition(SqlNode condition) {
        return rewrite(condition, true, false).toSql();
    }

    /** For a condition that is selected, or given to a function: true, false or NULL. */
    SqlNode truthValue(SqlNode condition) {
        if (!_types.readsPaths(condition)) {
            return asWritten(condition);
        }
        SqlNode isTrue = condition(condition);
        SqlNode isFalse = rewrite(condition, false, false).toSql();
        return _values.groups() != null && !_values.rewriting().isMultiStage()
                ? Sql.call("conformTruth", isTrue, isFalse)
                : Sql.choice(
                        List.of(isTrue, isFalse), List.of(Sql.literal(true), Sql.literal(false)), Sql.literal(null));
    }

    private SqlNode asWritten(SqlNode condition) {
        return Sql.map(condition, operand -> _values.value(operand, null));
    }

    /** A condition that holds where this one has the given truth. */
    private Filter rewrite(SqlNode node, boolean truth, boolean isFilter) {
        SqlKind kind = _values.nameOf(node) == null ? node.getKind() : SqlKind.IDENTIFIER;
        if (kind == SqlKind.NOT) {
            return rewrite(Sql.operand(node, 0), !truth, isFilter);
        }
        if (kind == SqlKind.AND || kind == SqlKind.OR) {
            return Filter.join(
                    (kind == SqlKind.AND) == truth,
                    flattened(node).stream()
                            .map(operand -> rewrite(operand, truth, isFilter))
                            .collect(Collectors.toList()));
        }
        if (LOGIC.contains(kind)) {
            return _types.readsPaths(node)
                    ? twoValued(node, truth, isFilter)
                    : new Filter(truth ? asWritten(node) : Sql.not(asWritten(node)));
        }
        Comparison comparison = kind == SqlKind.IDENTIFIER ? null : Comparison.of(node);
        if (comparison == null
                && (!_types.has(node, name -> name._isFromPath || name._spec != null)
                        || Signatures.NEED_COLUMNS.contains(Sql.function(node))
                        || kind == SqlKind.EXISTS)) {
            SqlNode value = _values.value(node, null);
            return new Filter(truth ? value : Sql.not(value));
        }
        comparison = comparison == null ? Comparison.isTrue(node) : comparison;
        return new Predicates(_values, isFilter).rewrite(comparison, truth != comparison._isNegated);
    }

    /** The operands of a chain of ANDs or ORs, which may be too long for recursion. */
    private static List<SqlNode> flattened(SqlNode chain) {
        List<SqlNode> operands = new ArrayList<>();
        Deque<SqlNode> left = new ArrayDeque<>(List.of(chain));
        while (!left.isEmpty()) {
            SqlNode next = left.pop();
            if (next.getKind() == chain.getKind()) {
                Lists.reverse(Sql.children(next)).forEach(left::push);
            } else {
                operands.add(next);
            }
        }
        return operands;
    }

    /** IS TRUE, IS DISTINCT FROM and their like, which are never unknown. */
    private Filter twoValued(SqlNode node, boolean truth, boolean isFilter) {
        SqlKind kind = node.getKind();
        SqlNode tested = Sql.operand(node, 0);
        if (kind == SqlKind.IS_DISTINCT_FROM || kind == SqlKind.IS_NOT_DISTINCT_FROM) {
            SqlNode other = Sql.operand(node, 1);
            tested = Sql.or(
                    Sql.call(SqlStdOperatorTable.EQUALS, tested, other),
                    Sql.and(Sql.not(Sql.isNotNull(tested)), Sql.not(Sql.isNotNull(other))));
        }
        boolean wanted = kind != SqlKind.IS_FALSE && kind != SqlKind.IS_NOT_FALSE;
        boolean holds = kind == SqlKind.IS_TRUE || kind == SqlKind.IS_FALSE || kind == SqlKind.IS_NOT_DISTINCT_FROM;
        if (holds == truth) {
            return rewrite(tested, wanted, isFilter);
        }
        SqlNode isSo = rewrite(tested, wanted, false).toSql();
        return new Filter(
                _values.groups() != null
                        ? Sql.not(isSo)
                        : Sql.equal(Sql.choice(List.of(isSo), List.of(Sql.literal(1)), Sql.literal(0)), 0));
    }
}
