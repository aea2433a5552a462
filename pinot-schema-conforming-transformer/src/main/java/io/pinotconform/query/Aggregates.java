package io.pinotconform.query;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathType;
import io.pinotconform.engine.internal.path.TextForm;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.pinot.segment.spi.AggregationFunctionType;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** Rewrites an aggregate, which goes by the elements of an array wherever Pinot can. */
final class Aggregates {
    private static final Set<SqlKind> WRAPPERS =
            Set.of(SqlKind.FILTER, SqlKind.WITHIN_GROUP, SqlKind.OVER, SqlKind.IGNORE_NULLS, SqlKind.RESPECT_NULLS);

    /** Pinot 1.5 added it. Before, a path's MIN and MAX are those of its numbers. */
    private static final boolean HAS_MIN_STRING = AggregationFunctionType.isAggregationFunction("minString");

    private final Rewriting _rewriting;
    private final ValueRewriter _rows;
    private final Types _types;
    private final @Nullable Groups _groups;

    Aggregates(ValueRewriter values) {
        _rewriting = values.rewriting();
        _groups = values.groups();
        _rows = values.beforeGrouping();
        _types = _rows.types();
    }

    /** The call inside a FILTER, a window or the like. */
    static SqlNode unwrapped(SqlNode node) {
        return WRAPPERS.contains(node.getKind()) ? unwrapped(Sql.operand(node, 0)) : node;
    }

    static boolean isExtreme(SqlNode call) {
        return (Sql.function(call).equals("min") || Sql.function(call).equals("max"))
                && Sql.children(call).size() == 1;
    }

    /** An aggregate that is selected or sorted by. A MIN or a MAX then keeps its value's type. */
    SqlNode selected(SqlNode node, boolean isResult) {
        SqlNode call = unwrapped(node);
        DataType type = isExtreme(call) ? _types.of(Sql.operand(call, 0)) : null;
        SqlNode column =
                Sql.text(type == null || !(_rewriting.isFolder() || _rewriting.isMultiStage()) ? "" : type.name());
        SqlNode json = isResult || _rewriting.isMultiStage() ? json(node) : null;
        if (json != null) {
            return isResult
                    ? Sql.call(Functions.RESULT, json, column)
                    : ValueRewriter.read(json, type == DataType.LONG ? PathType.DECIMAL : PathType.STRING);
        }
        SqlNode value =
                value(node, isExtreme(call) && _types.hasNoOrder(Sql.operand(call, 0)) ? PathType.DOUBLE : null);
        return isResult && _rewriting.isFolder() && type == DataType.TIMESTAMP
                ? Sql.call(Functions.RESULT, Sql.call(Functions.JSON, value), column)
                : value;
    }

    /** Null unless it is a MIN or a MAX whose result may be of any type, or have more digits than a double. */
    @Nullable
    SqlNode json(SqlNode written) {
        SqlNode node = withoutIgnoredFilter(written);
        SqlNode call = unwrapped(node);
        if (!isExtreme(call) || !HAS_MIN_STRING || !_types.isFromPath(Sql.operand(call, 0))) {
            return null;
        }
        SqlNode argument = Sql.operand(call, 0);
        DataType type = _types.of(argument);
        boolean isOfAnyType = type == null
                || Types.isText(type)
                || type == DataType.LONG
                || (_rewriting.isFolder() && type.isNumeric());
        if (!isOfAnyType) {
            return null;
        }
        TextForm form = Sql.function(call).equals("max") ? TextForm.MAX : TextForm.MIN;
        SqlNode others = Sql.call(form + "STRING", ValueRewriter.text(_rows.json(argument, null), form));
        return Sql.call(Functions.EXTREME, value(node, PathType.DOUBLE), wrapped(node, others), Sql.text(form.name()));
    }

    SqlNode value(SqlNode written, @Nullable PathType wanted) {
        SqlNode node = withoutIgnoredFilter(written);
        SqlCall call = (SqlCall) unwrapped(node);
        SqlNode json = wanted == PathType.DOUBLE ? null : json(node);
        if (json != null) {
            DataType type = _types.of(call.operand(0));
            return ValueRewriter.read(
                    json,
                    wanted != null ? wanted : type != null && type.isNumeric() ? PathType.DECIMAL : PathType.TEXT);
        }
        String function = Sql.function(call);
        List<SqlNode> operands = Sql.children(call);
        if (operands.isEmpty() || !_types.readsPaths(call)) {
            return wrapped(node, plain(call));
        }
        Name name = _rows.nameOf(operands.get(0));
        if (function.endsWith("mv") && name != null && name._isFromPath && !name.isMultiValue()) {
            return value(
                    replaced(node, Sql.call(function.substring(0, function.length() - "mv".length()), operands)),
                    wanted);
        }
        if (function.equals("count") && call.getFunctionQuantifier() == null && operands.size() == 1) {
            return count(
                    node,
                    operands.get(0),
                    name != null ? PathType.COUNT : _types.isFromPath(operands.get(0)) ? PathType.TEXT : null);
        }
        SqlNode rewritten = withArguments(call);
        if (function.equals("avg")
                && _rewriting.isMultiStage()
                && call.getFunctionQuantifier() == null
                && Sql.function(Sql.operand(rewritten, 0)).equalsIgnoreCase(Functions.EACH)) {
            // The planner would divide by the number of rows.
            SqlNode each = Sql.operand(rewritten, 0);
            SqlNode count = Sql.call("SUM", ValueRewriter.read(Sql.call(Functions.JSON, each), PathType.COUNT));
            return Sql.call(SqlStdOperatorTable.DIVIDE, wrapped(node, Sql.call("SUM", each)), wrapped(node, count));
        }
        return wrapped(node, rewritten);
    }

    private SqlNode count(SqlNode node, SqlNode argument, @Nullable PathType type) {
        SqlNode json = _rows.json(argument, type);
        boolean isOneValue = Sql.function(json).equalsIgnoreCase(Functions.JSON)
                && !Sql.function(Sql.operand(json, 0)).equalsIgnoreCase(Functions.EACH);
        return isOneValue
                ? wrapped(node, Sql.call("COUNT", Sql.operand(json, 0)))
                : Sql.call(Functions.TOTAL, wrapped(node, Sql.call("SUM", ValueRewriter.read(json, PathType.COUNT))));
    }

    /** On a folder, a derived column's MIN and MAX have its type too. */
    private SqlNode plain(SqlCall call) {
        SqlNode rewritten = Sql.map(call, operand -> _rows.value(operand, null));
        DataType type = _rewriting.isFolder() && isExtreme(call) && _rows.nameOf(call.operand(0)) != null
                ? _types.of(call.operand(0))
                : null;
        return type == DataType.LONG || type == DataType.STRING
                ? Sql.call(Sql.function(call) + type, Sql.children(rewritten))
                : rewritten;
    }

    private SqlNode withArguments(SqlCall call) {
        String function = Sql.function(call);
        boolean countsDistinct = function.equals("count")
                || (function.startsWith("distinctcount") && !function.contains("raw") && !function.endsWith("mv"));
        boolean takesElements =
                _groups != null && _groups.isScan() && AggregationFunctionType.isAggregationFunction(function + "mv");
        List<SqlNode> operands = Sql.children(call);
        DataType first = _types.of(operands.get(0));
        boolean isOfStrings =
                isExtreme(call) && first == DataType.STRING && !_types.isFromPath(operands.get(0)) && HAS_MIN_STRING;
        for (int i = 0; i < operands.size(); i++) {
            SqlNode operand = operands.get(i);
            Elements elements = new Elements(_rewriting, takesElements && !isOfStrings && i == 0);
            ValueRewriter values = _rows.byElement(elements);
            PathType type = Signatures.argument(call, i);
            if (i > 0 && (function.equals("exprmin") || function.equals("exprmax")) && _types.hasNoOrder(operand)) {
                operands.set(i, ValueRewriter.text(values.oneJson(operand, null), TextForm.ORDER));
            } else if (i == 0 && (first == DataType.BYTES || function.endsWith("mv"))) {
                operands.set(i, _rows.selected(operand, false));
            } else {
                type = i > 0 ? type : isExtreme(call) && first == DataType.TIMESTAMP ? PathType.TIME : type;
                operands.set(
                        i,
                        elements.each(
                                countsDistinct && i == 0 && _types.isFromPath(operand)
                                        ? identity(operand, values)
                                        : values.value(operand, type)));
            }
        }
        return isOfStrings ? Sql.call(function + "String", operands) : Sql.withOperands(call, operands);
    }

    /** What tells the values of a path apart: their text, whatever a column has made of them. */
    private SqlNode identity(SqlNode operand, ValueRewriter values) {
        Name name = values.nameOf(operand);
        return name != null && values.isStoredTime(name) ? name.value() : values.value(operand, PathType.TEXT);
    }

    /** A CASE does the work of a FILTER that the single-stage engine would ignore. */
    private SqlNode withoutIgnoredFilter(SqlNode node) {
        if (node.getKind() != SqlKind.FILTER
                || _rewriting.isMultiStage()
                || _groups == null
                || _groups.selectsAggregate()) {
            return node;
        }
        SqlCall call = (SqlCall) unwrapped(node);
        List<SqlNode> operands = Sql.children(call);
        operands.set(
                0,
                Sql.choice(
                        List.of(Sql.operand(node, 1)),
                        List.of(Sql.isStar(operands.get(0)) ? Sql.literal(1) : operands.get(0)),
                        Sql.literal(null)));
        return Sql.withOperands(call, operands);
    }

    /** Another call, with the FILTER and the like of the node, which are rewritten. */
    private SqlNode wrapped(SqlNode node, SqlNode call) {
        if (!WRAPPERS.contains(node.getKind())) {
            return call;
        }
        SqlNode rest = Sql.operand(node, 1);
        return Sql.withOperands(
                (SqlCall) node,
                List.of(
                        wrapped(Sql.operand(node, 0), call),
                        node.getKind() == SqlKind.FILTER
                                ? _rows.conditions().filter(rest)
                                : Sql.map(rest, item -> Ordering.rewrite(item, _rows))));
    }

    /** The same, with those left as they are. */
    static SqlNode replaced(SqlNode node, SqlNode call) {
        if (!WRAPPERS.contains(node.getKind())) {
            return call;
        }
        List<SqlNode> operands = Sql.children(node);
        operands.set(0, replaced(operands.get(0), call));
        return Sql.withOperands((SqlCall) node, operands);
    }
}
