package io.pinotconform.query;

import io.pinotconform.engine.internal.path.Functions;
import io.pinotconform.engine.internal.path.PathType;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** Rewrites a window function. It sees one value in each row, so it refuses an array. */
final class Windows {
    private Windows() {}

    static SqlNode rewrite(SqlNode over, @Nullable PathType wanted, ValueRewriter values) {
        SqlCall call = (SqlCall) Aggregates.unwrapped(over);
        ValueRewriter single = values.byElement(new Elements(values.rewriting(), false));
        List<SqlNode> results = Choices.resultsOf(over);
        Types types = values.types();
        SqlNode rewritten = Sql.map(call, operand -> {
            if (Aggregates.isExtreme(call) && types.hasNoOrder(operand) && wanted != PathType.TIME) {
                return ValueRewriter.read(
                        Sql.call(Functions.ONE, single.oneJson(operand, null), Sql.text("NUMBER")), PathType.DOUBLE);
            }
            boolean passesOn = results.contains(operand)
                    || (Aggregates.isExtreme(call) && (wanted == PathType.TIME || types.isTime(operand)));
            PathType type = !passesOn ? Signatures.argument(call, 0) : types.isTime(operand) ? PathType.TIME : wanted;
            return single.value(operand, Sql.function(call).equals("count") ? PathType.TEXT : type);
        });
        SqlNode function = Aggregates.replaced(Sql.operand(over, 0), rewritten);
        if (function.getKind() == SqlKind.FILTER) {
            function = Sql.withOperands(
                    (SqlCall) function, List.of(rewritten, values.conditions().condition(Sql.operand(function, 1))));
        }
        return Sql.withOperands((SqlCall) over, List.of(function, specification(Sql.operand(over, 1), values)));
    }

    /** The part in brackets, or the name of one. */
    static SqlNode specification(SqlNode node, ValueRewriter values) {
        if (!(node instanceof SqlWindow)) {
            return node;
        }
        SqlWindow window = (SqlWindow) ((SqlWindow) node).clone(Sql.POS);
        ValueRewriter single = values.byElement(new Elements(values.rewriting(), false));
        window.setPartitionList((SqlNodeList) Sql.map(window.getPartitionList(), key -> single.value(key, null)));
        window.setOrderList((SqlNodeList) Sql.map(window.getOrderList(), item -> Ordering.rewrite(item, values)));
        return window;
    }
}
