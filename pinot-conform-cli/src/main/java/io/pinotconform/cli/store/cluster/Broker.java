package io.pinotconform.cli.store.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.definition.JsonFiles;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.sql.QueryErrors;
import io.pinotconform.cli.sql.QueryNotes;
import io.pinotconform.cli.sql.QueryResult;
import io.pinotconform.cli.sql.Script;
import io.pinotconform.cli.sql.Statement;
import io.pinotconform.query.PathQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.pinot.spi.exception.QueryErrorCode;
import org.jspecify.annotations.Nullable;

/** Sends SQL to a broker as it is. An answer that lacks the rows of a server or a segment is a failure. */
public record Broker(PinotApi api) {
    private static final int DEFAULT_LIMIT = 10;

    QueryResult query(String sql) {
        return query(sql, databaseOf(sql));
    }

    QueryResult query(String sql, @Nullable String database) {
        // A SET in the query wins over these options. The first two are for tables without our block: where one server
        // gives the final result, Pinot turns a null group key into 0 or an empty string.
        String options = "enableNullHandling=true;serverReturnFinalResult=false;" + PathQuery.NOTES + "=true";
        JsonNode answer = api.inDatabase(database).post("/query/sql", Map.of("sql", sql, "queryOptions", options));
        checkWhole(answer);
        JsonNode table = answer.path("resultTable");
        List<String> columns = table.path("dataSchema")
                .path("columnNames")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        List<Object[]> rows = table.path("rows")
                .valueStream()
                .map(row -> JsonFiles.MAPPER.convertValue(row, Object[].class))
                .toList();
        List<String> warnings = new ArrayList<>();
        if (!table.isObject()) {
            warnings.add("The broker sent no result, as it does when no segment can match.");
        }
        if (rows.size() == DEFAULT_LIMIT && !Script.hasWord(sql, "LIMIT")) {
            warnings.add(
                    "There may be more rows: Pinot's default is LIMIT " + DEFAULT_LIMIT + ". Add a LIMIT to see them.");
        }
        if (answer.path("numGroupsLimitReached").asBoolean()) {
            warnings.add(QueryResult.GROUPS_MISSING);
        } else if (answer.path("partialResult").asBoolean()) {
            warnings.add("The broker marks this result as partial: the query reached one of the cluster's limits.");
        }
        return new QueryNotes(more -> query(more, database))
                .add(answer.path(PathQuery.NOTES), new QueryResult(columns, rows, warnings));
    }

    /**
     * Without it in a header, the multi-stage engine finds no {@code prod.logs}, and the other ignores {@code SET
     * database}.
     */
    private static @Nullable String databaseOf(String sql) {
        try {
            return new Statement(sql).database();
        } catch (Failure e) {
            // The broker is the judge of what is valid.
            return null;
        }
    }

    private void checkWhole(JsonNode answer) {
        if (!answer.has("exceptions") && !answer.has("resultTable")) {
            throw new Failure(api.url() + " did not answer as a Pinot broker does. Check the URL.");
        }
        JsonNode errors = answer.path("exceptions");
        if (!errors.isEmpty()) {
            boolean isUnknownColumn = errors.path(0).path("errorCode").asInt() == QueryErrorCode.UNKNOWN_COLUMN.getId();
            throw new Failure(QueryErrors.explain(
                            api.quote(errors.path(0).path("message").asText()))
                    + (errors.size() > 1 ? "\nThe broker reports " + errors.size() + " errors in all." : "")
                    + (isUnknownColumn ? "\nFor a path on a broker without the plugin, add --controller URL." : ""));
        }
        int asked = answer.path("numServersQueried").asInt();
        int answered = answer.path("numServersResponded").asInt();
        if (answered < asked) {
            throw new Failure("The query failed: only " + answered + " of " + asked + " servers answered.");
        }
    }
}
