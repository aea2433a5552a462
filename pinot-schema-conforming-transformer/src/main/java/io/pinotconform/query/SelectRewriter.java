package io.pinotconform.query;

import com.google.common.collect.Iterables;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.Litmus;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.context.RequestContextUtils;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.utils.CommonConstants.Broker.Request.QueryOptionKey;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.rewriter.CompileTimeFunctionsInvoker;
import org.jspecify.annotations.Nullable;

/** Rewrites the clauses of one SELECT, in place. */
final class SelectRewriter {
    private static final String UNLIMITED = Integer.toString(Integer.MAX_VALUE);

    private final Rewriting _rewriting;
    private final SqlSelect _select;
    private final List<SqlNode> _items;
    private final List<SqlNode> _order;
    private final @Nullable Scope _outer;
    private final Scope _scope;
    private final boolean _isResult;
    /** Whether it is one side of a UNION or the like, through which a column cannot take its extras along. */
    private final boolean _isOperand;
    /** The names that result columns have or may get. */
    private final Set<String> _labels = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** It changes the list of what the query is sorted by. */
    SelectRewriter(
            Rewriting rewriting,
            SqlSelect select,
            List<SqlNode> order,
            @Nullable Scope outer,
            boolean isResult,
            boolean isOperand) {
        _rewriting = rewriting;
        _select = select;
        _items = Sql.children(select.getSelectList());
        _order = order;
        _outer = outer;
        _scope = new Scope(outer);
        _isResult = isResult;
        _isOperand = isOperand;
        for (SqlNode item : _items) {
            Optional.ofNullable(Sql.aliasOf(item)).ifPresent(_labels::add);
            List<String> parts = item instanceof SqlIdentifier ? ((SqlIdentifier) item).names : List.of();
            IntStream.range(0, parts.size())
                    .forEach(from -> _labels.add(String.join(".", parts.subList(from, parts.size()))));
        }
    }

    /** Null if the result's columns are Pinot's to judge. {@code isCut} says that it has a LIMIT or an order. */
    @Nullable
    Outputs rewrite(boolean isCut) {
        SqlNode from = _select.getFrom();
        if (from != null && !_rewriting.isMultiStage() && Sql.isQuery(Sql.unnamed(from))) {
            // This is GAPFILL, around which the names are those of results.
            SqlNode inner = new NestedQuery(_rewriting, Sql.unnamed(from), null, false).node();
            _select.setFrom(from.getKind() == SqlKind.AS ? Sql.as(inner, String.valueOf(Sql.aliasOf(from))) : inner);
            return null;
        }
        if (from != null) {
            _select.setFrom(new FromRewriter(
                            _rewriting,
                            _scope,
                            _outer,
                            name -> _labels.contains(name) && !_rewriting.fillsGaps(),
                            stage(from),
                            _items.stream()
                                    .anyMatch(item -> Sql.isStar(item) && ((SqlIdentifier) item).names.size() == 1))
                    .rewrite(from));
        }
        return rewriteClauses(isCut);
    }

    private ColumnCarrier.Stage stage(SqlNode from) {
        if (!_rewriting.isMultiStage()) {
            return ColumnCarrier.Stage.SCAN;
        }
        boolean leavesScan = Sql.unnamed(from) instanceof SqlJoin
                || Stream.of(
                                _select.getSelectList(),
                                _select.getWhere(),
                                _select.getQualify(),
                                new SqlNodeList(_order, Sql.POS))
                        .anyMatch(
                                clause -> Sql.has(clause, node -> Sql.isQuery(node) || node.getKind() == SqlKind.OVER));
        return leavesScan
                ? ColumnCarrier.Stage.LATER
                : _isResult ? ColumnCarrier.Stage.SCAN : ColumnCarrier.Stage.SUBQUERY;
    }

    /** For a SELECT whose FROM clause is rewritten already. */
    Outputs rewriteOver(Relation relation) {
        _scope.add(relation);
        return rewriteClauses(true);
    }

    private Outputs rewriteClauses(boolean isCut) {
        SqlNode where = _select.getWhere();
        boolean isScan = _scope.isScan() && !Sql.has(where, Sql::isQuery) && !_select.hasHints();
        ValueRewriter rows = new ValueRewriter(_rewriting, _scope);
        _select.setWhere(where == null ? null : rows.conditions().filter(where));
        _order.replaceAll(item -> Ordering.map(item, this::withItems));
        SqlNode having = _select.getHaving() == null ? null : withAliases(_select.getHaving());
        boolean hasAggregates =
                Sql.hasAggregate(_select.getSelectList()) || _order.stream().anyMatch(Sql::hasAggregate);
        boolean hasWindow = Sql.has(_select.getSelectList(), node -> node.getKind() == SqlKind.OVER);
        boolean isGrouped = hasAggregates || _select.getGroup() != null || having != null;
        List<SqlNode> keys =
                Sql.children(_select.getGroup()).stream().map(this::withItems).collect(Collectors.toList());
        if (_select.isDistinct()
                && !isGrouped
                && !hasWindow
                && _items.stream().noneMatch(Sql::isStar)
                && _items.stream().map(Sql::unnamed).anyMatch(item -> Groups.needsGrouping(item, rows))) {
            _items.forEach(item -> keys.add(Sql.unnamed(item)));
            _select.setOperand(0, new SqlNodeList(Sql.POS));
            // DISTINCT has no such limit.
            _rewriting.options().put(QueryOptionKey.NUM_GROUPS_LIMIT, UNLIMITED);
            isGrouped = true;
        }
        Groups groups = isGrouped ? new Groups(keys, rows, isScan, _select.getSelectList()) : null;
        ValueRewriter results = groups == null ? rows : rows.after(groups);
        SelectOutputs outputs = new SelectOutputs(
                _select, _scope, isGrouped, isScan && !isGrouped && !isCut && !hasWindow && !_select.isDistinct());
        rewriteItems(
                results,
                outputs,
                !_rewriting.isMultiStage()
                        && Stream.concat(Stream.ofNullable(having), _order.stream())
                                .anyMatch(SelectRewriter::hasFilter)
                        && !hasFilter(_select.getSelectList()));
        _select.setHaving(having == null ? null : results.conditions().condition(having));
        if (_select.getQualify() != null) {
            _select.setQualify(results.conditions().condition(withAliases(_select.getQualify())));
        }
        _select.getWindowList().replaceAll(window -> Windows.specification(window, results));
        rewriteOrder(results);
        if (groups != null && !keys.isEmpty()) {
            _select.setGroupBy(new SqlNodeList(groups.keys(), Sql.POS));
            if (!_rewriting.isMultiStage()) {
                steerSingleStage(groups, hasAggregates, having != null);
            }
        }
        if (_rewriting.fillsGaps()) {
            _select.setGroupBy(
                    keys.isEmpty()
                            ? null
                            : (SqlNodeList) Sql.map(Objects.requireNonNull(_select.getGroup()), this::asPosition));
            _order.replaceAll(item -> Ordering.map(item, this::asPosition));
        }
        if (_isResult && _select.getFrom() instanceof SqlIdentifier) {
            rows.typedColumns()
                    .forEach((label, path) -> _rewriting.misfitQueries().put(label, misfitQuery(path)));
        }
        _rewriting.atEnd(outputs::expandStars);
        return outputs;
    }

    /** Pinot puts no alias into an item that is named by its position. */
    private SqlNode asPosition(SqlNode value) {
        int position = Iterables.indexOf(
                _select.getSelectList(), item -> Sql.unnamed(item).equalsDeep(value, Litmus.IGNORE));
        return position < 0 ? value : Sql.literal(position + 1);
    }

    private SqlNode misfitQuery(BoundPath path) {
        SqlNode isMisfit = Sql.and(path.mayNotFit(), Sql.call(SqlStdOperatorTable.IS_NULL, path.column()));
        SqlNode where = _select.getWhere();
        return Sql.select(
                List.of(Sql.countAll()), _select.getFrom(), where == null ? isMisfit : Sql.and(where, isMisfit));
    }

    /** Each result column keeps the name that it would have if its paths were columns. */
    private void rewriteItems(ValueRewriter values, SelectOutputs outputs, boolean needsFilter) {
        boolean hasStar = _items.stream().anyMatch(Sql::isStar);
        Set<String> taken = _items.stream()
                .map(Sql::aliasOf)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(HashSet::new));
        List<SqlNode> rewritten = new ArrayList<>();
        for (SqlNode item : _items) {
            if (Sql.isStar(item)) {
                outputs.addStar(item);
                rewritten.addAll(star((SqlIdentifier) item, values));
                continue;
            }
            SqlNode expression = Sql.unnamed(item);
            SqlNode value = values.selected(expression, _isResult);
            if (needsFilter && rewritten.stream().noneMatch(SelectRewriter::hasFilter)) {
                value = withIdleFilters(value);
            }
            String label = Sql.aliasOf(item);
            if (label == null) {
                label = labelOf(expression, value);
                label = label != null && taken.add(label) ? label : null;
            }
            DataType type = _isResult && !hasStar ? values.types().toRestore(expression) : null;
            if (type != null) {
                _rewriting.resultTypes().put(rewritten.size(), type);
            }
            outputs.add(label == null ? "EXPR$" + rewritten.size() : label, values.describe(expression));
            rewritten.add(label == null ? value : Sql.as(value, label));
        }
        _select.setSelectList(new SqlNodeList(rewritten, Sql.POS));
    }

    private List<SqlNode> star(SqlIdentifier star, ValueRewriter values) {
        if (!_rewriting.isMultiStage()) {
            return List.of(SqlIdentifier.star(Sql.POS));
        }
        List<Relation> relations = _scope.starred(star);
        if (relations.size() != 1 || !relations.get(0).hasPaths()) {
            return List.of(star);
        }
        String alias = relations.get(0).alias();
        List<String> columns = relations.get(0).columns();
        return !_isOperand || columns == null
                ? List.of(star.names.size() == 1 ? star : Sql.name(alias).plusStar())
                : columns.stream()
                        .map(column -> Sql.as(values.selected(Sql.name(alias, column), false), column))
                        .collect(Collectors.toList());
    }

    private static boolean hasFilter(SqlNode node) {
        return Sql.has(node, part -> part.getKind() == SqlKind.FILTER);
    }

    /** The single-stage engine minds a FILTER in HAVING or ORDER BY only if the SELECT list has one too. */
    private static SqlNode withIdleFilters(SqlNode value) {
        return Sql.isAggregate(value)
                ? Sql.call(SqlStdOperatorTable.FILTER, value, Sql.literal(true))
                : Sql.map(value, SelectRewriter::withIdleFilters);
    }

    private @Nullable String labelOf(SqlNode written, SqlNode value) {
        if (written instanceof SqlIdentifier) {
            return _scope.resolve((SqlIdentifier) written)._label;
        }
        if (_rewriting.isMultiStage()
                || written.equalsDeep(value, Litmus.IGNORE)
                || Sql.function(written).equals(Signatures.GAPFILL)) {
            return null;
        }
        Expression expression = CompileTimeFunctionsInvoker.invokeCompileTimeFunctionExpression(
                SqlPrinter.toPinot(withLabels(written)));
        return StringUtils.truncate(
                RequestContextUtils.getExpression(expression).toString(),
                CalciteSqlParser.CALCITE_SQL_PARSER_IDENTIFIER_MAX_LENGTH);
    }

    private SqlNode withLabels(SqlNode node) {
        String label =
                node instanceof SqlIdentifier && !Sql.isStar(node) ? _scope.resolve((SqlIdentifier) node)._label : null;
        return label != null ? Sql.name(label) : Sql.map(node, this::withLabels);
    }

    private void rewriteOrder(ValueRewriter values) {
        for (int i = 0; i < _order.size(); i++) {
            if (_select.isDistinct() && values.types().hasNoOrder(Ordering.subject(_order.get(i)))) {
                throw new SqlCompilationException(
                        "This DISTINCT cannot be sorted by a path. Put it in a subquery, and sort that.");
            }
            _order.set(i, Ordering.rewrite(_order.get(i), values));
        }
    }

    /** Keeps the single-stage engine from each of its ways to give wrong groups. */
    private void steerSingleStage(Groups groups, boolean hasAggregates, boolean hasHaving) {
        // With one server, it would show the NULL group as an empty string or 0.
        _rewriting.options().put(QueryOptionKey.SERVER_RETURN_FINAL_RESULT, "false");
        if (hasHaving || _rewriting.isFolder()) {
            Stream.of(QueryOptionKey.MIN_SERVER_GROUP_TRIM_SIZE, QueryOptionKey.MIN_BROKER_GROUP_TRIM_SIZE)
                    .forEach(option -> _rewriting.options().put(option, "-1"));
        }
        if (_rewriting.isFolder()) {
            _rewriting.options().put(QueryOptionKey.NUM_GROUPS_LIMIT, UNLIMITED);
        }
        // It would make a DISTINCT of the query, which has no HAVING, and no NULL among several values.
        boolean needsAggregate = !hasAggregates && (hasHaving || groups.goesByElement());
        if (_order.isEmpty() && _isResult && (hasAggregates || needsAggregate)) {
            // Each server would keep other groups, and their counts would be short.
            groups.keys().stream().filter(key -> !(key instanceof SqlLiteral)).forEach(_order::add);
        }
        if (needsAggregate) {
            _order.add(Sql.countAll());
        }
    }

    /** An item of GROUP BY or ORDER BY, in which a position or an alias stands for what is selected there. */
    private SqlNode withItems(SqlNode node) {
        BigDecimal number = node instanceof SqlNumericLiteral ? ((SqlLiteral) node).bigDecimalValue() : null;
        if (number == null) {
            // In CAST(n AS INT) AS n, a key that repeats the expression does not mean the alias.
            boolean isSelected = node instanceof SqlCall
                    && _items.stream().anyMatch(item -> Sql.unnamed(item).equalsDeep(node, Litmus.IGNORE));
            return isSelected ? node : withAliases(node);
        }
        List<SqlNode> items = new ArrayList<>();
        for (SqlNode item : _items) {
            if (!Sql.isStar(item)) {
                items.add(Sql.unnamed(item));
            }
            for (Relation relation : Sql.isStar(item) ? _scope.starred(item) : List.<Relation>of()) {
                List<String> columns = relation.columns();
                if (columns == null) {
                    return node;
                }
                columns.forEach(column -> items.add(Sql.name(relation.alias(), column)));
            }
        }
        SqlNode item =
                number.intValue() >= 1 && number.intValue() <= items.size() ? items.get(number.intValue() - 1) : node;
        return item instanceof SqlLiteral ? node : item;
    }

    private SqlNode withAliases(SqlNode node) {
        if (node instanceof SqlIdentifier && ((SqlIdentifier) node).isSimple()) {
            String name = ((SqlIdentifier) node).getSimple();
            return _items.stream()
                    .filter(item -> name.equals(Sql.aliasOf(item)))
                    .findFirst()
                    .or(() -> _items.stream()
                            .filter(item -> name.equalsIgnoreCase(Sql.aliasOf(item)) && !_scope.hasColumn(name))
                            .findFirst())
                    .or(() -> _items.stream()
                            .filter(item -> item instanceof SqlIdentifier
                                    && _rewriting.isMultiStage()
                                    && name.equals(Iterables.getLast(((SqlIdentifier) item).names))
                                    && name.equals(_scope.resolve((SqlIdentifier) item)._label))
                            .findFirst())
                    .map(Sql::unnamed)
                    .filter(item -> !(item instanceof SqlLiteral))
                    .orElse(node);
        }
        return Sql.isAggregate(node) || Sql.isQuery(node) ? node : Sql.map(node, this::withAliases);
    }
}
