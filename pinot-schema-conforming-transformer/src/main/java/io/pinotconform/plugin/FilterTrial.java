package io.pinotconform.plugin;

import io.pinotconform.config.TableLayout;
import java.lang.reflect.Method;
import java.util.List;
import org.apache.pinot.segment.local.recordtransformer.ExpressionTransformer;
import org.apache.pinot.segment.local.recordtransformer.FilterTransformer;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.recordtransformer.RecordTransformer;

/** Tries a table's functions and filter on a copy of a row. It needs Pinot 1.4, and belongs to one thread. */
final class FilterTrial {
    private final List<RecordTransformer> _steps;

    /** Pinot 1.3 lacks it, and the plugin must link there. */
    private final Method _transform;

    FilterTrial(TableLayout layout) throws NoSuchMethodException {
        RecordTransformer filter = new FilterTransformer(layout.tableConfig());
        _steps = filter.isNoOp()
                ? List.of()
                : List.of(new ExpressionTransformer(layout.tableConfig(), layout.schema()), filter);
        _transform = RecordTransformer.class.getMethod("transform", List.class);
    }

    boolean deletes(GenericRow row) throws ReflectiveOperationException {
        if (_steps.isEmpty()) {
            return false;
        }
        GenericRow copy = new GenericRow();
        copy.init(row);
        List<?> rows = List.of(copy);
        for (RecordTransformer step : _steps) {
            rows = (List<?>) _transform.invoke(step, rows);
        }
        return rows.isEmpty();
    }
}
