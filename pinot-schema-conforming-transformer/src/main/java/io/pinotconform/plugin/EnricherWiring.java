package io.pinotconform.plugin;

import io.pinotconform.compat.FieldRequest;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.config.table.ingestion.EnrichmentConfig;
import org.jspecify.annotations.Nullable;

/**
 * Whether whole records can reach the enricher. Pinot's decoders and readers extract only the fields that the pipeline
 * names, and all fields only if it names none.
 */
final class EnricherWiring {
    static final String USE_OUR_ROUTES = "set the stream's decoder class to " + ConformingMessageDecoder.class.getName()
            + ", or the job's reader class to " + ConformingRecordReader.class.getName()
            + ", with 'delegate' for another format than JSON";

    private EnricherWiring() {}

    /** Why Pinot withholds unknown fields from the enricher of this table, or null if it does not. */
    static @Nullable String whyFieldsAreWithheld(Layout layout) {
        if (!FieldRequest.CAN_ASK_FOR_ALL) {
            return "this Pinot is older than 1.5";
        }
        if (!ListUtils.emptyIfNull(layout.ingestionConfig().getAggregationConfigs())
                .isEmpty()) {
            return "the table has aggregationConfigs";
        }
        List<EnrichmentConfig> enrichers =
                ListUtils.emptyIfNull(layout.ingestionConfig().getEnrichmentConfigs());
        boolean oursIsEarly =
                enrichers.stream().anyMatch(each -> TableConfigs.isBlock(each) && each.isPreComplexTypeTransform());
        for (int i = 0; i < enrichers.size(); i++) {
            boolean listedBefore =
                    enrichers.subList(i + 1, enrichers.size()).stream().anyMatch(TableConfigs::isBlock);
            boolean early = enrichers.get(i).isPreComplexTypeTransform();
            if (early == oursIsEarly ? listedBefore : early) {
                return "the enricher '" + enrichers.get(i).getEnricherType() + "' runs before it; list ours first";
            }
        }
        return null;
    }

    /** Refuses a realtime table whose stream decoder would be among those that withhold. */
    static void checkDecoders(Layout layout, String whyWithheld) {
        if (layout.tableConfig().getTableType() != TableType.REALTIME) {
            return;
        }
        List<String> others = TableConfigs.streams(layout.tableConfig()).stream()
                .flatMap(stream -> stream.entrySet().stream())
                .filter(setting -> setting.getKey().endsWith(".decoder.class.name"))
                .map(Map.Entry::getValue)
                .filter(decoder -> !decoder.endsWith(ConformingMessageDecoder.class.getName()))
                .collect(Collectors.toList());
        if (!others.isEmpty()) {
            throw new ConfigException(
                    List.of("The decoder " + others.get(0) + " would pass on only the fields that have"
                            + " a column, because " + whyWithheld + ". To keep the rest, " + USE_OUR_ROUTES + "."));
        }
    }
}
