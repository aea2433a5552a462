package io.pinotconform.cli.sql;

import static java.util.Objects.requireNonNull;

import io.pinotconform.cli.output.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.apache.pinot.common.request.DataSource;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.Function;
import org.apache.pinot.common.request.Identifier;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.utils.CommonConstants.Segment.BuiltInVirtualColumn;
import org.apache.pinot.spi.utils.builder.TableNameBuilder;
import org.jspecify.annotations.Nullable;

/** Binds the names in a query to a table, which on a cluster is the broker's work. */
final class QueryNames {
    private static final String STAR = "*";

    private final String _table;
    private final Set<String> _columns;

    QueryNames(String tableName, Schema schema) {
        _table = TableNameBuilder.extractRawTableName(tableName);
        _columns = new TreeSet<>(schema.getPhysicalColumnNames());
        _columns.removeIf(column -> column.startsWith("$"));
    }

    /** Checks the table's name, gives each column the schema's spelling, and replaces {@code *} by the columns. */
    void bind(PinotQuery query) {
        checkTable(query.getDataSource());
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

    private void checkTable(@Nullable DataSource source) {
        if (source == null || source.getTableName() == null || source.isSetJoin()) {
            throw new Failure("A query reads one table, with no join or subquery. Write FROM " + _table + ".");
        }
        if (!TableNameBuilder.extractRawTableName(source.getTableName()).equalsIgnoreCase(_table)) {
            throw new Failure("Unknown table '" + source.getTableName() + "'. The table here is " + _table + ".");
        }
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
                        + String.join(", ", _columns) + ".\nText goes in single quotes. For a path with no column,"
                        + " use JSON_MATCH or JSON_EXTRACT_SCALAR on the extras."));
    }
}
