package io.pinotconform.query;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.segment.spi.AggregationFunctionType;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.jspecify.annotations.Nullable;

/** Builds and takes apart Calcite's trees. */
final class Sql {
    static final SqlParserPos POS = SqlParserPos.ZERO;

    private Sql() {}

    static SqlNode call(String function, SqlNode... operands) {
        return call(function, List.of(operands));
    }

    static SqlNode call(String function, List<SqlNode> operands) {
        return new SqlUnresolvedFunction(
                        new SqlIdentifier(function, POS),
                        null,
                        null,
                        null,
                        null,
                        SqlFunctionCategory.USER_DEFINED_FUNCTION)
                .createCall(POS, operands);
    }

    static SqlNode call(SqlOperator operator, SqlNode... operands) {
        return operator.createCall(POS, operands);
    }

    static SqlNode withOperands(SqlCall call, List<? extends @Nullable SqlNode> operands) {
        return call.getOperator().createCall(call.getFunctionQuantifier(), POS, operands.toArray(new SqlNode[0]));
    }

    /** A copy of a call or a list, in which the function has replaced each operand or item. */
    static SqlNode map(SqlNode node, UnaryOperator<SqlNode> function) {
        List<@Nullable SqlNode> mapped = new ArrayList<>();
        for (SqlNode child : node instanceof SqlCall ? ((SqlCall) node).getOperandList() : children(node)) {
            mapped.add(child == null ? null : function.apply(child));
        }
        return node instanceof SqlCall
                ? withOperands((SqlCall) node, mapped)
                : node instanceof SqlNodeList ? new SqlNodeList(mapped, POS) : node;
    }

    /** The operands of a call, or the items of a list. */
    static List<SqlNode> children(@Nullable SqlNode node) {
        List<SqlNode> children = new ArrayList<>(
                node instanceof SqlCall
                        ? ((SqlCall) node).getOperandList()
                        : node instanceof SqlNodeList ? (SqlNodeList) node : List.of());
        children.removeIf(Objects::isNull);
        return children;
    }

    static SqlNode operand(SqlNode call, int position) {
        return ((SqlCall) call).operand(position);
    }

    /** Whether the test holds for the node or one below it. It does not look into subqueries. */
    static boolean has(@Nullable SqlNode node, Predicate<SqlNode> test) {
        return node != null
                && (test.test(node)
                        || (!isQuery(node) && children(node).stream().anyMatch(child -> has(child, test))));
    }

    static boolean isQuery(SqlNode node) {
        return node.isA(SqlKind.QUERY);
    }

    /**
     * In lower case and without underscores, as Pinot names it: {@code +} is {@code plus}. Empty unless it is a call.
     */
    static String function(SqlNode node) {
        if (!(node instanceof SqlCall)) {
            return "";
        }
        SqlOperator operator = ((SqlCall) node).getOperator();
        return RequestUtils.canonicalizeFunctionName(
                operator instanceof SqlFunction
                        ? operator.getName()
                        : node.getKind().name());
    }

    /** With any FILTER or WITHIN GROUP, and outside a window. */
    static boolean isAggregate(SqlNode node) {
        if (node.getKind() == SqlKind.FILTER || node.getKind() == SqlKind.WITHIN_GROUP) {
            return true;
        }
        return node instanceof SqlCall && AggregationFunctionType.isAggregationFunction(function(node));
    }

    static boolean hasAggregate(@Nullable SqlNode node) {
        if (node == null || isQuery(node)) {
            return false;
        }
        List<SqlNode> inside = node.getKind() == SqlKind.OVER
                ? ListUtils.union(children(operand(node, 0)), List.of(operand(node, 1)))
                : children(node);
        return isAggregate(node) || inside.stream().anyMatch(Sql::hasAggregate);
    }

    static SqlIdentifier name(String... parts) {
        return new SqlIdentifier(List.of(parts), POS);
    }

    static boolean isStar(SqlNode node) {
        return node instanceof SqlIdentifier && ((SqlIdentifier) node).isStar();
    }

    static SqlNode countAll() {
        return call("COUNT", SqlIdentifier.star(POS));
    }

    static SqlNode text(String text) {
        return SqlLiteral.createCharString(text, POS);
    }

    /** A literal that holds JSON. Pinot's two engines differ on two apostrophes in a row, so it has none. */
    static SqlNode json(JsonNode json) {
        return text(json.toString().replace("'", "\\u0027"));
    }

    /** Of a string, a number or a boolean, or NULL. */
    static SqlNode literal(@Nullable Object value) {
        if (value instanceof Number) {
            BigDecimal number = new BigDecimal(value.toString());
            SqlNumericLiteral magnitude =
                    SqlLiteral.createExactNumeric(number.abs().toPlainString(), POS);
            return number.signum() < 0 ? SqlLiteral.createNegative(magnitude, POS) : magnitude;
        }
        return value == null
                ? SqlLiteral.createNull(POS)
                : value instanceof Boolean ? SqlLiteral.createBoolean((Boolean) value, POS) : text(value.toString());
    }

    /** The text of a literal operand in upper case, or empty. */
    static String word(SqlNode call, int position) {
        List<SqlNode> operands = children(call);
        SqlNode operand = position < operands.size() ? operands.get(position) : null;
        if (operand instanceof SqlDataTypeSpec) {
            SqlDataTypeSpec type = (SqlDataTypeSpec) operand;
            return String.join(".", type.getTypeName().names).toUpperCase(Locale.ROOT);
        }
        return operand instanceof SqlCharStringLiteral
                ? String.valueOf(((SqlLiteral) operand).toValue()).toUpperCase(Locale.ROOT)
                : "";
    }

    static SqlNode cast(SqlNode value, SqlTypeName type) {
        return call(SqlStdOperatorTable.CAST, value, new SqlDataTypeSpec(new SqlBasicTypeNameSpec(type, POS), POS));
    }

    static SqlNode equal(SqlNode left, int right) {
        return call(SqlStdOperatorTable.EQUALS, left, literal(right));
    }

    static SqlNode and(SqlNode... operands) {
        return join(true, List.of(operands));
    }

    static SqlNode or(SqlNode... operands) {
        return join(false, List.of(operands));
    }

    /** An AND or an OR. It is balanced, so that a long one does not overflow a stack. */
    static SqlNode join(boolean isAnd, List<SqlNode> operands) {
        int half = (operands.size() + 1) / 2;
        return operands.size() == 1
                ? operands.get(0)
                : call(
                        isAnd ? SqlStdOperatorTable.AND : SqlStdOperatorTable.OR,
                        join(isAnd, operands.subList(0, half)),
                        join(isAnd, operands.subList(half, operands.size())));
    }

    static SqlNode not(SqlNode condition) {
        return call(SqlStdOperatorTable.NOT, condition);
    }

    static SqlNode isNotNull(SqlNode value) {
        return call(SqlStdOperatorTable.IS_NOT_NULL, value);
    }

    static SqlNode choice(List<SqlNode> conditions, List<SqlNode> results, SqlNode otherwise) {
        return new SqlCase(POS, null, new SqlNodeList(conditions, POS), new SqlNodeList(results, POS), otherwise);
    }

    static SqlNode as(SqlNode value, String alias) {
        return call(SqlStdOperatorTable.AS, value, name(alias));
    }

    /** An item of a SELECT list or a FROM clause without its alias. */
    static SqlNode unnamed(SqlNode item) {
        return item.getKind() == SqlKind.AS ? operand(item, 0) : item;
    }

    static @Nullable String aliasOf(SqlNode item) {
        SqlNode alias = item.getKind() == SqlKind.AS ? operand(item, 1) : null;
        return alias instanceof SqlLiteral
                ? ((SqlLiteral) alias).toValue()
                : alias == null ? null : ((SqlIdentifier) alias).getSimple();
    }

    /** Parses an expression, in which the function replaces each name. */
    static SqlNode expression(String sql, Function<String, SqlNode> names) {
        SqlSelect select = (SqlSelect)
                CalciteSqlParser.compileToSqlNodeAndOptions("SELECT " + sql).getSqlNode();
        return withNames(select.getSelectList().get(0), names);
    }

    private static SqlNode withNames(SqlNode node, Function<String, SqlNode> names) {
        return node instanceof SqlIdentifier
                ? names.apply(((SqlIdentifier) node).getSimple())
                : map(node, child -> withNames(child, names));
    }

    static SqlSelect select(List<SqlNode> items, @Nullable SqlNode from, @Nullable SqlNode where) {
        SqlSelect select = (SqlSelect)
                CalciteSqlParser.compileToSqlNodeAndOptions("SELECT 1").getSqlNode();
        select.setSelectList(new SqlNodeList(items, POS));
        select.setFrom(from);
        select.setWhere(where);
        return select;
    }
}
