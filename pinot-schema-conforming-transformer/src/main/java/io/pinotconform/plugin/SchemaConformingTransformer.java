package io.pinotconform.plugin;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import io.pinotconform.compat.FieldRequest;
import io.pinotconform.compat.IngestionStoppedError;
import io.pinotconform.compat.PipelineOwner;
import io.pinotconform.compat.WriterBuffer;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.Internal;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.config.internal.TableConfigs;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.engine.internal.rewrite.RewriteRefusals;
import io.pinotconform.engine.internal.stored.StoredRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.recordtransformer.enricher.RecordEnricher;
import org.jspecify.annotations.Nullable;

/**
 * The enricher route: conforms, in place, the rows that Pinot's own decoders and readers make. It is in the pipeline on
 * the other routes too, and passes on the rows that are conformed already. It belongs to one thread.
 */
public final class SchemaConformingTransformer implements RecordEnricher {
    private static final long serialVersionUID = 1L;

    private final transient StoredRows _freshRows;
    private final transient FieldRequest _fields;
    private final transient WriterBuffer _buffer;
    private transient boolean _hasEnriched;

    /** Not called for rows from our decoder or reader, so those routes never wait on a URI or fail by one. */
    private final transient Supplier<RowEnricher> _enricher;

    /** For a program that embeds it. Throws a {@link ConfigException} for a bad config. */
    public SchemaConformingTransformer(TableConfig tableConfig, Schema schema) {
        ConformPlan plan = ConformPlan.of(tableConfig, schema);
        BlockOptions config = plan.roles().config();
        if (config.rewriteStoredRows()) {
            RewriteRefusals.check(plan.roles());
        }
        JsonNode properties = TableConfigs.blocks(tableConfig).get(0).getProperties();
        _freshRows = new StoredRows(config, null);
        _buffer = new WriterBuffer(config.indexableExtrasField());
        _fields = new FieldRequest(checkWiring(plan.roles()) == null);
        _enricher = Suppliers.memoize(() -> {
            // A program constructs it for records, unless the config says that rows without extras are stored.
            PipelineOwner owner = PipelineOwner.ofThisThread();
            boolean isForRecords = owner == PipelineOwner.UNKNOWN
                    && config.storage().enableIndexableExtras()
                    && !config.storage().hasBuiltInRows();
            return new RowEnricher(
                    config, properties, plan, _fields, _buffer, isForRecords ? PipelineOwner.BATCH_JOB : owner);
        });
    }

    /** As Pinot makes it. Without URIs it has no schema, and can only pass rows on. */
    SchemaConformingTransformer(BlockOptions config, @Nullable JsonNode properties) {
        _freshRows = new StoredRows(config, null);
        _buffer = new WriterBuffer(config.indexableExtrasField());
        _fields = new FieldRequest(config.schemaUri() != null && FieldRequest.CAN_ASK_FOR_ALL);
        Layout local = readIfLocal(config);
        _enricher = Suppliers.memoize(() -> new RowEnricher(
                config, properties, planOf(config, local), _fields, _buffer, PipelineOwner.ofThisThread()));
    }

    /** Files of this machine cost no wait, and a program may remove them once its pipeline is built. */
    private static @Nullable Layout readIfLocal(BlockOptions config) {
        try {
            return TableFiles.isLocal(config.schemaUri()) && TableFiles.isLocal(config.tableConfigUri())
                    ? read(config)
                    : null;
        } catch (RuntimeException e) {
            // It is reported if a row turns out to need them.
            return null;
        }
    }

    private static @Nullable ConformPlan planOf(BlockOptions config, @Nullable Layout known) {
        try {
            Layout layout = known == null ? read(config) : known;
            return layout == null ? null : ConformPlan.of(layout);
        } catch (RuntimeException e) {
            throw new IngestionStoppedError(String.valueOf(e.getMessage()), e);
        }
    }

    private static @Nullable Layout read(BlockOptions config) {
        String schemaUri = config.schemaUri();
        String tableConfigUri = config.tableConfigUri();
        return schemaUri == null || tableConfigUri == null
                ? null
                : Layout.of(TableFiles.tableConfig(tableConfigUri), TableFiles.schema(schemaUri), config);
    }

    private static @Nullable String checkWiring(Layout layout) {
        String whyWithheld = EnricherWiring.whyFieldsAreWithheld(layout);
        if (whyWithheld != null) {
            EnricherWiring.checkDecoders(layout, whyWithheld);
        }
        return whyWithheld;
    }

    @Override
    public List<String> getInputColumns() {
        return _fields.names();
    }

    @Override
    public void withInputColumnsForDownstreamTransformers(Set<String> inputColumns) {
        _fields.takeOver(inputColumns);
    }

    /** Of several rows, a rejected one costs only itself. */
    @Override
    public List<GenericRow> transform(List<GenericRow> rows) {
        return _buffer.send(conform(rows));
    }

    /** Pinot calls it after the last row, except in a merge. */
    @Internal
    @Override
    public void reportStats() {
        if (_hasEnriched) {
            _enricher.get().finish();
        }
    }

    private List<GenericRow> conform(List<GenericRow> rows) {
        if (rows.size() == 1) {
            GenericRow row = rows.get(0);
            if (_freshRows.isFresh(row)) {
                return rows;
            }
            RowEnricher enricher = _enricher.get();
            _hasEnriched = true;
            return enricher.enrich(row);
        }
        List<GenericRow> accepted = new ArrayList<>(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            try {
                GenericRow row = rows.get(i);
                if (_freshRows.isFresh(row)) {
                    accepted.add(row);
                } else {
                    accepted.addAll(_enricher.get().enrichInPlace(row, true));
                }
            } catch (RejectedRecordException e) {
                if (accepted.isEmpty() && i == rows.size() - 1) {
                    throw e;
                }
            }
        }
        return accepted;
    }

    @Override
    public void enrich(GenericRow row) {
        _buffer.sendInPlace();
        if (!_freshRows.isFresh(row)) {
            _enricher.get().enrichInPlace(row, false);
        }
    }
}
