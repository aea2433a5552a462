package io.pinotconform.cli.sql;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.controller.ControllerClient;
import io.pinotconform.query.PathQuery;
import io.pinotconform.query.QueryForm;
import io.pinotconform.query.Tables;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.common.function.FunctionRegistry;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.pinot.spi.utils.CommonConstants.Broker.Request.QueryOptionKey;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;
import org.jspecify.annotations.Nullable;

/** One query with its SETs, as it was written. */
public final class Statement {
    static {
        // As a server does at start-up. It also registers our block-wise functions.
        FunctionRegistry.init();
    }

    private final String _sql;
    private final SqlNodeAndOptions _tree;

    public Statement(String sql) {
        _sql = sql;
        try {
            _tree = CalciteSqlParser.compileToSqlNodeAndOptions(sql);
        } catch (RuntimeException e) {
            // After its first line the parser lists hundreds of tokens that it would have taken.
            String reason = Failure.reason(e).lines().findFirst().orElse("");
            throw new Failure(
                    "The SQL is not valid: " + reason + "\nA name that is also an SQL word goes in double quotes.", e);
        }
    }

    /** The names in its FROM clauses. */
    public Set<String> tables() {
        return QueryForm.tablesOf(_tree.getSqlNode());
    }

    /** The one that it sets, or else the first that stands before a table's name. Null if it names none. */
    public @Nullable String database() {
        return Stream.concat(
                        Stream.of(_tree.getOptions().get(CommonConstants.DATABASE)),
                        tables().stream().map(ControllerClient::databaseOf))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Fails unless the single-stage engine can run it. */
    void requireOneStage() {
        SqlNode query =
                _tree.getSqlNode() instanceof SqlExplain explain ? explain.getExplicandum() : _tree.getSqlNode();
        String lacked = query.isA(SqlKind.QUERY) ? QueryForm.beyondOneStage(query) : "statement other than SELECT";
        if (lacked != null) {
            throw new Failure("Pinot's single-stage engine has no " + lacked
                    + ". A folder takes one SELECT on its table; --explain writes the query for a cluster.");
        }
    }

    /** Null if it names no table with our block, or is rewritten already. */
    public @Nullable PathQuery rewritten(Tables tables, boolean isFolder) {
        try {
            return PathQuery.of(CalciteSqlParser.compileToSqlNodeAndOptions(_sql), Map.of(), tables, isFolder);
        } catch (SqlCompilationException e) {
            throw new Failure(Failure.reason(e), e);
        }
    }

    /** For a query that is not rewritten. */
    public String asWritten(boolean handlesNulls) {
        boolean isSet = _tree.getOptions().containsKey(QueryOptionKey.ENABLE_NULL_HANDLING);
        return handlesNulls && !isSet ? "SET " + QueryOptionKey.ENABLE_NULL_HANDLING + " = true;\n" + _sql : _sql;
    }
}
