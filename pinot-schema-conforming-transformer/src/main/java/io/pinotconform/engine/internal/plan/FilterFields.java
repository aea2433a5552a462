package io.pinotconform.engine.internal.plan;

import io.pinotconform.compat.FunctionArguments;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pinot.spi.config.table.ingestion.FilterConfig;
import org.apache.pinot.spi.data.FieldSpec;

/** What a table's filter reads. Minion tasks run it again, on stored rows. */
public final class FilterFields {
    private FilterFields() {}

    /** The names that stand in the filter. Empty if the table has none. */
    public static List<String> named(Layout layout) {
        FilterConfig filter = layout.ingestionConfig().getFilterConfig();
        return filter == null || filter.getFilterFunction() == null
                ? List.of()
                : FunctionArguments.of(filter.getFilterFunction());
    }

    /** The fields that it reads, also by way of functions, and that a stored row may not give back as they were. */
    public static List<String> notStored(Layout layout) {
        Derivations derivations = new Derivations(layout);
        return named(layout).stream()
                .flatMap(name -> Stream.concat(Stream.of(name), derivations.fieldsBehind(name).stream()))
                .distinct()
                .filter(field -> !isStored(layout, derivations, field))
                .collect(Collectors.toList());
    }

    private static boolean isStored(Layout layout, Derivations derivations, String field) {
        FieldSpec column = layout.schema().getFieldSpecFor(field);
        if (column != null) {
            return !TableConfigs.columnsWithoutNulls(layout.tableConfig(), layout.schema())
                    .contains(column);
        }
        return !derivations.isLost(field);
    }
}
