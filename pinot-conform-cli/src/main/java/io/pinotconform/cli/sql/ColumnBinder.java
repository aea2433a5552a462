package io.pinotconform.cli.sql;

import static java.util.Objects.requireNonNull;

import io.pinotconform.cli.failure.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.Function;
import org.apache.pinot.common.request.Identifier;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.spi.utils.CommonConstants.Segment.BuiltInVirtualColumn;

/** Binds the names in a query to a table, which on a cluster is the broker's work. */
final class ColumnBinder {
    private static final String STAR = "*";

    private final String _table;
    private final Set<String> _columns;

    ColumnBinder(QueryTable table) {
        _table = table.name();
        _columns = table.columns();
    }

    /** Gives each column the schema's spelling, and replaces {@code *} by the columns. */
    void bind(PinotQuery query) {
        Stream.of(query.getSelectList(), query.getGroupByList(), query.getOrderByList())
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .forEach(this::bind);
        Stream.of(query.getFilterExpression(), query.getHavingExpression())
                .filter(Objects::nonNull)
                .forEach(this::bind);
        List<Expression> selected = new ArrayList<>();
        for (Expression item : requireNonNull(query.getSelectList())) {
            if (item.equals(RequestUtils.getIdentifierExpression(STAR))) {
                _columns.forEach(column -> selected.add(RequestUtils.getIdentifierExpression(column)));
            } else {
                selected.add(item);
            }
        }
        query.setSelectList(selected);
    }

    private void bind(Expression expression) {
        if (expression.isSetIdentifier()) {
            Identifier name = expression.getIdentifier();
            name.setName(column(requireNonNull(name.getName())));
        } else if (expression.isSetFunctionCall()) {
            Function call = expression.getFunctionCall();
            // The second operand of AS is a new name.
            int operands = "as".equals(call.getOperator()) ? 1 : call.getOperandsSize();
            for (int i = 0; i < operands; i++) {
                bind(requireNonNull(call.getOperands()).get(i));
            }
        }
    }

    private String column(String written) {
        if (written.equals(STAR) || _columns.contains(written)) {
            return written;
        }
        return Stream.of(written, Strings.CI.removeStart(written, _table + "."))
                .flatMap(
                        name -> Stream.concat(_columns.stream(), BuiltInVirtualColumn.BUILT_IN_VIRTUAL_COLUMNS.stream())
                                .filter(name::equalsIgnoreCase))
                .findFirst()
                .orElseThrow(() -> new Failure("Unknown column '" + written + "'. The columns are "
                        + String.join(", ", _columns) + ".\nText goes in single quotes."));
    }
}
