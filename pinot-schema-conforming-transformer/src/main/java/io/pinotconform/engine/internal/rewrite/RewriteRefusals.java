package io.pinotconform.engine.internal.rewrite;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.StorageOptions;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.collections4.CollectionUtils;
import org.apache.pinot.spi.config.table.TableConfig;

/** The tables whose stored rows cannot be conformed again. */
public final class RewriteRefusals {
    private RewriteRefusals() {}

    /** Throws a {@link ConfigException} with each reason. */
    public static void check(Layout layout) {
        List<String> problems = new ArrayList<>();
        TableConfig table = layout.tableConfig();
        StorageOptions storage = layout.config().storage();
        if (table.isUpsertEnabled() || table.isDedupEnabled()) {
            problems.add("The rows of an upsert or dedup table cannot be rewritten: its servers track each key by its"
                    + " segment, and a replaced segment could bring back an older row. Send the"
                    + " records again instead.");
        }
        if (table.getIndexingConfig().isAggregateMetrics()
                || CollectionUtils.isNotEmpty(layout.ingestionConfig().getAggregationConfigs())) {
            problems.add("The rows of a table with ingestion aggregation cannot be rewritten,"
                    + " because a row is not one record.");
        }
        boolean storesAll = storage.enableIndexableExtras()
                && storage.fieldPathsToSkipStorage().isEmpty();
        if (!storesAll && layout.mergedTextIndex() != null) {
            problems.add("The merged text index holds values that are stored nowhere else,"
                    + " by fieldPathsToSkipStorage or"
                    + " enableIndexableExtras, and rewriting would lose them. Load the records again instead.");
        }
        if (!problems.isEmpty()) {
            throw new ConfigException(problems);
        }
    }
}
