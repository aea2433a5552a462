package io.pinotconform.query;

import io.pinotconform.engine.internal.path.PathPredicate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.jspecify.annotations.Nullable;

/** A predicate in one of few forms: its subject, an operator of {@code conformTest}, and the other operands. */
final class Comparison {
    static final String EQUALS = "=";
    static final String IN = "IN";
    static final String BETWEEN = "BETWEEN";
    static final String LIKE = "LIKE";
    static final String REGEXP_LIKE = "REGEXP_LIKE";

    /** Each comparison, and the one that says the same with its operands swapped. */
    private static final Map<String, String> MIRRORS =
            Map.of(EQUALS, EQUALS, "<", ">", "<=", ">=", ">", "<", ">=", "<=");

    private static final Map<String, String> OPPOSITES =
            Map.of(EQUALS, "<>", IN, "NOT IN", "<", ">=", "<=", ">", ">", "<=", ">=", "<");
    private static final Map<String, SqlOperator> OPERATORS = Stream.<SqlOperator>of(
                    SqlStdOperatorTable.EQUALS,
                    SqlStdOperatorTable.NOT_EQUALS,
                    SqlStdOperatorTable.LESS_THAN,
                    SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
                    SqlStdOperatorTable.GREATER_THAN,
                    SqlStdOperatorTable.GREATER_THAN_OR_EQUAL,
                    SqlStdOperatorTable.IN,
                    SqlStdOperatorTable.NOT_IN,
                    SqlStdOperatorTable.LIKE,
                    SqlStdOperatorTable.IS_NOT_NULL)
            .collect(Collectors.toMap(SqlOperator::getName, operator -> operator));

    final SqlNode _subject;
    final String _operator;
    final List<SqlNode> _operands;
    /** Whether the predicate as it was written is the opposite of this one. */
    final boolean _isNegated;

    private Comparison(SqlNode subject, String operator, List<SqlNode> operands, boolean isNegated) {
        _subject = subject;
        _operator = operator;
        _operands = operands;
        _isNegated = isNegated;
    }

    /** Null if the node has none of the forms. */
    static @Nullable Comparison of(SqlNode node) {
        List<SqlNode> operands = Sql.children(node);
        if (!(node instanceof SqlCall) || operands.isEmpty()) {
            return null;
        }
        SqlOperator operator = ((SqlCall) node).getOperator();
        SqlNode subject = operands.remove(0);
        switch (node.getKind()) {
            case EQUALS:
            case NOT_EQUALS:
                return new Comparison(subject, EQUALS, operands, node.getKind() == SqlKind.NOT_EQUALS);
            case LESS_THAN:
            case LESS_THAN_OR_EQUAL:
            case GREATER_THAN:
            case GREATER_THAN_OR_EQUAL:
                return new Comparison(subject, operator.getName(), operands, false);
            case IN:
            case NOT_IN:
                return new Comparison(
                        subject,
                        IN,
                        Sql.isQuery(operands.get(0)) ? operands : Sql.children(operands.get(0)),
                        node.getKind() == SqlKind.NOT_IN);
            case BETWEEN:
                SqlBetweenOperator between = (SqlBetweenOperator) operator;
                if (between.flag == SqlBetweenOperator.Flag.SYMMETRIC) {
                    // Pinot would run it as a plain BETWEEN.
                    throw new SqlCompilationException("BETWEEN SYMMETRIC is not supported. Put the lower bound first.");
                }
                return new Comparison(subject, BETWEEN, operands, between.isNegated());
            case IS_NULL:
            case IS_NOT_NULL:
                return new Comparison(subject, PathPredicate.IS_NOT_NULL, operands, node.getKind() == SqlKind.IS_NULL);
            case LIKE:
                return new Comparison(
                        subject, LIKE, withBackslashes(operands), ((SqlLikeOperator) operator).isNegated());
            default:
                return Sql.function(node).equals("regexplike") && !operands.isEmpty()
                        ? new Comparison(subject, REGEXP_LIKE, operands, false)
                        : null;
        }
    }

    /** A pattern whose ESCAPE is Pinot's own, since Pinot ignores any other. */
    private static List<SqlNode> withBackslashes(List<SqlNode> operands) {
        if (operands.size() != 2 || !operands.stream().allMatch(SqlCharStringLiteral.class::isInstance)) {
            return operands;
        }
        String escape = String.valueOf(((SqlLiteral) operands.get(1)).toValue());
        return List.of(Sql.text(Pattern.compile(Pattern.quote(escape) + "(.)|\\\\", Pattern.DOTALL)
                .matcher(String.valueOf(((SqlLiteral) operands.get(0)).toValue()))
                .replaceAll(match -> Matcher.quoteReplacement(
                        match.group(1) == null
                                ? "\\\\"
                                : "%_\\".contains(match.group(1)) ? "\\" + match.group(1) : match.group(1)))));
    }

    /** Whether a value is true. */
    static Comparison isTrue(SqlNode value) {
        return new Comparison(value, EQUALS, List.of(Sql.literal(true)), false);
    }

    boolean isBinary() {
        return MIRRORS.containsKey(_operator);
    }

    boolean isRange() {
        return _operator.equals(BETWEEN) || (isBinary() && !_operator.equals(EQUALS));
    }

    boolean isPattern() {
        return _operator.equals(LIKE) || _operator.equals(REGEXP_LIKE);
    }

    boolean isNullTest() {
        return _operator.equals(PathPredicate.IS_NOT_NULL);
    }

    /** It must be binary. */
    Comparison mirrored() {
        return new Comparison(
                _operands.get(0), Objects.requireNonNull(MIRRORS.get(_operator)), List.of(_subject), _isNegated);
    }

    /**
     * Pinot's own predicate that is true where this operator has the truth. Opposites keep its indexes and its pruning.
     */
    static SqlNode toSql(SqlNode subject, String operator, List<SqlNode> operands, boolean truth) {
        if (operator.equals(BETWEEN)) {
            return truth
                    ? Sql.call(SqlStdOperatorTable.BETWEEN, subject, operands.get(0), operands.get(1))
                    : Sql.or(
                            toSql(subject, "<", operands.subList(0, 1), true),
                            toSql(subject, ">", operands.subList(1, 2), true));
        }
        boolean isList = operator.equals(IN) && !Sql.isQuery(operands.get(0));
        List<SqlNode> all =
                ListUtils.union(List.of(subject), isList ? List.of(new SqlNodeList(operands, Sql.POS)) : operands);
        String name = truth ? operator : OPPOSITES.getOrDefault(operator, operator);
        SqlNode predicate =
                OPERATORS.containsKey(name) ? OPERATORS.get(name).createCall(Sql.POS, all) : Sql.call(name, all);
        if (truth || OPPOSITES.containsKey(operator)) {
            return predicate;
        }
        return operator.equals(PathPredicate.IS_NOT_NULL)
                ? Sql.call(SqlStdOperatorTable.IS_NULL, subject)
                : Sql.not(predicate);
    }
}
