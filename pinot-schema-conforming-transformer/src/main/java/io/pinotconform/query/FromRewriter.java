package io.pinotconform.query;

import io.pinotconform.config.internal.KeyPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/** Rewrites a FROM clause, and adds its relations to a scope. */
final class FromRewriter {
    private final Rewriting _rewriting;
    private final Scope _scope;
    private final @Nullable Scope _outer;
    private final Predicate<String> _isAlias;
    private final ColumnCarrier.Stage _stage;
    /** Null under a {@code *}, which gives stored columns, and each key of a USING join once. */
    private final @Nullable JoinKeys _keys;

    FromRewriter(
            Rewriting rewriting,
            Scope scope,
            @Nullable Scope outer,
            Predicate<String> isAlias,
            ColumnCarrier.Stage stage,
            boolean selectsAll) {
        _keys = selectsAll ? null : new JoinKeys(rewriting, scope);
        _stage = stage;
        _rewriting = rewriting;
        _scope = scope;
        _outer = outer;
        _isAlias = isAlias;
    }

    SqlNode rewrite(SqlNode from) {
        if (from instanceof SqlJoin) {
            SqlJoin join = withSidesRewritten((SqlJoin) from);
            SqlNode condition = join.getCondition();
            List<@Nullable SqlNode> operands = new ArrayList<>(join.getOperandList());
            if (condition != null && join.getConditionType() == JoinConditionType.ON) {
                operands.set(
                        operands.indexOf(condition),
                        new ValueRewriter(_rewriting, _scope).conditions().filter(condition));
            }
            return Sql.withOperands(join, operands);
        }
        String alias = Sql.aliasOf(from);
        List<SqlNode> names = alias == null
                ? List.of()
                : Sql.children(from).subList(1, Sql.children(from).size());
        List<String> renames = names.stream().skip(1).map(SqlNode::toString).collect(Collectors.toList());
        SqlNode source = Sql.unnamed(from);
        SqlNode table = source.getKind() == SqlKind.TABLE_REF ? Sql.operand(source, 0) : source;
        if (table instanceof SqlIdentifier) {
            Relation relation = named(source, ((SqlIdentifier) table).names, alias, renames);
            _scope.add(relation);
            if (relation instanceof TableRelation && _stage == ColumnCarrier.Stage.LATER) {
                return ((TableRelation) relation).item();
            }
            // The single-stage engine takes no alias, and needs none.
            return _rewriting.isMultiStage() ? from : source;
        }
        alias = alias == null ? _rewriting.newName() : alias;
        boolean isLateral = source.getKind() == SqlKind.LATERAL;
        SqlNode inner = isLateral ? Sql.operand(source, 0) : source;
        if (inner instanceof SqlJoin) {
            return names.isEmpty() ? rewrite(inner) : from;
        }
        if (Sql.isQuery(inner)) {
            NestedQuery query = new NestedQuery(_rewriting, inner, isLateral ? _scope : _outer, false);
            _scope.add(query.as(alias, renames));
            inner = query.node();
        } else {
            inner = inner.getKind() == SqlKind.UNNEST
                    ? Sql.map(inner, new ValueRewriter(_rewriting, _scope)::array)
                    : inner;
            _scope.add(new Relation(_rewriting, List.of(alias), renames.isEmpty() ? null : renames));
        }
        SqlNode rewritten = isLateral ? Sql.withOperands((SqlCall) source, List.of(inner)) : inner;
        return names.isEmpty()
                ? Sql.as(rewritten, alias)
                : Sql.withOperands((SqlCall) from, ListUtils.union(List.of(rewritten), names));
    }

    private SqlJoin withSidesRewritten(SqlJoin join) {
        int start = _scope.relations().size();
        join.setLeft(rewrite(join.getLeft()));
        int middle = _scope.relations().size();
        join.setRight(rewrite(join.getRight()));
        List<Relation> all = _scope.relations();
        return _keys == null ? join : _keys.withOn(join, all.subList(start, middle), all.subList(middle, all.size()));
    }

    private Relation named(SqlNode source, List<String> parts, @Nullable String alias, List<String> renames) {
        String name = String.join(".", parts);
        Function<String, Relation> cte = parts.size() == 1 ? _scope.cte(name) : null;
        List<String> qualifier = alias == null ? KeyPattern.split(name) : List.of(alias);
        if (!renames.isEmpty()) {
            return new Relation(_rewriting, qualifier, renames);
        }
        if (cte != null) {
            return cte.apply(alias == null ? name : alias);
        }
        PathTable table = _rewriting.tables().find(name);
        if (table == null) {
            return new Relation(_rewriting, qualifier, _rewriting.tables().columnsOf(name));
        }
        // A column may be qualified by the table's database, though the FROM clause leaves that out.
        String stored = TableNameBuilder.extractRawTableName(
                table.layout().tableConfig().getTableName());
        if (alias == null && qualifier.size() == 1) {
            qualifier = List.of(
                    stored.contains(".") ? KeyPattern.split(stored).get(0) : CommonConstants.DEFAULT_DATABASE, name);
        }
        // A lookup join takes only the table itself.
        ColumnCarrier.Stage stage = table.layout().tableConfig().isDimTable() ? ColumnCarrier.Stage.SCAN : _stage;
        ColumnCarrier carrier = new ColumnCarrier(_rewriting, stage, source, qualifier.get(qualifier.size() - 1));
        return new TableRelation(_rewriting, qualifier, name, table, _isAlias, carrier);
    }
}
