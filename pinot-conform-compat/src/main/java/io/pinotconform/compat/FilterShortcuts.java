package io.pinotconform.compat;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.core.operator.filter.AndFilterOperator;
import org.apache.pinot.core.operator.filter.BaseFilterOperator;
import org.apache.pinot.core.operator.filter.BitmapBasedFilterOperator;
import org.apache.pinot.core.operator.filter.EmptyFilterOperator;
import org.apache.pinot.core.operator.filter.ExpressionFilterOperator;
import org.apache.pinot.core.operator.filter.FilterOperatorUtils;
import org.apache.pinot.core.operator.filter.MatchAllFilterOperator;
import org.apache.pinot.core.operator.filter.predicate.PredicateEvaluator;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns a filter on {@link KnownRows} into a bitmap, which Pinot can combine with its indexes or drop. Pinot's hook for
 * AND and OR is public, but this relies on two private fields of its filter on a function. Where they are missing, it
 * does nothing, and Pinot scans.
 */
public final class FilterShortcuts implements FilterOperatorUtils.Implementation {
    private static final Logger LOGGER = LoggerFactory.getLogger(FilterShortcuts.class);

    private final FilterOperatorUtils.Implementation _pinots;
    private final Field _function;
    private final Field _predicate;

    private FilterShortcuts() throws ReflectiveOperationException {
        _pinots = (FilterOperatorUtils.Implementation)
                field(FilterOperatorUtils.class, "_instance").get(null);
        _function = field(ExpressionFilterOperator.class, "_transformFunction");
        _predicate = field(ExpressionFilterOperator.class, "_predicateEvaluator");
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    static void install() {
        try {
            FilterOperatorUtils.setImplementation(new FilterShortcuts());
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            LOGGER.warn("Filters on columns will be slower on this version of Pinot: {}", e.toString());
        }
    }

    @Override
    public BaseFilterOperator getLeafFilterOperator(
            QueryContext query, PredicateEvaluator predicate, DataSource column, int rows) {
        return _pinots.getLeafFilterOperator(query, predicate, column, rows);
    }

    @Override
    public BaseFilterOperator getAndFilterOperator(QueryContext query, List<BaseFilterOperator> filters, int rows) {
        List<BaseFilterOperator> flat = new ArrayList<>();
        for (BaseFilterOperator filter : filters) {
            // Once its OR has gone, a column's scan should again see only the rows that the other filters leave.
            if (filter instanceof AndFilterOperator
                    && filter.getChildOperators().stream().anyMatch(Rows.class::isInstance)) {
                filter.getChildOperators().forEach(child -> flat.add((BaseFilterOperator) child));
            } else {
                flat.add(shortcut(filter, rows));
            }
        }
        return _pinots.getAndFilterOperator(query, flat, rows);
    }

    @Override
    public BaseFilterOperator getOrFilterOperator(QueryContext query, List<BaseFilterOperator> filters, int rows) {
        List<BaseFilterOperator> shortened = new ArrayList<>(filters);
        shortened.replaceAll(filter -> shortcut(filter, rows));
        return _pinots.getOrFilterOperator(query, shortened, rows);
    }

    @Override
    public BaseFilterOperator getNotFilterOperator(QueryContext query, BaseFilterOperator filter, int rows) {
        return _pinots.getNotFilterOperator(query, filter, rows);
    }

    private BaseFilterOperator shortcut(BaseFilterOperator filter, int rows) {
        try {
            Object function = filter instanceof ExpressionFilterOperator ? _function.get(filter) : null;
            PredicateEvaluator predicate =
                    function instanceof KnownRows ? (PredicateEvaluator) _predicate.get(filter) : null;
            ImmutableRoaringBitmap known = function == null || predicate == null
                    ? null
                    : ((KnownRows) function).rowsWhere(predicate::applySV, rows);
            if (known == null) {
                return filter;
            }
            return known.isEmpty()
                    ? EmptyFilterOperator.getInstance()
                    : known.getCardinality() == rows ? new MatchAllFilterOperator(rows) : new Rows(known, rows);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static final class Rows extends BitmapBasedFilterOperator {
        Rows(ImmutableRoaringBitmap matching, int rows) {
            super(matching, false, rows);
        }
    }
}
