package io.pinotconform.cli.sql;

import io.pinotconform.cli.failure.Failure;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.Function;
import org.apache.pinot.common.request.Literal;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.jspecify.annotations.Nullable;

/** Warns where a query treats a STRING column as numbers. Pinot compares it as strings, so '9' is above '10'. */
public final class StringsAsNumbers {
    private static final int SAMPLE_ROWS = 200;

    private static final Set<String> COMPARISONS = Set.of(
            "equals",
            "notequals",
            "greaterthan",
            "greaterthanorequal",
            "lessthan",
            "lessthanorequal",
            "between",
            "in",
            "notin");

    /** These are right for most strings, so they get a warning only if the column holds numbers. */
    private static final Set<String> ORDERINGS = Set.of("asc", "desc", "min", "max", "minstring", "maxstring");

    /** Runs a query that names columns only. */
    public interface Runner {
        QueryResult run(String sql);
    }

    private final QueryTable _table;
    private final Set<String> _compared = new LinkedHashSet<>();
    private final Set<String> _ordered = new LinkedHashSet<>();

    private StringsAsNumbers(QueryTable table) {
        _table = table;
    }

    /** {@code runner} samples the STRING columns that the statement sorts by. */
    public static List<String> warnings(Statement statement, QueryTable table, Runner runner) {
        StringsAsNumbers uses = new StringsAsNumbers(table);
        uses.search(statement.innermost());
        List<String> warnings = new ArrayList<>();
        uses._compared.forEach(column -> warnings.add(warning(column, "is compared with a number as a string")));
        uses._ordered.stream()
                .filter(column -> !uses._compared.contains(column) && uses.holdsNumbers(column, runner))
                .forEach(column -> warnings.add(warning(column, "holds numbers, but is sorted as strings")));
        return warnings;
    }

    private static String warning(String column, String problem) {
        return "warning: the STRING column " + column + " " + problem + ", so '9' is above '10' and '1.0' is not '1'."
                + " Write CAST(" + Names.quoted(column) + " AS DOUBLE), or give the column a numeric type.";
    }

    private void search(PinotQuery query) {
        List<Expression> selected = Objects.requireNonNullElse(query.getSelectList(), List.of());
        selected.forEach(item -> search(item, List.of()));
        Stream.ofNullable(query.getFilterExpression()).forEach(filter -> search(filter, List.of()));
        Stream.ofNullable(query.getGroupByList()).flatMap(List::stream).forEach(key -> search(key, selected));
        Stream.ofNullable(query.getOrderByList()).flatMap(List::stream).forEach(key -> search(key, selected));
        Stream.ofNullable(query.getHavingExpression()).forEach(filter -> search(filter, selected));
    }

    /** {@code selected} is the select list, in the clauses that may use its aliases and positions. */
    private void search(Expression expression, List<Expression> selected) {
        if (!expression.isSetFunctionCall()) {
            return;
        }
        Function call = expression.getFunctionCall();
        String operator = operator(call);
        List<Expression> operands = Objects.requireNonNullElse(call.getOperands(), List.of());
        boolean compares = COMPARISONS.contains(operator) && operands.stream().anyMatch(StringsAsNumbers::isNumber);
        for (Expression operand : operands) {
            if (compares || ORDERINGS.contains(operator)) {
                boolean takesPosition = operator.equals("asc") || operator.equals("desc");
                String column = stringColumn(meaning(operand, selected, takesPosition));
                if (column != null) {
                    (compares ? _compared : _ordered).add(column);
                }
            }
            search(operand, selected);
        }
    }

    private static String operator(Function call) {
        return Objects.requireNonNull(call.getOperator()).replace("_", "").toLowerCase(Locale.ROOT);
    }

    private static boolean isNumber(Expression expression) {
        Literal literal = expression.getLiteral();
        return literal != null && (literal.getFieldValue() instanceof Number || literal.isSetBigDecimalValue());
    }

    /** What an alias or a position stands for, or else the expression itself. */
    private static Expression meaning(Expression expression, List<Expression> selected, boolean takesPosition) {
        int position = takesPosition
                        && expression.isSetLiteral()
                        && expression.getLiteral().getFieldValue() instanceof Number number
                ? number.intValue()
                : 0;
        for (int i = 0; i < selected.size(); i++) {
            Function call = selected.get(i).getFunctionCall();
            List<Expression> named = call != null && operator(call).equals("as")
                    ? Objects.requireNonNull(call.getOperands())
                    : List.of(selected.get(i), selected.get(i));
            if (position == i + 1 || named.get(1).equals(expression)) {
                return named.get(0);
            }
        }
        return expression;
    }

    private @Nullable String stringColumn(Expression expression) {
        if (!expression.isSetIdentifier()) {
            return null;
        }
        String written = Objects.requireNonNull(expression.getIdentifier().getName());
        return Stream.of(written, Strings.CI.removeStart(written, _table.name() + "."))
                .flatMap(name -> Stream.concat(
                        _table.columnPaths().entrySet().stream()
                                .filter(column -> column.getValue().equals(name))
                                .map(Map.Entry::getKey),
                        _table.columns().stream().filter(name::equalsIgnoreCase)))
                .findFirst()
                .map(_table.schema()::getFieldSpecFor)
                .filter(field -> field.getDataType() == DataType.STRING)
                .map(FieldSpec::getName)
                .orElse(null);
    }

    /** Codes of one width, such as 007, sort the same either way. */
    private boolean holdsNumbers(String column, Runner runner) {
        String name = Names.quoted(column);
        List<Object[]> rows;
        try {
            rows = runner.run("SELECT " + name + " FROM " + Names.quoted(_table.name()) + " WHERE " + name
                            + " IS NOT NULL LIMIT " + SAMPLE_ROWS)
                    .rows();
        } catch (Failure e) {
            // The user's own query has been answered, and a warning is not worth losing that answer.
            return false;
        }
        List<String> numbers = rows.stream()
                .map(row -> String.valueOf(row[0]).strip())
                .filter(NumberUtils::isParsable)
                .toList();
        return numbers.size() > rows.size() / 2
                && !numbers.stream()
                        .allMatch(number -> NumberUtils.isDigits(number)
                                && number.length() == numbers.get(0).length());
    }
}
