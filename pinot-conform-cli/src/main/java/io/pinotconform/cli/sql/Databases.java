package io.pinotconform.cli.sql;

import io.pinotconform.controller.ControllerClient;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;
import org.jspecify.annotations.Nullable;

/**
 * Finds the database of a statement. Without it in a header, the multi-stage engine finds no {@code prod.logs}, and the
 * single-stage engine ignores {@code SET database}.
 */
public final class Databases extends SqlBasicVisitor<@Nullable Void> {
    private @Nullable String _found;

    private Databases() {}

    /** The one that it sets, or else the first that stands before a table's name. Null if it names none. */
    public static @Nullable String of(String sql) {
        SqlNodeAndOptions tree;
        try {
            tree = CalciteSqlParser.compileToSqlNodeAndOptions(sql);
        } catch (SqlCompilationException e) {
            // The broker is the judge of what is valid.
            return null;
        }
        Databases databases = new Databases();
        databases._found = tree.getOptions().get(CommonConstants.DATABASE);
        tree.getSqlNode().accept(databases);
        return databases._found;
    }

    @Override
    public @Nullable Void visit(SqlCall call) {
        if (call instanceof SqlSelect select) {
            visitTable(select.getFrom());
        } else if (call instanceof SqlJoin join) {
            visitTable(join.getLeft());
            visitTable(join.getRight());
        }
        return super.visit(call);
    }

    private void visitTable(@Nullable SqlNode table) {
        if (table instanceof SqlCall call && (call.getKind() == SqlKind.AS || call.getKind() == SqlKind.TABLE_REF)) {
            visitTable(call.operand(0));
        } else if (_found == null && table instanceof SqlIdentifier name) {
            _found = ControllerClient.databaseOf(String.join(".", name.names));
        }
    }
}
