package io.pinotconform.query;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlNode;
import org.apache.pinot.common.utils.config.QueryOptionsUtils;
import org.apache.pinot.spi.utils.CommonConstants.Broker.Request.QueryOptionKey;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;
import org.jspecify.annotations.Nullable;

/** A statement in which each name of a table with our block is replaced by the SQL that reads the record's value. */
public final class PathQuery {
    /** The query option that, when false, leaves a query as it is. A rewritten query has it. */
    public static final String OPTION = "conformPaths";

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
        if ("false".equalsIgnoreCase(given.get(OPTION))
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

    /** The statement as SQL for any broker, with a SET for each of its options. */
    public String sql() {
        return SqlPrinter.print(_options, _statement);
    }

    /** By table, the paths that it names and that have no column. */
    public Map<String, Set<String>> paths() {
        return _rewriting.paths();
    }

    /** The STRING columns that it sorts by, and so as strings. */
    public Set<String> sortedStrings() {
        return _rewriting.sortedStrings();
    }

    /** For each column that it shows in the column's type, the SQL that counts the values which are NULL there. */
    public Map<String, String> misfitQueries() {
        return isExplain()
                ? Map.of()
                : Maps.transformValues(_rewriting.misfitQueries(), query -> SqlPrinter.print(_options, query));
    }

    public ResultTypes resultTypes() {
        return new ResultTypes(isExplain() ? Map.of() : _rewriting.resultTypes());
    }

    private boolean isExplain() {
        return _statement instanceof SqlExplain;
    }
}
