package io.pinotconform.compat;

import static org.testng.Assert.assertEquals;
import static org.testng.Assert.assertThrows;

import java.util.List;
import org.apache.pinot.common.request.PinotQuery;
import org.apache.pinot.core.operator.transform.function.ArrayLengthTransformFunction;
import org.apache.pinot.core.operator.transform.function.TransformFunctionFactory;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.rewriter.AliasApplier;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriter;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriterFactory;
import org.apache.pinot.sql.parsers.rewriter.RlsFiltersRewriter;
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
