package io.pinotconform.query;

import io.pinotconform.engine.internal.path.Functions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;

/**
 * Takes a table's columns to functions that may run in a later stage than its scan. Only the scan can tell that a
 * segment lacks a column, so {@code conformStored} is called there, and records are restored there.
 */
final class ColumnCarrier {
    /** Where a SELECT's expressions may run. */
    enum Stage {
        /** At the scan. */
        SCAN,
        /** At the scan, but a query around it may take columns from it. */
        SUBQUERY,
        /** After a join or a window, so that the table needs a subquery of its own. */
        LATER
    }

    private final Rewriting _rewriting;
    private final Stage _stage;
    private final String _alias;
    private final SqlNode _table;
    private final SqlCall _item;
    private final Map<String, String> _hidden = new HashMap<>();

    /** {@code table} is as the FROM clause has it, without its alias. */
    ColumnCarrier(Rewriting rewriting, Stage stage, SqlNode table, String alias) {
        _rewriting = rewriting;
        _stage = stage;
        _alias = alias;
        _table = table;
        _item = (SqlCall) Sql.as(table, alias);
    }

    /** What stands for the table in the FROM clause. It becomes a subquery with the first column that needs one. */
    SqlNode item() {
        return _item;
    }

    SqlNode column(String name) {
        SqlNode plain = Sql.name(_alias, name);
        return _stage == Stage.SCAN ? plain : carry(name, Sql.call(Functions.STORED, plain));
    }

    /** The key is equal for equal expressions. */
    SqlNode carry(String key, SqlNode expression) {
        if (_stage != Stage.LATER) {
            return expression;
        }
        return Sql.name(_alias, _hidden.computeIfAbsent(key, unused -> {
            // A * passes over a name that begins with a $.
            String name = "$" + _rewriting.newName();
            subquery().getSelectList().add(Sql.as(expression, name));
            return name;
        }));
    }

    /** The subquery's {@code *} would leave a virtual column out. */
    void keepVirtual(String column) {
        if (_stage == Stage.LATER && _hidden.putIfAbsent(column, column) == null) {
            subquery().getSelectList().add(Sql.name(_alias, column));
        }
    }

    private SqlSelect subquery() {
        if (!(_item.operand(0) instanceof SqlSelect)) {
            _item.setOperand(0, Sql.select(List.of(SqlIdentifier.star(Sql.POS)), Sql.as(_table, _alias), null));
        }
        return _item.operand(0);
    }
}
