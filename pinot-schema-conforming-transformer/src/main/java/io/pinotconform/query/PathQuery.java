package io.pinotconform.query;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.pinot.common.utils.config.QueryOptionsUtils;
import org.apache.pinot.spi.utils.CommonConstants;
import org.apache.pinot.spi.utils.CommonConstants.Broker.Request.QueryOptionKey;
import org.apache.pinot.spi.utils.JsonUtils;
import org.apache.pinot.sql.parsers.PinotSqlType;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;
import org.jspecify.annotations.Nullable;

/** A statement in which each name of a table with our block is replaced by the SQL that reads the record's value. */
public final class PathQuery {
    /** The query option that, when false, leaves a query as it is. A rewritten query has it. */
    public static final String OPTION = "conformPaths";

    /** The query option that asks a broker for {@link #notes}, and the field of its answer that has them. */
    public static final String NOTES = "conformNotes";

    /** By path, a query that has no row if no row has that path. */
    public static final String ABSENT = "absent";

    /** By column, the number of values that are NULL in the result because they cannot have its type. */
    public static final String MISFITS = "misfits";

    /** By STRING column that the result is sorted by, some of its values. */
    public static final String SORTED = "sorted";

    private static final int SAMPLE_ROWS = 200;

    private final Rewriting _rewriting;
    private final Map<String, String> _options;
    private final SqlNode _statement;

    private PathQuery(Rewriting rewriting, Map<String, String> options, SqlNode statement) {
        _rewriting = rewriting;
        _options = options;
        _statement = statement;
    }

    /**
     * Null if there is nothing to rewrite. Throws a {@link SqlCompilationException} for a query that has no meaning.
     *
     * @param parsed the statement and its SETs. Its tree is changed
     * @param requestOptions the options that come beside the SQL
     */
    public static @Nullable PathQuery of(
            SqlNodeAndOptions parsed, Map<String, String> requestOptions, Tables tables, boolean isFolder) {
        Map<String, String> given = new HashMap<>(requestOptions);
        given.putAll(parsed.getOptions());
        SqlNode statement = parsed.getSqlNode();
        SqlNode query = statement instanceof SqlExplain ? ((SqlExplain) statement).getExplicandum() : statement;
        if (isOff(given)
                || !Sql.isQuery(query)
                || QueryForm.tablesOf(query).stream().allMatch(name -> tables.find(name) == null)) {
            return null;
        }
        boolean needsStages = QueryForm.beyondOneStage(query) != null;
        boolean isMultiStage = needsStages || (!isFolder && QueryOptionsUtils.isUseMultistageEngine(given));
        Rewriting rewriting = new Rewriting(
                tables,
                isMultiStage ? Engine.MULTI_STAGE : isFolder ? Engine.FOLDER : Engine.SINGLE_STAGE,
                QueryForm.fillsGaps(query));
        SqlNode rewritten = new NestedQuery(rewriting, query, null, true).node();
        rewriting.end();
        if (statement instanceof SqlExplain) {
            ((SqlExplain) statement).setOperand(0, rewritten);
        }
        rewriting.options().put(QueryOptionKey.ENABLE_NULL_HANDLING, "true");
        if (needsStages) {
            rewriting.options().put(QueryOptionKey.USE_MULTISTAGE_ENGINE, "true");
        }
        Map<String, String> options =
                new HashMap<>(Maps.filterKeys(rewriting.options(), option -> !given.containsKey(option)));
        options.putAll(parsed.getOptions());
        options.put(OPTION, "false");
        return new PathQuery(rewriting, options, statement instanceof SqlExplain ? statement : rewritten);
    }

    public static boolean isOff(Map<String, String> options) {
        return "false".equalsIgnoreCase(options.get(OPTION));
    }

    /** The statement as SQL for any broker, with a SET for each of its options. */
    public String sql() {
        return SqlPrinter.print(_options, _statement);
    }

    /** By table, the paths that it names and that have no column. */
    public Map<String, Set<String>> paths() {
        return _rewriting.paths();
    }

    /** The rewritten SQL of further queries, whose answers tell what a user should know of this one's. */
    public ObjectNode notes() {
        ObjectNode notes = JsonUtils.newObjectNode();
        if (isExplain()) {
            return notes;
        }
        _rewriting
                .misfitQueries()
                .forEach((column, query) ->
                        notes.withObject("/" + MISFITS).put(column, SqlPrinter.print(_options, query)));
        if (!_rewriting.isFolder()) {
            paths().forEach((table, paths) ->
                    paths.forEach(path -> notes.withObject("/" + ABSENT).put(path, sample(table, path, 1))));
        }
        Set<String> tables = QueryForm.tablesOf(_statement);
        if (tables.size() == 1) {
            _rewriting
                    .sortedStrings()
                    .forEach(column -> notes.withObject("/" + SORTED)
                            .put(column, sample(tables.iterator().next(), column, SAMPLE_ROWS)));
        }
        return notes;
    }

    private String sample(String table, String name, int rows) {
        SqlNode values = new SqlOrderBy(
                Sql.POS,
                Sql.select(List.of(Sql.name(name)), Sql.name(table), Sql.isNotNull(Sql.name(name))),
                SqlNodeList.EMPTY,
                null,
                Sql.literal(rows));
        Map<String, String> database = new HashMap<>(Maps.filterKeys(_options, CommonConstants.DATABASE::equals));
        return Objects.requireNonNull(of(
                        new SqlNodeAndOptions(values, PinotSqlType.DQL, database),
                        Map.of(),
                        _rewriting.tables(),
                        _rewriting.isFolder()))
                .sql();
    }

    public ResultTypes resultTypes() {
        return new ResultTypes(isExplain() ? Map.of() : _rewriting.resultTypes());
    }

    private boolean isExplain() {
        return _statement instanceof SqlExplain;
    }
}
