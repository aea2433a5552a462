package io.pinotconform.query;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.SqlNodeAndOptions;
import org.jspecify.annotations.Nullable;

/** What can be told of a query from its form alone. */
public final class QueryForm {
    private static final Map<SqlKind, String> BEYOND =
            Map.of(SqlKind.JOIN, "join", SqlKind.OVER, "window function", SqlKind.WITH, "WITH clause");
    private static final Set<SqlKind> ALSO_BEYOND = EnumSet.of(
            SqlKind.UNION,
            SqlKind.INTERSECT,
            SqlKind.EXCEPT,
            SqlKind.VALUES,
            SqlKind.UNNEST,
            SqlKind.LATERAL,
            SqlKind.ROLLUP,
            SqlKind.CUBE,
            SqlKind.GROUPING_SETS,
            SqlKind.TABLESAMPLE,
            SqlKind.PIVOT);

    private QueryForm() {}

    /** The names in its FROM clauses, as they are written. Some may be those of CTEs. */
    public static Set<String> tablesOf(SqlNode query) {
        Set<String> names = new LinkedHashSet<>();
        for (SqlNode node : nodesOf(query)) {
            Optional.ofNullable(quotedIn(node)).ifPresent(quoted -> names.addAll(tablesOf(quoted.getSqlNode())));
            List<SqlNode> sources = node instanceof SqlJoin
                    ? List.of(((SqlJoin) node).getLeft(), ((SqlJoin) node).getRight())
                    : node instanceof SqlSelect && ((SqlSelect) node).getFrom() != null
                            ? List.of(((SqlSelect) node).getFrom())
                            : List.of();
            for (SqlNode source : sources) {
                SqlNode table = Sql.unnamed(source).getKind() == SqlKind.TABLE_REF
                        ? Sql.operand(Sql.unnamed(source), 0)
                        : Sql.unnamed(source);
                if (table instanceof SqlIdentifier) {
                    names.add(String.join(".", ((SqlIdentifier) table).names));
                }
            }
        }
        return names;
    }

    /** The query in the literal of an {@code IN_SUBQUERY}. Null for any other node, and if it is not SQL. */
    static @Nullable SqlNodeAndOptions quotedIn(SqlNode call) {
        SqlNode text =
                Signatures.SUBQUERIES.contains(Sql.function(call)) ? Iterables.get(Sql.children(call), 1, null) : null;
        try {
            return text instanceof SqlCharStringLiteral
                    ? CalciteSqlParser.compileToSqlNodeAndOptions(String.valueOf(((SqlLiteral) text).toValue()))
                    : null;
        } catch (SqlCompilationException e) {
            return null;
        }
    }

    /** The name of the first thing in it that the single-stage engine lacks, or null. That engine would ignore some. */
    public static @Nullable String beyondOneStage(SqlNode query) {
        int subqueries = -1;
        int inFrom = 0;

        for (SqlNode node : nodesOf(query)) {
            if (BEYOND.containsKey(node.getKind()) || ALSO_BEYOND.contains(node.getKind())) {
                return BEYOND.getOrDefault(node.getKind(), node.getKind().name().replace('_', ' '));
            }

            if (node instanceof SqlSelect) {
                SqlNode from = ((SqlSelect) node).getFrom();
                if (((SqlSelect) node).getQualify() != null) {
                    return "QUALIFY clause";
                }
                subqueries++;
                inFrom += from != null && Sql.isQuery(Sql.unnamed(from)) ? 1 : 0;
            }
        }
        // GAPFILL is the one use that the engine has for a subquery.
        return subqueries > (fillsGaps(query) ? inFrom : 0) ? "subquery" : null;
    }

    static boolean fillsGaps(SqlNode query) {
        return nodesOf(query).stream().anyMatch(node -> Sql.function(node).equals(Signatures.GAPFILL));
    }

    /** Outer nodes first. A long chain of ORs may be too deep for recursion. */
    private static List<SqlNode> nodesOf(SqlNode root) {
        List<SqlNode> nodes = new ArrayList<>(List.of(root));
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(Sql.children(nodes.get(i)));
        }
        return nodes;
    }
}
