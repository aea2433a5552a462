package io.pinotconform.query;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathType;
import io.pinotconform.engine.internal.path.TextForm;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** Rewrites the calls that pass on one of their operands, such as CASE and COALESCE. All are read as one type. */
final class Choices {
    private static final Set<String> PICKS = Set.of("greatest", "least");
    private static final Set<String> NEIGHBOURS = Set.of("lag", "lead", "firstvalue", "lastvalue");

    private final ValueRewriter _values;
    private final Types _types;

    Choices(ValueRewriter values) {
        _values = values;
        _types = values.types();
    }

    /** The operands of which a node gives one. None if it is no such call. */
    static List<SqlNode> resultsOf(SqlNode node) {
        if (node instanceof SqlCase) {
            SqlCase choice = (SqlCase) node;
            return ListUtils.union(
                    Sql.children(choice.getThenOperands()),
                    List.of(Objects.requireNonNullElse(choice.getElseOperand(), Sql.literal(null))));
        }
        SqlNode call = node.getKind() == SqlKind.OVER ? Aggregates.unwrapped(node) : node;
        String function = Sql.function(call);
        List<SqlNode> operands = Sql.children(call);
        if (function.equals("nullif") || NEIGHBOURS.contains(function)) {
            return operands.size() < 3
                    ? operands.subList(0, Math.min(1, operands.size()))
                    : List.of(operands.get(0), operands.get(2));
        }
        return function.equals("coalesce") || PICKS.contains(function) ? operands : List.of();
    }

    SqlNode rewrite(SqlCall call, @Nullable PathType wanted) {
        if (!_types.isFromPath(call)) {
            return withResults(call, result -> _values.value(result, wanted));
        }
        PathType type = typeOf(call, wanted);
        SqlNode json = json(call, wanted);
        if (json != null) {
            return ValueRewriter.read(json, type);
        }
        // Pinot chooses among numbers and among strings. Other types are read from the chosen text.
        SqlNode chosen = withResults(call, result -> type.isNumber() ? number(result, type) : text(result, type));
        return type.isNumber() || type == PathType.TEXT
                ? chosen
                : ValueRewriter.read(Sql.call(Functions.JSON, chosen), type);
    }

    /** Null unless the node is a GREATEST or a LEAST that goes by the order of a path's values. */
    @Nullable
    SqlNode json(SqlNode node, @Nullable PathType wanted) {
        if (!PICKS.contains(Sql.function(node))
                || !_types.isFromPath(node)
                || typeOf(node, wanted).isNumber()) {
            return null;
        }
        boolean isTime = typeOf(node, wanted) == PathType.TIME;
        SqlNode which = Sql.text((Sql.function(node).equals("greatest") ? TextForm.MAX : TextForm.MIN).name());
        return Sql.children(node).stream()
                .map(operand -> isTime ? timeJson(operand) : _values.oneJson(operand, null))
                .reduce((left, right) -> Sql.call(Functions.PICK, left, which, right))
                .orElseThrow();
    }

    private SqlNode timeJson(SqlNode operand) {
        return Sql.call(Functions.JSON, ValueRewriter.read(_values.oneJson(operand, PathType.TIME), PathType.TIME));
    }

    private PathType typeOf(SqlNode call, @Nullable PathType wanted) {
        if (wanted != null) {
            return wanted;
        }
        DataType type = _types.of(call);
        if (type == null || !type.isNumeric()) {
            return type == null ? PathType.TEXT : Signatures.viewOf(type);
        }
        boolean needsDigits = resultsOf(call).stream()
                .map(_types::of)
                .anyMatch(each -> each == DataType.LONG || each == DataType.BIG_DECIMAL);
        return needsDigits ? PathType.DECIMAL : PathType.DOUBLE;
    }

    private SqlNode number(SqlNode result, PathType type) {
        DataType own = _types.of(result);
        boolean isNumber = _types.isFromPath(result)
                || SqlUtil.isNull(result)
                || own == null
                || own.getStoredType().isNumeric();
        return isNumber ? _values.value(result, type) : ValueRewriter.read(_values.oneJson(result, type), type);
    }

    private SqlNode text(SqlNode result, PathType type) {
        Name name = _values.nameOf(result);
        boolean isText = _types.isFromPath(result)
                ? type == PathType.TEXT && (name == null || !name.keepsItsType())
                : _types.of(result) == DataType.STRING;
        return isText || SqlUtil.isNull(result)
                ? _values.value(result, PathType.TEXT)
                : ValueRewriter.read(_values.oneJson(result, type), PathType.TEXT);
    }

    private SqlNode withResults(SqlCall call, UnaryOperator<SqlNode> function) {
        List<SqlNode> results = resultsOf(call);
        if (Sql.function(call).equals("nullif")
                && _types.readsPaths(call)
                && Sql.children(call).size() == 2) {
            SqlNode isEqual =
                    _values.conditions().condition(Sql.withOperands((SqlCall) Sql.equal(call, 0), Sql.children(call)));
            return Sql.choice(List.of(isEqual), List.of(Sql.literal(null)), function.apply(results.get(0)));
        }
        if (!(call instanceof SqlCase)) {
            return Sql.map(
                    call,
                    operand -> results.contains(operand) ? function.apply(operand) : _values.value(operand, null));
        }
        List<SqlNode> conditions = Sql.children(((SqlCase) call).getWhenOperands());
        conditions.replaceAll(_values.conditions()::condition);
        results.replaceAll(function);
        return Sql.choice(conditions, results.subList(0, conditions.size()), results.get(conditions.size()));
    }
}
