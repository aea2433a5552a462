package io.pinotconform.cli.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.output.Console;
import io.pinotconform.query.PathQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** What the user should know of an answer, as further queries find it out. A note is never worth losing the answer. */
public final class QueryNotes {
    /** Runs SQL that is rewritten already. */
    private final Function<String, QueryResult> _runner;

    private final List<String> _notes = new ArrayList<>();

    public QueryNotes(Function<String, QueryResult> runner) {
        _runner = runner;
    }

    /** Narrows the cells of the query's result, and adds its notes. */
    public QueryResult finish(PathQuery query, QueryResult result) {
        for (int column : query.resultTypes().columns()) {
            List<@Nullable Object> cells = new ArrayList<>(Lists.transform(result.rows(), row -> row[column]));
            query.resultTypes().narrow(column, cells);
            for (int row = 0; row < cells.size(); row++) {
                result.rows().get(row)[column] = cells.get(row);
            }
        }
        return add(query.notes(), result);
    }

    /** Takes what {@link PathQuery#notes} gives. */
    public QueryResult add(JsonNode queries, QueryResult result) {
        ask(queries.path(PathQuery.ABSENT), this::noteIfAbsent);
        ask(queries.path(PathQuery.MISFITS), this::noteMisfits);
        ask(queries.path(PathQuery.SORTED), this::noteNumbers);
        return result.withWarnings(_notes);
    }

    private void ask(JsonNode queries, BiConsumer<String, List<Object[]>> note) {
        for (Map.Entry<String, JsonNode> query : queries.properties()) {
            try {
                note.accept(
                        query.getKey(), _runner.apply(query.getValue().asText()).rows());
            } catch (Failure e) {
                _notes.add("warning: the values of " + query.getKey() + " could not be checked: " + e.getMessage());
            }
        }
    }

    private void noteIfAbsent(String path, List<Object[]> rows) {
        if (rows.isEmpty()) {
            _notes.add("warning: no row has a value at '" + path
                    + "', so it is NULL everywhere. Check its spelling and letter case; text goes in single quotes.");
        }
    }

    private void noteMisfits(String column, List<Object[]> rows) {
        if (!rows.isEmpty() && rows.get(0)[0] instanceof Number count && count.longValue() > 0) {
            _notes.add("warning: the column " + column + " is NULL for " + Console.count(count.longValue(), "value")
                    + " that cannot have its type. CAST(" + Names.quoted(column) + " AS VARCHAR) shows every value.");
        }
    }

    /** Codes of one width, such as 007, sort the same either way. */
    private void noteNumbers(String column, List<Object[]> rows) {
        List<String> numbers = rows.stream()
                .map(row -> String.valueOf(row[0]).strip())
                .filter(NumberUtils::isParsable)
                .toList();
        if (numbers.size() > rows.size() / 2
                && !numbers.stream()
                        .allMatch(number -> NumberUtils.isDigits(number)
                                && number.length() == numbers.get(0).length())) {
            _notes.add("warning: the STRING column " + column
                    + " holds numbers, but is sorted as strings, so '9' is above '10'. Write CAST("
                    + Names.quoted(column) + " AS DOUBLE), or give the column a numeric type.");
        }
    }
}
