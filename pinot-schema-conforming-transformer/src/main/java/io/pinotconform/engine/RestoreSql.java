package io.pinotconform.engine;

import io.pinotconform.engine.internal.restore.RestoreExpression;
import java.util.Collection;
import org.apache.pinot.spi.data.FieldSpec;

/** Writes the SQL expression that rebuilds a table's records. */
public final class RestoreSql {
    private RestoreSql() {}

    /** In the columns {@code withoutNulls}, which store no null flag, the default value counts as absent. */
    public static String expression(ConformPlan plan, Collection<FieldSpec> withoutNulls) {
        return RestoreExpression.of(plan.compiled(), withoutNulls);
    }
}
