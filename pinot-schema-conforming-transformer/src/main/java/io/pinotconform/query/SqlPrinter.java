package io.pinotconform.query;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.SqlWriterConfig;
import org.apache.calcite.sql.pretty.SqlPrettyWriter;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.parser.SqlPhysicalExplain;
import org.jspecify.annotations.Nullable;

/** Has Calcite write a tree as SQL that Pinot's parser reads back. Every name is quoted, and every literal escaped. */
final class SqlPrinter {
    private static final SqlDialect PINOT = new SqlDialect(SqlDialect.EMPTY_CONTEXT.withIdentifierQuoteString("\"")) {
        @Override
        public void quoteStringLiteral(StringBuilder out, @Nullable String charset, String text) {
            out.append('\'').append(text.replace("'", "''")).append('\'');
        }

        /** Only SQL's Unicode escapes can put a line break into a name. */
        @Override
        public StringBuilder quoteIdentifier(StringBuilder out, String name) {
            return StringUtils.containsAny(name, '\n', '\r')
                    ? super.quoteIdentifier(
                            out.append("U&"),
                            name.replace("\\", "\\005C").replace("\n", "\\000A").replace("\r", "\\000D"))
                    : super.quoteIdentifier(out, name);
        }

        @Override
        public void unparseOffsetFetch(SqlWriter writer, @Nullable SqlNode offset, @Nullable SqlNode fetch) {
            unparseFetchUsingLimit(writer, offset, fetch);
        }

        @Override
        public void unparseCall(SqlWriter writer, SqlCall call, int left, int right) {
            if (!(call.getOperator() instanceof SqlUnresolvedFunction)) {
                super.unparseCall(writer, call, left, right);
                return;
            }
            // Calcite would quote the function's name as it does a column's, or change its letter case.
            SqlIdentifier name = Objects.requireNonNull(((SqlFunction) call.getOperator()).getSqlIdentifier());
            boolean isPlain = name.isSimple()
                    && !name.isComponentQuoted(0)
                    && StringUtils.isAlphanumeric(name.getSimple().replace("_", ""));
            writer.print("");
            writer.print(
                    isPlain
                            ? name.getSimple()
                            : name.names.stream().map(this::quoteIdentifier).collect(Collectors.joining(".")));
            writer.setNeedWhitespace(false);
            SqlWriter.Frame operands = writer.startList(SqlWriter.FrameTypeEnum.FUN_CALL, "(", ")");
            Optional.ofNullable(call.getFunctionQuantifier()).ifPresent(quantifier -> quantifier.unparse(writer, 0, 0));
            for (SqlNode operand : call.getOperandList()) {
                writer.sep(",");
                operand.unparse(writer, 0, 0);
            }
            writer.endList(operands);
        }
    };

    private static final SqlWriterConfig STYLE = SqlPrettyWriter.config()
            .withDialect(PINOT)
            .withAlwaysUseParentheses(false)
            .withSelectListItemsOnSeparateLines(false)
            .withIndentation(0);

    private SqlPrinter() {}

    static String print(SqlNode node) {
        return new SqlPrettyWriter(STYLE).format(node);
    }

    /** A whole statement, with a SET for each option. */
    static String print(Map<String, String> options, SqlNode statement) {
        StringBuilder sql = new StringBuilder();
        new TreeMap<>(options).forEach((option, value) -> {
            PINOT.quoteIdentifier(sql.append("SET "), option).append(" = ");
            PINOT.quoteStringLiteral(sql, null, value);
            sql.append(";\n");
        });
        boolean isPhysical = statement instanceof SqlPhysicalExplain;
        String query = isPhysical
                ? "EXPLAIN IMPLEMENTATION PLAN FOR " + print(((SqlExplain) statement).getExplicandum())
                : print(statement);
        // Pinot takes OPTION(...) off the end of the text, even out of a literal.
        return sql
                + query
                + (query.endsWith(")") && query.toLowerCase(Locale.ROOT).contains("option") ? " /* */" : "");
    }

    /** An expression as the single-stage engine has it. */
    static Expression toPinot(SqlNode expression) {
        return CalciteSqlParser.compileToExpression(print(expression));
    }
}
