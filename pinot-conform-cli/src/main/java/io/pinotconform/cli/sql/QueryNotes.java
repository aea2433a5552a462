package io.pinotconform.cli.sql;

import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.query.PathQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.math.NumberUtils;

/** What the user should know of an answer, as further queries find it out. A note is never worth losing the answer. */
public final class QueryNotes {
    private static final int SAMPLE_ROWS = 200;

    /** Runs SQL that is rewritten already. */
    private final Function<String, QueryResult> _runner;

    private final List<String> _notes = new ArrayList<>();

    public QueryNotes(Function<String, QueryResult> runner) {
        _runner = runner;
    }

    /** Narrows the result's cells, and adds the notes on its columns. */
    public QueryResult finish(PathQuery query, Statement statement, QueryResult result) {
        if (!result.columns().isEmpty()) {
            query.resultTypes().narrow(new ArrayList<>(result.columns()), result.rows());
        }
        query.misfitQueries()
                .forEach((column, sql) -> ask(sql).ifPresent(rows ->
                        noteMisfits(column, rows.isEmpty() ? 0 : ((Number) rows.get(0)[0]).longValue())));
        if (statement.tables().size() == 1) {
            query.sortedStrings()
                    .forEach(column ->
                            noteNumbers(column, statement.tables().iterator().next()));
        }
        return result.withWarnings(_notes);
    }

    private void noteMisfits(String column, long count) {
        if (count > 0) {
            _notes.add("warning: the column " + column + " is NULL for " + Console.count(count, "value")
                    + " that cannot have its type. CAST(" + Names.quoted(column) + " AS VARCHAR) shows every value.");
        }
    }

    /** Codes of one width, such as 007, sort the same either way. */
    private void noteNumbers(String column, String table) {
        String name = Names.quoted(column);
        List<Object[]> rows = ask("SET " + PathQuery.OPTION + " = false; SELECT " + name + " FROM "
                        + Names.quoted(table) + " WHERE " + name + " IS NOT NULL LIMIT " + SAMPLE_ROWS)
                .orElse(List.of());
        List<String> numbers = rows.stream()
                .map(row -> String.valueOf(row[0]).strip())
                .filter(NumberUtils::isParsable)
                .toList();
        if (numbers.size() > rows.size() / 2
                && !numbers.stream()
                        .allMatch(number -> NumberUtils.isDigits(number)
                                && number.length() == numbers.get(0).length())) {
            _notes.add("warning: the STRING column " + column
                    + " holds numbers, but is sorted as strings, so '9' is above '10'. Write CAST(" + name
                    + " AS DOUBLE), or give the column a numeric type.");
        }
    }

    /** Takes a query for one row that has the path. */
    public void noteIfAbsent(String path, String sql) {
        if (ask(sql).filter(List::isEmpty).isPresent()) {
            _notes.add("warning: no row has a value at '" + path
                    + "', so it is NULL everywhere. Check its spelling and letter case; text goes in single quotes.");
        }
    }

    private Optional<List<Object[]>> ask(String sql) {
        try {
            return Optional.of(_runner.apply(sql).rows());
        } catch (Failure e) {
            return Optional.empty();
        }
    }
}
