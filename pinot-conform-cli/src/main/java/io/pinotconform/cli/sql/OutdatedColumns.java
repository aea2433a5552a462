package io.pinotconform.cli.sql;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.sql.parsers.CalciteSqlParser;

/**
 * The columns that some segments do not hold as the schema says.
 *
 * @param rowsWithout for each column, the rows that were stored before it was added
 * @param retyped the columns that some segment holds under an earlier type
 */
public record OutdatedColumns(Map<String, Long> rowsWithout, Set<String> retyped) {
    public static final OutdatedColumns NONE = new OutdatedColumns(Map.of(), Set.of());

    /** Fails if the query reads a retyped column, because Pinot would take 1 as INT and 1 as LONG for two values. */
    List<String> notesFor(PinotQuery inner, QueryTable table) {
        if (rowsWithout.isEmpty() && retyped.isEmpty()) {
            return List.of();
        }

        List<Expression> clauses = Stream.concat(
                        Stream.of(inner.getSelectList(), inner.getGroupByList(), inner.getOrderByList())
                                .filter(Objects::nonNull)
                                .flatMap(List::stream),
                        Stream.of(inner.getFilterExpression(), inner.getHavingExpression()))
                .filter(Objects::nonNull)
                .toList();
        List<String> columns = CalciteSqlParser.extractIdentifiers(clauses, false).stream()
                .sorted()
                .toList();
        for (String column : columns) {
            if (retyped.contains(column)) {
                throw new Failure("Older rows hold the column " + column + " under its earlier type."
                        + " Run 'pinot-conform rewrite' on the folder first.");
            }
        }
        // A name reads the older rows' values too, but * shows the column as it is stored.
        return columns.stream()
                .filter(column -> rowsWithout.containsKey(column)
                        && (!table.columnPaths().containsKey(column)
                                || Objects.requireNonNull(inner.getSelectList())
                                        .contains(RequestUtils.getIdentifierExpression(column))))
                .map(column -> "The column " + column + " is not filled in "
                        + Console.count(rowsWithout.getOrDefault(column, 0L), "row")
                        + " stored before it was added. 'pinot-conform rewrite' backfills it.")
                .toList();
    }
}
