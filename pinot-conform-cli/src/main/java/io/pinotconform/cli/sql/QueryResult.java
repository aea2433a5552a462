package io.pinotconform.cli.sql;

import java.util.List;
import org.apache.commons.collections4.ListUtils;

/**
 * The answer to a query, with cells as a broker sends them.
 *
 * @param warnings the ways in which the answer may be incomplete or misleading
 */
public record QueryResult(List<String> columns, List<Object[]> rows, List<String> warnings) {
    public static final String GROUPS_MISSING = "Some groups are missing: a segment has more than numGroupsLimit."
            + " Start the query with SET numGroupsLimit = N; to raise it.";

    public QueryResult withWarnings(List<String> more) {
        return new QueryResult(columns, rows, ListUtils.union(warnings, more));
    }
}
