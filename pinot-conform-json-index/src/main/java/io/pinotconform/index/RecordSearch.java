package io.pinotconform.index;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.request.context.FilterContext;
import org.apache.pinot.common.request.context.RequestContextUtils;
import org.apache.pinot.common.request.context.predicate.BaseInPredicate;
import org.apache.pinot.common.request.context.predicate.EqPredicate;
import org.apache.pinot.common.request.context.predicate.NotEqPredicate;
import org.apache.pinot.common.request.context.predicate.Predicate;
import org.apache.pinot.segment.spi.index.creator.JsonIndexCreator;
import org.apache.pinot.spi.exception.BadQueryRequestException;
import org.apache.pinot.spi.query.QueryThreadContext;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/**
 * Finds the flattened records that a {@code JSON_MATCH} filter matches, with the answers of Pinot's consuming index.
 * All predicates of a filter must hold in one record. It only reads, so threads may share it.
 */
final class RecordSearch {
    private static final char SEPARATOR = JsonIndexCreator.KEY_VALUE_SEPARATOR;

    private final Terms _terms;
    private final RowStarts _rows;

    RecordSearch(Terms terms, RowStarts rows) {
        _terms = terms;
        _rows = rows;
    }

    static FilterContext parse(String filter) {
        FilterContext parsed;
        try {
            parsed = RequestContextUtils.getFilter(CalciteSqlParser.compileToExpression(filter));
        } catch (RuntimeException e) {
            throw new BadQueryRequestException("The JSON filter is not valid SQL: " + filter, e);
        }
        if (parsed.isConstant()) {
            throw new BadQueryRequestException("The JSON filter names no path: " + filter);
        }
        return parsed;
    }

    MutableRoaringBitmap rowsOf(FilterContext filter) {
        Runs rows = new Runs();
        (isNullTest(filter) ? matching(filter.getPredicate()) : matching(filter)).forEachRun(_rows.toRows(rows));
        return (isNullTest(filter) ? Runs.upTo(_rows.rows()).andNot(rows) : rows).toMutableBitmap();
    }

    /** The records of each value at the path, of those that the filter matches. */
    Map<String, RoaringBitmap> recordsByValue(String path, @Nullable FilterContext filter) {
        Runs allowed = null;
        if (filter != null) {
            allowed = isNullTest(filter)
                    ? Runs.upTo(_rows.start(_rows.rows())).andNot(matching(filter.getPredicate()))
                    : matching(filter);
        }
        QueryPath query = new QueryPath(path);
        Runs atPositions = atPositions(query);
        if (atPositions != null) {
            allowed = allowed == null ? atPositions : allowed.and(atPositions);
        }
        RoaringBitmap mask = allowed == null ? null : allowed.toBitmap();
        Map<String, RoaringBitmap> byValue = new HashMap<>();
        forEachValue(query.key(), (text, value) -> {
            RoaringBitmap records = new RoaringBitmap();
            _terms.valuePostings().forEachRun(value, Integer.MAX_VALUE, Runs.into(records));
            if (mask != null) {
                records.and(mask);
            }
            if (!records.isEmpty()) {
                QueryThreadContext.checkTerminationAndSampleUsagePeriodically(byValue.size(), "JSON_EXTRACT_INDEX");
                byValue.put(text, records);
            }
        });
        return byValue;
    }

    /**
     * A row matches {@code IS NULL} if none of its records has the path, so that test cannot be part of a larger one.
     */
    private static boolean isNullTest(FilterContext filter) {
        return filter.getType() == FilterContext.Type.PREDICATE
                && filter.getPredicate().getType() == Predicate.Type.IS_NULL;
    }

    private Runs matching(FilterContext filter) {
        boolean isAnd = filter.getType() == FilterContext.Type.AND;
        if (!isAnd && filter.getType() != FilterContext.Type.OR) {
            if (filter.getType() != FilterContext.Type.PREDICATE || isNullTest(filter)) {
                throw new IllegalArgumentException("A JSON filter cannot hold NOT, or IS NULL beside another test: "
                        + filter + ". Give that part a JSON_MATCH of its own.");
            }
            return matching(filter.getPredicate());
        }
        List<FilterContext> parts = filter.getChildren();
        Runs records = matching(parts.get(0));
        for (int i = 1; i < parts.size() && !(isAnd && records.isEmpty()); i++) {
            records = isAnd ? records.and(matching(parts.get(i))) : records.or(matching(parts.get(i)));
        }
        return records;
    }

    /** For {@code IS NULL} it gives the records that have the path. */
    private Runs matching(Predicate predicate) {
        if (predicate.getLhs().getType() != ExpressionContext.Type.IDENTIFIER) {
            throw new IllegalArgumentException(
                    "A JSON filter compares a path in double quotes, but here it has " + predicate.getLhs());
        }
        QueryPath path = new QueryPath(predicate.getLhs().getIdentifier());
        Runs atPositions = atPositions(path);
        if (atPositions == null) {
            return withValue(path.key(), predicate);
        }
        return atPositions.isEmpty() ? atPositions : atPositions.and(withValue(path.key(), predicate));
    }

    /** Null if the path names no position in an array. */
    private @Nullable Runs atPositions(QueryPath path) {
        return path.positionTerms().stream().map(this::of).reduce(Runs::and).orElse(null);
    }

    private Runs withValue(String key, Predicate predicate) {
        switch (predicate.getType()) {
            case IS_NULL:
            case IS_NOT_NULL:
                return of(key);
            case EQ:
                return of(key + SEPARATOR + ((EqPredicate) predicate).getValue());
            case NOT_EQ:
                return of(key).andNot(of(key + SEPARATOR + ((NotEqPredicate) predicate).getValue()));
            case IN:
                return ofAny(key, ((BaseInPredicate) predicate).getValues());
            case NOT_IN:
                return of(key).andNot(ofAny(key, ((BaseInPredicate) predicate).getValues()));
            default:
                ValueTest test = new ValueTest(predicate);
                return Runs.union(sink -> forEachValue(key, (text, value) -> {
                    if (test.accepts(text)) {
                        _terms.valuePostings().forEachRun(value, Integer.MAX_VALUE, sink);
                    }
                }));
        }
    }

    private Runs of(String term) {
        Runs records = new Runs();
        _terms.forEachRun(term, records);
        return records;
    }

    private Runs ofAny(String key, List<String> values) {
        return Runs.union(sink -> values.forEach(value -> _terms.forEachRun(key + SEPARATOR + value, sink)));
    }

    /**
     * Pinot's consuming index leaves the empty string out wherever it goes through a key's values, and so does this.
     */
    private void forEachValue(String key, ObjIntConsumer<String> action) {
        int separator = key.indexOf(SEPARATOR);
        int id = _terms.findKey(separator < 0 ? key : key.substring(0, separator));
        if (id == ByteTable.ABSENT) {
            return;
        }
        // What follows a NUL in a key is kept as the start of the value.
        String start = separator < 0 ? "" : key.substring(separator + 1) + SEPARATOR;
        for (int value = _terms.newestValue(id); value != ByteTable.ABSENT; value = _terms.olderValue(value)) {
            String text = _terms.values().text(value);
            if (text.length() > start.length()
                    && text.startsWith(start)
                    && _terms.valuePostings().hasAnyBefore(value, Integer.MAX_VALUE)) {
                action.accept(text.substring(start.length()), value);
            }
        }
    }
}
