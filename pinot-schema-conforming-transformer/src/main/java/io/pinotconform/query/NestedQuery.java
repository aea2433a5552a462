package io.pinotconform.query;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.jspecify.annotations.Nullable;

/** Rewrites a query of any form: a SELECT, a set operation, or either with WITH or ORDER BY. It changes the tree. */
final class NestedQuery {
    private final Rewriting _rewriting;
    private final boolean _isResult;
    private final boolean _isOperand;
    private final SqlNode _node;
    /** Null for a query whose columns are Pinot's to judge. */
    private @Nullable Outputs _outputs;

    /** {@code isResult} says that its rows go to the client. */
    NestedQuery(Rewriting rewriting, SqlNode query, @Nullable Scope outer, boolean isResult) {
        this(rewriting, query, outer, isResult, false);
    }

    private NestedQuery(
            Rewriting rewriting, SqlNode query, @Nullable Scope outer, boolean isResult, boolean isOperand) {
        _isOperand = isOperand;
        _rewriting = rewriting;
        _isResult = isResult;
        _node = rewrite(query, outer);
    }

    SqlNode node() {
        return _node;
    }

    Relation as(String alias, List<String> renames) {
        return _outputs == null
                ? new Relation(_rewriting, List.of(alias), renames.isEmpty() ? null : renames)
                : new DerivedRelation(_rewriting, alias, _outputs, renames);
    }

    private SqlNode rewrite(SqlNode query, @Nullable Scope outer) {
        SqlOrderBy sorted = query instanceof SqlOrderBy ? (SqlOrderBy) query : null;
        List<SqlNode> order = Sql.children(sorted == null ? null : sorted.orderList);
        SqlNode body = rewriteBody(sorted == null ? query : sorted.query, outer, order, sorted != null);
        if (sorted == null && order.isEmpty()) {
            return body;
        }
        return new SqlOrderBy(
                Sql.POS,
                body,
                order.isEmpty() ? SqlNodeList.EMPTY : new SqlNodeList(order, Sql.POS),
                sorted == null ? null : sorted.offset,
                sorted == null ? null : sorted.fetch);
    }

    /** It changes the list of what the query is sorted by. */
    private SqlNode rewriteBody(SqlNode query, @Nullable Scope outer, List<SqlNode> order, boolean isCut) {
        if (query instanceof SqlSelect) {
            _outputs = new SelectRewriter(_rewriting, (SqlSelect) query, order, outer, _isResult, _isOperand)
                    .rewrite(isCut);
            return query;
        }
        if (query instanceof SqlWith) {
            SqlWith with = (SqlWith) query;
            Scope scope = new Scope(outer);
            with.withList.forEach(item -> addCte((SqlWithItem) item, scope));
            with.body = rewriteBody(with.body, scope, order, isCut);
            return with;
        }
        SqlNode node = query;
        if (query.isA(SqlKind.SET_QUERY)) {
            NestedQuery left = new NestedQuery(_rewriting, Sql.operand(query, 0), outer, false, true);
            NestedQuery right = new NestedQuery(_rewriting, Sql.operand(query, 1), outer, false, true);
            if (query.getKind() != SqlKind.UNION) {
                Stream.of(left, right).forEach(NestedQuery::refuseArrays);
            }
            boolean isUnionAll =
                    query.getKind() == SqlKind.UNION && ((SqlSetOperator) ((SqlCall) query).getOperator()).isAll();
            _outputs = left._outputs == null || right._outputs == null
                    ? null
                    : new SetOutputs(left._outputs, right._outputs, isUnionAll);
            node = Sql.withOperands((SqlCall) query, List.of(left._node, right._node));
        } else if (query instanceof SqlOrderBy) {
            node = rewrite(query, outer);
        }
        if (order.isEmpty() || _outputs == null) {
            return node;
        }
        // As Calcite does itself, so that the order has a SELECT whose names it can use.
        String alias = _rewriting.newName();
        Relation relation = as(alias, List.of());
        SqlSelect select = Sql.select(List.of(SqlIdentifier.star(Sql.POS)), Sql.as(node, alias), null);
        _outputs = new SelectRewriter(_rewriting, select, order, outer, _isResult, _isOperand).rewriteOver(relation);
        return select;
    }

    /** Pinot's EXCEPT and INTERSECT take no two arrays for equal. */
    private void refuseArrays() {
        if (_outputs == null) {
            return;
        }
        for (String name : ListUtils.emptyIfNull(_outputs.names())) {
            Outputs.Output output = _outputs.find(name);
            if (output != null && output._name.isMultiValue()) {
                throw new SqlCompilationException("EXCEPT and INTERSECT cannot compare the multi-value column '" + name
                        + "'. Leave it out, or name one element, as in \"tags[0]\".");
            }
        }
    }

    private void addCte(SqlWithItem item, Scope scope) {
        List<String> renames =
                Sql.children(item.columnList).stream().map(SqlNode::toString).collect(Collectors.toList());
        if (item.recursive.booleanValue()) {
            scope.addCte(item.name.getSimple(), alias -> new Relation(_rewriting, List.of(alias), null));
        }
        NestedQuery cte = new NestedQuery(_rewriting, item.query, scope, false);
        item.query = cte._node;
        scope.addCte(item.name.getSimple(), alias -> cte.as(alias, renames));
    }
}
