package io.pinotconform.engine.internal.plan;

import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;

/** What a derived column is computed from. Pinot adds stream metadata to a row only after it is conformed. */
public final class DerivedColumns {
    private DerivedColumns() {}

    /** The names that its function reads, also by way of other functions. Another enricher may read any source. */
    public static Set<String> inputs(Layout layout, String column) {
        Set<String> inputs = new HashSet<>(new Derivations(layout).fieldsBehind(column));
        boolean hasOtherEnricher = !ListUtils.emptyIfNull(
                        layout.ingestionConfig().getEnrichmentConfigs())
                .stream()
                .allMatch(TableConfigs::isBlock);
        if (hasOtherEnricher) {
            inputs.addAll(SourceFields.of(layout));
        }
        return inputs;
    }

    /** Whether a record can make its function give null. */
    public static boolean readsRecord(Layout layout, String column) {
        return inputs(layout, column).stream()
                .anyMatch(name -> !StreamDataDecoderImpl.isSpecialKeyType(name) && !layout.isDerived(name));
    }

    /** Whether the column is derived, and its value is known as soon as its record is conformed. */
    public static boolean followsFromRecord(Layout layout, String column) {
        return layout.isDerived(column)
                && inputs(layout, column).stream().noneMatch(StreamDataDecoderImpl::isSpecialKeyType);
    }
}
