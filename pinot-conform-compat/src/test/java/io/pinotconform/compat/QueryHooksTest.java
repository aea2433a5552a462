package io.pinotconform.compat;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertThrows;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.core.operator.filter.BaseFilterOperator;
import org.apache.pinot.core.operator.filter.ExpressionFilterOperator;
import org.apache.pinot.core.operator.filter.FilterOperatorUtils;
import org.apache.pinot.core.operator.filter.MatchAllFilterOperator;
import org.apache.pinot.core.operator.transform.TransformResultMetadata;
import org.apache.pinot.core.operator.transform.function.ArrayLengthTransformFunction;
import org.apache.pinot.core.operator.transform.function.BaseTransformFunction;
import org.apache.pinot.core.operator.transform.function.TransformFunctionFactory;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.core.query.request.context.utils.QueryContextConverterUtils;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.rewriter.AliasApplier;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriter;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriterFactory;
import org.apache.pinot.sql.parsers.rewriter.RlsFiltersRewriter;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.testng.annotations.Test;

/** What we rely on in Pinot's query engine. */
public class QueryHooksTest {
    public static class Added extends ArrayLengthTransformFunction {
        @Override
        public String getName() {
            return "addedByTest";
        }
    }

    public static class Rewriter implements QueryRewriter {
        public Rewriter() {
            RowSecurity.addOnceListed(this);
        }

        @Override
        public PinotQuery rewrite(PinotQuery query) {
            return query;
        }
    }

    @Test
    public void addingAFunctionKeepsPinotsOwn() {
        BlockFunctions.add(() -> List.of(Added.class));
        assertEquals(TransformFunctionFactory.getAllFunctions().get("addedbytest"), Added.class);
        assertEquals(TransformFunctionFactory.getAllFunctions().get("arraylength"), ArrayLengthTransformFunction.class);
    }

    /** Knows that every third row gives 1, and cannot be scanned. */
    public static class Thirds extends BaseTransformFunction implements KnownRows {
        @Override
        public String getName() {
            return "thirds";
        }

        @Override
        public TransformResultMetadata getResultMetadata() {
            return INT_SV_NO_DICTIONARY_METADATA;
        }

        @Override
        public ImmutableRoaringBitmap rowsWhere(IntPredicate result, int rows) {
            return ImmutableRoaringBitmap.bitmapOf(IntStream.range(0, rows)
                    .filter(row -> result.test(row % 3 == 0 ? 1 : 0))
                    .toArray());
        }
    }

    @Test
    public void aFilterOnKnownRowsBecomesABitmap() {
        BlockFunctions.add(() -> List.of(Thirds.class));
        QueryContext query = QueryContextConverterUtils.getQueryContext("SELECT a FROM t WHERE thirds() = 1");
        BaseFilterOperator scan =
                new ExpressionFilterOperator(null, query, query.getFilter().getPredicate(), 10);
        BaseFilterOperator filter =
                FilterOperatorUtils.getAndFilterOperator(query, List.of(scan, new MatchAllFilterOperator(10)), 10);
        assertEquals(filter.getNumMatchingDocs(), 4);
    }

    @Test(timeOut = 60_000)
    public void rowSecurityReturnsToAListThatLeftItOut() throws InterruptedException {
        try {
            QueryRewriterFactory.init(AliasApplier.class.getName());
            assertThrows(SqlCompilationException.class, RowSecurity::check);
            QueryRewriterFactory.init(Rewriter.class.getName());
            while (CalciteSqlParser.QUERY_REWRITERS.size() == 1) {
                Thread.sleep(10);
            }
            assertEquals(CalciteSqlParser.QUERY_REWRITERS.get(1).getClass(), RlsFiltersRewriter.class);
            RowSecurity.check();
        } finally {
            QueryRewriterFactory.init(null);
        }
    }
}
