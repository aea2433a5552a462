package io.pinotconform.cli.sql;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.sql.parsers.CalciteSqlParser;

/**
 * In GROUP BY and DISTINCT, Pinot takes a null multi-value cell for the column's default, such as -Infinity. A hidden
 * key, which says whether the cell is null, tells the two apart.
 */
final class MultiValueKeys {
    /** The position of each such key in the result, and that of its IS NULL. */
    private final Map<Integer, Integer> _flags = new HashMap<>();

    private int _added;

    /** Adds the hidden keys to a query whose names are bound. */
    void addTo(PinotQuery query, Schema schema) {
        List<Expression> selected = requireNonNull(query.getSelectList());
        List<Expression> groups = query.getGroupByList();
        boolean isDistinct = isCall(selected.get(0), "distinct");
        if (groups == null && !isDistinct) {
            return;
        }
        List<Expression> items = new ArrayList<>(isDistinct ? operands(selected.get(0)) : selected);
        int visible = items.size();
        for (int i = 0; i < visible; i++) {
            Expression key = isCall(items.get(i), "as") ? operands(items.get(i)).get(0) : items.get(i);
            FieldSpec column = key.isSetIdentifier()
                    ? schema.getFieldSpecFor(requireNonNull(key.getIdentifier().getName()))
                    : null;
            if (column != null && !column.isSingleValueField()) {
                Expression isNull = CalciteSqlParser.compileToExpression(Names.quoted(column.getName()) + " IS NULL");
                if (!items.contains(isNull)) {
                    items.add(isNull);
                }
                if (groups != null && !groups.contains(isNull)) {
                    query.addToGroupByList(isNull);
                }
                _flags.put(i, items.indexOf(isNull));
            }
        }
        _added = items.size() - visible;
        if (isDistinct) {
            requireNonNull(selected.get(0).getFunctionCall()).setOperands(items);
        } else {
            query.setSelectList(items);
        }
    }

    /** The result with its nulls, and without the hidden keys. */
    QueryResult applyTo(QueryResult result) {
        if (_flags.isEmpty()) {
            return result;
        }
        int visible = result.columns().size() - _added;
        List<Object[]> rows = new ArrayList<>();
        for (Object[] row : result.rows()) {
            Object[] shown = Arrays.copyOf(row, visible);
            _flags.forEach((key, flag) -> {
                if (Objects.equals(row[flag], true)) {
                    shown[key] = null;
                }
            });
            rows.add(shown);
        }
        return new QueryResult(result.columns().subList(0, visible), rows, result.warnings());
    }

    private static boolean isCall(Expression expression, String operator) {
        return expression.isSetFunctionCall()
                && operator.equals(expression.getFunctionCall().getOperator());
    }

    private static List<Expression> operands(Expression call) {
        return requireNonNull(requireNonNull(call.getFunctionCall()).getOperands());
    }
}
