package io.pinotconform.query;

import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.engine.internal.path.Functions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.SqlUserDefinedTypeNameSpec;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.PinotSqlType;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;

/** Rewrites a query that Pinot has parsed already, for a client whose SQL no request filter has seen. */
public final class ParsedQuery {
    private static final Map<String, SqlOperator> OPERATORS = new HashMap<>();
    private static final Set<String> OURS = Stream.of(Functions.PATH, Functions.COLUMN, Functions.FITS, Functions.KEY)
            .map(RequestUtils::canonicalizeFunctionName)
            .collect(Collectors.toSet());

    static {
        Stream.of(
                        SqlStdOperatorTable.EQUALS,
                        SqlStdOperatorTable.NOT_EQUALS,
                        SqlStdOperatorTable.LESS_THAN,
                        SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
                        SqlStdOperatorTable.GREATER_THAN,
                        SqlStdOperatorTable.GREATER_THAN_OR_EQUAL,
                        SqlStdOperatorTable.BETWEEN,
                        SqlStdOperatorTable.LIKE,
                        SqlStdOperatorTable.IS_NULL,
                        SqlStdOperatorTable.IS_NOT_NULL,
                        SqlStdOperatorTable.NOT,
                        SqlStdOperatorTable.PLUS,
                        SqlStdOperatorTable.MINUS,
                        SqlStdOperatorTable.MULTIPLY,
                        SqlStdOperatorTable.DIVIDE,
                        SqlStdOperatorTable.AS,
                        SqlStdOperatorTable.FILTER,
                        SqlStdOperatorTable.ITEM,
                        SqlStdOperatorTable.IS_TRUE,
                        SqlStdOperatorTable.IS_NOT_TRUE,
                        SqlStdOperatorTable.IS_FALSE,
                        SqlStdOperatorTable.IS_NOT_FALSE,
                        SqlStdOperatorTable.IS_DISTINCT_FROM,
                        SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
                        SqlStdOperatorTable.NULLS_FIRST,
                        SqlStdOperatorTable.NULLS_LAST,
                        SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR)
                .forEach(operator -> OPERATORS.put(
                        RequestUtils.canonicalizeFunctionName(operator.getKind().name()), operator));
        OPERATORS.put(CalciteSqlParser.DESC, SqlStdOperatorTable.DESC);
    }

    private final String _qualifier;
    private final PathTable _table;

    private ParsedQuery(String name, PathTable table) {
        _qualifier = TableRelation.rawNameOf(name) + ".";
        _table = table;
    }

    /** Changes the query in place, because Pinot goes on with the object that it gave. No rewriter may have seen it. */
    public static void rewrite(PinotQuery query, Tables tables) {
        org.apache.pinot.common.request.DataSource source = query.getDataSource();
        // A subquery is rewritten by itself, and its alias is no table.
        String name = source == null || source.isSetSubquery() ? null : source.getTableName();
        PathTable table = name == null ? null : tables.find(name);
        if (name == null || table == null || clausesOf(query).anyMatch(ParsedQuery::isRewritten)) {
            return;
        }
        SqlNode statement = new ParsedQuery(name, table).toSql(query, name);
        PathQuery rewritten = Objects.requireNonNull(PathQuery.of(
                new SqlNodeAndOptions(statement, PinotSqlType.DQL, new HashMap<>()), Map.of(), tables, false));
        PinotQuery result = CalciteSqlParser.compileToPinotQueryWithoutRewrites(rewritten.sql());
        query.setSelectList(result.getSelectList());
        query.setFilterExpression(result.getFilterExpression());
        query.setGroupByList(result.getGroupByList());
        query.setHavingExpression(result.getHavingExpression());
        query.setOrderByList(result.getOrderByList());
    }

    private static Stream<Expression> clausesOf(PinotQuery query) {
        return Stream.concat(
                        Stream.of(query.getSelectList(), query.getGroupByList(), query.getOrderByList())
                                .filter(Objects::nonNull)
                                .flatMap(List::stream),
                        Stream.of(query.getFilterExpression(), query.getHavingExpression()))
                .filter(Objects::nonNull);
    }

    /** Pinot does not show a rewriter the query's options, where {@link PathQuery#OPTION} would say so. */
    private static boolean isRewritten(Expression expression) {
        return OURS.contains(operatorOf(expression))
                || operandsOf(expression).stream().anyMatch(ParsedQuery::isRewritten);
    }

    private SqlNode toSql(PinotQuery query, String table) {
        List<Expression> items = Objects.requireNonNull(query.getSelectList());
        boolean isDistinct = operatorOf(items.get(0)).equals("distinct");
        SqlSelect select = Sql.select(
                toSql(isDistinct ? operandsOf(items.get(0)) : items),
                Sql.name(KeyPattern.split(table).toArray(new String[0])),
                query.getFilterExpression() == null ? null : toSql(query.getFilterExpression()));
        if (isDistinct) {
            select.setOperand(0, SqlNodeList.of(SqlSelectKeyword.DISTINCT.symbol(Sql.POS)));
        }
        select.setGroupBy(
                query.getGroupByList() == null ? null : new SqlNodeList(toSql(query.getGroupByList()), Sql.POS));
        select.setHaving(query.getHavingExpression() == null ? null : toSql(query.getHavingExpression()));
        return new SqlOrderBy(
                Sql.POS,
                select,
                new SqlNodeList(toSql(ListUtils.emptyIfNull(query.getOrderByList())), Sql.POS),
                null,
                null);
    }

    private List<SqlNode> toSql(List<Expression> expressions) {
        return expressions.stream().map(this::toSql).collect(Collectors.toList());
    }

    private SqlNode toSql(Expression expression) {
        if (expression.isSetIdentifier()) {
            return name(Objects.requireNonNull(expression.getIdentifier().getName()));
        }
        if (expression.isSetLiteral()) {
            Object value = RequestUtils.getLiteralValue(expression.getLiteral());
            return value instanceof byte[]
                    ? SqlLiteral.createBinaryString((byte[]) value, Sql.POS)
                    : Sql.literal(value);
        }
        String operator = operatorOf(expression);
        List<Expression> written = operandsOf(expression);
        List<SqlNode> operands = operator.equals("as")
                ? List.of(
                        toSql(written.get(0)),
                        Sql.name(String.valueOf(
                                Objects.requireNonNull(written.get(1).getIdentifier())
                                        .getName())))
                : toSql(written);
        switch (operator) {
            case "and":
            case "or":
                return Sql.join(operator.equals("and"), operands);
            case "in":
            case "notin":
                return Comparison.toSql(
                        operands.get(0), Comparison.IN, operands.subList(1, operands.size()), operator.equals("in"));
            case CalciteSqlParser.ASC:
                return operands.get(0);
            case "cast":
                return Sql.call(
                        SqlStdOperatorTable.CAST,
                        operands.get(0),
                        new SqlDataTypeSpec(
                                new SqlUserDefinedTypeNameSpec(
                                        String.valueOf(((SqlLiteral) operands.get(1)).toValue()), Sql.POS),
                                Sql.POS));
            case "case":
                int last = operands.size() - 1;
                return Sql.choice(
                        everyOther(operands.subList(0, last)),
                        everyOther(operands.subList(1, last)),
                        operands.get(last));
            default:
                // A quoted name keeps the parser from taking EXTRACT and its like for their SQL forms.
                return OPERATORS.containsKey(operator)
                        ? OPERATORS.get(operator).createCall(Sql.POS, operands)
                        : new SqlUnresolvedFunction(
                                        new SqlIdentifier(
                                                List.of(operator), null, Sql.POS, List.of(SqlParserPos.QUOTED_ZERO)),
                                        null,
                                        null,
                                        null,
                                        null,
                                        SqlFunctionCategory.USER_DEFINED_FUNCTION)
                                .createCall(Sql.POS, operands);
        }
    }

    /** The parser has joined the parts of a name, so {@code logs.status} and {@code "logs.status"} look alike. */
    private SqlNode name(String name) {
        if (name.equals("*") || !name.regionMatches(true, 0, _qualifier, 0, _qualifier.length())) {
            return name.equals("*") ? SqlIdentifier.star(Sql.POS) : Sql.name(name);
        }
        String rest = name.substring(_qualifier.length());
        String column = _table.columnNamed(rest, path -> false);
        boolean isPinots = column != null && (_table.pathOfColumn(column) == null || _table.isTimeColumn(column));
        if (isPinots || rest.regionMatches(true, 0, _qualifier, 0, _qualifier.length())) {
            return Sql.name(rest);
        }
        throw new SqlCompilationException("'" + name + "' may mean '" + rest
                + "' in this table, or a field of the whole name. Write " + SqlPrinter.print(Sql.name(rest)) + " or "
                + SqlPrinter.print(Sql.name(_qualifier + name)) + ".");
    }

    private static List<SqlNode> everyOther(List<SqlNode> nodes) {
        return IntStream.range(0, nodes.size())
                .filter(i -> i % 2 == 0)
                .mapToObj(nodes::get)
                .collect(Collectors.toList());
    }

    private static String operatorOf(Expression expression) {
        return expression.isSetFunctionCall()
                ? RequestUtils.canonicalizeFunctionName(
                        Objects.requireNonNull(expression.getFunctionCall().getOperator()))
                : "";
    }

    private static List<Expression> operandsOf(Expression expression) {
        return expression.isSetFunctionCall()
                ? ListUtils.emptyIfNull(expression.getFunctionCall().getOperands())
                : List.of();
    }
}
