package io.pinotconform.query;

import io.pinotconform.engine.internal.path.PathType;
import io.pinotconform.engine.internal.path.TextForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;
import org.jspecify.annotations.Nullable;

/** Rewrites the arguments of a function or an operator, each as the type that it takes there. */
final class Calls {
    private final ValueRewriter _values;
    private final Types _types;

    Calls(ValueRewriter values) {
        _values = values;
        _types = values.types();
    }

    SqlNode rewrite(SqlCall call, @Nullable PathType wanted) {
        String function = Sql.function(call);
        List<@Nullable SqlNode> operands = new ArrayList<>(call.getOperandList());
        // The other arguments of GAPFILL name result columns.
        for (int i = 0; i < (function.equals(Signatures.GAPFILL) ? 1 : operands.size()); i++) {
            SqlNode operand = operands.get(i);
            operands.set(i, operand == null ? null : argument(call, i, operand, wanted));
        }
        SqlNode first = operands.isEmpty() ? null : operands.get(0);
        DataType type = call.getKind() == SqlKind.CAST ? Signatures.result(call) : null;
        boolean isCastAlready = type != null
                && first != null
                && ValueRewriter.isRead(first)
                && _types.isFromPath(call.operand(0))
                && Signatures.viewOf(type).type() == type
                && Sql.function(first).equalsIgnoreCase(Signatures.viewOf(type).function());
        return isCastAlready ? Objects.requireNonNull(first) : Sql.withOperands(call, operands);
    }

    private SqlNode argument(SqlCall call, int position, SqlNode operand, @Nullable PathType wanted) {
        String function = Sql.function(call);
        SqlNodeAndOptions quoted = position == 1 ? QueryForm.quotedIn(call) : null;
        PathQuery subquery = quoted == null
                ? null
                : PathQuery.of(quoted, Map.of(), _values.rewriting().tables(), false);
        if (subquery != null) {
            return Sql.text(subquery.sql());
        }
        Name name = _values.nameOf(operand);
        if (name != null && (Signatures.NEED_COLUMNS.contains(function) || function.startsWith("conform"))) {
            return stored(call, name);
        }
        if (name != null && Signatures.takesArray(call, position)) {
            return _values.array(operand);
        }
        if (Signatures.ARITHMETIC.contains(function)) {
            return term(call, operand, wanted);
        }
        PathType type = Signatures.argument(call, position);
        boolean isDocument = name != null
                && (function.startsWith("json") || (name._type == DataType.BYTES && call.getKind() != SqlKind.CAST));
        return isDocument || function.equals(Signatures.GAPFILL)
                ? _values.selected(operand, false)
                : _values.value(operand, type);
    }

    private SqlNode stored(SqlCall call, Name name) {
        SqlNode column = name.raw();
        if (column != null) {
            return column;
        }
        if (Sql.function(call).startsWith("conform")) {
            return ValueRewriter.read(Objects.requireNonNull(name._path).json(PathType.STRING), PathType.STRING);
        }
        throw new SqlCompilationException(
                call.getKind() == SqlKind.ITEM
                        ? "To name an element of '" + name._label
                                + "', put its position inside the quotes, as in \"items[0].sku\"."
                        : call.getOperator().getName().toUpperCase(Locale.ROOT) + " needs a column with an index, and '"
                                + name._label + "' is no column. On a path, use =, LIKE or REGEXP_LIKE.");
    }

    /** An operand of a sum, a difference or a product, which loses no digit where its result must not. */
    private SqlNode term(SqlCall call, SqlNode operand, @Nullable PathType wanted) {
        List<SqlNode> terms = Sql.children(call);
        boolean isDifference = call.getKind() == SqlKind.MINUS;
        if (terms.stream()
                        .anyMatch(term -> term instanceof SqlIntervalLiteral
                                || (isDifference
                                        && !term.equals(operand)
                                        && _types.isTime(term)
                                        && _types.hasNoOrder(operand)))
                || (_types.isTime(operand) && (isDifference || call.getKind() == SqlKind.PLUS))) {
            return _values.value(operand, PathType.TIME);
        }
        PathType type = wanted == PathType.DECIMAL ? PathType.DECIMAL : PathType.DOUBLE;
        if (isDifference && _types.hasNoOrder(operand) && terms.stream().allMatch(_types::isFromPath)) {
            // The difference of two paths is as likely one of times.
            return ValueRewriter.read(ValueRewriter.text(_values.oneJson(operand, null), TextForm.MILLIS), type);
        }
        return _values.value(operand, type);
    }
}
