package io.pinotconform.plugin;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.config.internal.BlockOptions;
import org.apache.pinot.spi.recordtransformer.enricher.RecordEnricher;
import org.apache.pinot.spi.recordtransformer.enricher.RecordEnricherFactory;
import org.apache.pinot.spi.recordtransformer.enricher.RecordEnricherValidationConfig;
import org.jspecify.annotations.Nullable;

/** How Pinot finds the {@code schemaConforming} block's enricher, through {@link java.util.ServiceLoader}. */
public final class SchemaConformingTransformerFactory implements RecordEnricherFactory {
    @Override
    public String getEnricherType() {
        return BlockOptions.ENRICHER_TYPE;
    }

    @Override
    public RecordEnricher createEnricher(@Nullable JsonNode properties) {
        return new SchemaConformingTransformer(BlockOptions.parse(properties), properties);
    }

    /** The controller calls this before the table exists, so the URIs cannot be followed yet. */
    @Override
    public void validateEnrichmentConfig(
            @Nullable JsonNode properties, RecordEnricherValidationConfig validationConfig) {
        BlockOptions.parse(properties);
    }
}
