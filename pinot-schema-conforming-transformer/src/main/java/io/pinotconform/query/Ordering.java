package io.pinotconform.query;

import io.pinotconform.engine.internal.path.TextForm;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.spi.data.FieldSpec.DataType;

/** Rewrites the items of an ORDER BY. */
final class Ordering {
    private static final Set<SqlKind> DIRECTIONS = Set.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST);

    private Ordering() {}

    static SqlNode subject(SqlNode item) {
        return DIRECTIONS.contains(item.getKind()) ? subject(Sql.operand(item, 0)) : item;
    }

    /** The item with another subject. */
    static SqlNode map(SqlNode item, UnaryOperator<SqlNode> subject) {
        return DIRECTIONS.contains(item.getKind()) ? Sql.map(item, inner -> map(inner, subject)) : subject.apply(item);
    }

    static SqlNode rewrite(SqlNode item, ValueRewriter values) {
        Name name = values.nameOf(subject(item));
        if (name != null && name._isFromPath && name._type == DataType.STRING && name._label != null) {
            values.rewriting().sortedStrings().add(name._label);
        }
        if (!values.types().hasNoOrder(subject(item))) {
            return map(item, subject -> values.selected(subject, false));
        }
        SqlKind nulls = item.getKind();
        boolean isDescending = nulls == SqlKind.DESCENDING
                || (DIRECTIONS.contains(nulls) && Sql.operand(item, 0).getKind() == SqlKind.DESCENDING);
        // Unless the item says otherwise, Pinot sorts NULL above every value.
        boolean isLow = nulls == (isDescending ? SqlKind.NULLS_LAST : SqlKind.NULLS_FIRST);
        return map(
                item,
                subject -> ValueRewriter.text(
                        values.wholeJson(subject), isLow ? TextForm.NULLS_LOW : TextForm.NULLS_HIGH));
    }
}
