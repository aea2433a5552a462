package io.pinotconform.engine.internal.plan;

import io.pinotconform.compat.FunctionArguments;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.collections4.ListUtils;
import org.apache.pinot.common.request.context.RequestContextUtils;
import org.apache.pinot.spi.config.table.ingestion.AggregationConfig;
import org.apache.pinot.spi.config.table.ingestion.EnrichmentConfig;
import org.apache.pinot.spi.config.table.ingestion.FilterConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.config.table.ingestion.TransformConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.recordtransformer.enricher.RecordEnricherRegistry;

/** Finds the fields that the rest of Pinot's pipeline reads from a row, so that the row can still carry them. */
final class SourceFields {
    private SourceFields() {}

    static Set<String> of(Layout layout) {
        SourceConversions.check(layout);
        IngestionConfig ingestion = layout.ingestionConfig();
        Set<String> fields = new TreeSet<>();
        for (TransformConfig transform : ListUtils.emptyIfNull(ingestion.getTransformConfigs())) {
            fields.addAll(FunctionArguments.of(transform.getTransformFunction()));
        }
        for (FieldSpec column : layout.schema().getAllFieldSpecs()) {
            fields.addAll(FunctionArguments.of(column));
        }
        FilterConfig filter = ingestion.getFilterConfig();
        if (filter != null && filter.getFilterFunction() != null) {
            fields.addAll(FunctionArguments.of(filter.getFilterFunction()));
        }
        for (AggregationConfig aggregation : ListUtils.emptyIfNull(ingestion.getAggregationConfigs())) {
            RequestContextUtils.getExpression(aggregation.getAggregationFunction())
                    .getColumns(fields);
        }
        for (EnrichmentConfig enricher : ListUtils.emptyIfNull(ingestion.getEnrichmentConfigs())) {
            if (!TableConfigs.isBlock(enricher)) {
                try {
                    fields.addAll(RecordEnricherRegistry.createRecordEnricher(enricher)
                            .getInputColumns());
                } catch (IOException e) {
                    throw new UncheckedIOException("Cannot make the enricher " + enricher.getEnricherType(), e);
                }
            }
        }
        return fields;
    }
}
