package io.pinotconform.query;

import static io.pinotconform.query.Trees.call;
import static io.pinotconform.query.Trees.operands;
import static io.pinotconform.query.Trees.operator;

import io.pinotconform.engine.internal.path.Reading;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.common.request.context.RequestContextUtils;
import org.apache.pinot.common.utils.request.RequestUtils;
import org.apache.pinot.sql.parsers.rewriter.AliasApplier;
import org.apache.pinot.sql.parsers.rewriter.CompileTimeFunctionsInvoker;
import org.apache.pinot.sql.parsers.rewriter.OrdinalsUpdater;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriter;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriterFactory;
import org.jspecify.annotations.Nullable;

/** A parsed query in which each path is replaced by the functions that read it. */
public final class PathQuery {
    /** Those of Pinot's rewriters that must come first, so that aliases are gone and constants are literals. */
    private static final Set<Class<?>> EARLY =
            Set.of(CompileTimeFunctionsInvoker.class, AliasApplier.class, OrdinalsUpdater.class);

    private static final List<QueryRewriter> PINOTS_REWRITERS = QueryRewriterFactory.getQueryRewriters();

    private final PinotQuery _query;
    private final List<String> _paths;

    private PathQuery(PinotQuery query, List<String> paths) {
        _query = query;
        _paths = paths;
    }

    /**
     * Null if Pinot knows every name in the query.
     *
     * @param parsed a query that no rewriter has seen. It stays as it is
     * @param isStored whether some row has a path, or false where that is not known
     */
    public static @Nullable PathQuery of(PinotQuery parsed, PathTable table, Predicate<String> isStored) {
        if (!hasPaths(parsed, table, isStored)) {
            return null;
        }
        QueryNames names = new QueryNames(table, isStored);
        PinotQuery query = parsed.deepCopy();
        for (QueryRewriter rewriter : PINOTS_REWRITERS) {
            query = EARLY.contains(rewriter.getClass()) ? rewriter.rewrite(query) : query;
        }
        rewriteClauses(query, names);
        return new PathQuery(query, names.paths());
    }

    /** Whether {@link #of} has anything to rewrite. */
    public static boolean hasPaths(PinotQuery parsed, PathTable table, Predicate<String> isStored) {
        QueryNames names = new QueryNames(table, isStored);
        Expression filter = parsed.getFilterExpression();
        // An alias looks like a path until it is replaced.
        return clauses(new AliasApplier().rewrite(parsed.deepCopy())).anyMatch(names::needsRewriting)
                || (filter != null && Negations.areIn(filter, true, names));
    }

    private static Stream<Expression> clauses(PinotQuery query) {
        return Stream.concat(
                        Stream.of(query.getSelectList(), query.getGroupByList(), query.getOrderByList())
                                .filter(Objects::nonNull)
                                .flatMap(List::stream),
                        Stream.of(query.getFilterExpression(), query.getHavingExpression()))
                .filter(Objects::nonNull);
    }

    private static void rewriteClauses(PinotQuery query, QueryNames names) {
        ValueRewriter rows = new ValueRewriter(names, Map.of(), false);
        Expression filter = query.getFilterExpression();
        if (filter != null) {
            query.setFilterExpression(rows.filters().rows(filter));
        }
        Map<Expression, Expression> keys = new LinkedHashMap<>();
        if (query.getGroupByList() != null) {
            query.getGroupByList().forEach(key -> keys.put(key, rows.value(key, Reading.STRING)));
            query.setGroupByList(new ArrayList<>(keys.values()));
        }
        query.setSelectList(
                selected(Objects.requireNonNull(query.getSelectList()), names, new ValueRewriter(names, keys, true)));
        ValueRewriter results = new ValueRewriter(names, keys, false);
        Expression having = query.getHavingExpression();
        if (having != null) {
            query.setHavingExpression(results.filters().condition(having));
        }
        if (query.getOrderByList() != null) {
            query.getOrderByList().replaceAll(order -> results.value(order, Reading.STRING));
        }
    }

    /** Each result column keeps the name that it would have if its paths were columns. */
    private static List<Expression> selected(List<Expression> items, QueryNames names, ValueRewriter values) {
        Set<Expression> aliases = items.stream()
                .filter(item -> operator(item).equals("as"))
                .map(item -> operands(item).get(1))
                .collect(Collectors.toCollection(HashSet::new));
        List<Expression> selected = new ArrayList<>();
        for (Expression item : items) {
            if (operator(item).equals("distinct")) {
                selected.add(Trees.withOperands(item, selected(operands(item), names, values)));
            } else if (operator(item).equals("as")) {
                selected.add(call(
                        "as",
                        values.value(Trees.unnamed(item), Reading.STRING),
                        operands(item).get(1)));
            } else {
                Expression value = values.value(item, Reading.STRING);
                Expression alias = RequestUtils.getIdentifierExpression(
                        RequestContextUtils.getExpression(item).toString());
                selected.add(names.needsRewriting(item) && aliases.add(alias) ? call("as", value, alias) : value);
            }
        }
        return selected;
    }

    /** The paths that the query reads. */
    public List<String> paths() {
        return _paths;
    }

    /** The query as SQL for any broker, with a SET for each of its options. */
    public String sql() {
        return SqlText.of(_query);
    }

    /** The query as Pinot's own rewriters leave it, ready to be planned. */
    public PinotQuery compiled() {
        PinotQuery query = _query.deepCopy();
        for (QueryRewriter rewriter : PINOTS_REWRITERS) {
            query = EARLY.contains(rewriter.getClass()) ? query : rewriter.rewrite(query);
        }
        return query;
    }
}
