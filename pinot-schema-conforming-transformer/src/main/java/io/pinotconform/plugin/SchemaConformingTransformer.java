package io.pinotconform.plugin;

import io.pinotconform.config.ConformConfig;
import io.pinotconform.config.TableLayout;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.ConformedRows;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.RejectedRecordException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.recordtransformer.enricher.RecordEnricher;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.jspecify.annotations.Nullable;

/**
 * The enricher route: conforms, in place, the rows that Pinot's own decoders and readers make. It is in the pipeline on
 * the other routes too, and passes on the rows that are conformed already. It belongs to one thread.
 */
public final class SchemaConformingTransformer implements RecordEnricher {
    private static final long serialVersionUID = 1L;

    /** No record has this field. An extractor that goes by names puts it in the row anyway, and so shows itself. */
    private static final String PROBE_FIELD = "$pinotConformProbe$";

    /** Pinot 1.3 keeps these two marks among a row's fields. */
    private static final Set<String> ROW_MARKS = Set.of("$INCOMPLETE_RECORD_KEY$", "$SANITIZED_RECORD_KEY$");

    private final transient ConformedRows _conformedRows;
    private final transient @Nullable Conformer _conformer;
    private final transient @Nullable Set<String> _columns;
    private final transient @Nullable String _whyWithheld;

    /** The keys and values, in turn, that are set aside while a row is conformed. */
    private final transient List<Object> _metadata = new ArrayList<>();

    /** For a program that embeds it. Throws a {@link io.pinotconform.config.ConfigException} for a bad config. */
    public SchemaConformingTransformer(TableConfig tableConfig, Schema schema) {
        this(TableLayout.of(tableConfig, schema));
    }

    SchemaConformingTransformer(TableLayout layout) {
        ConformPlan plan = ConformPlan.of(layout);
        _conformedRows = new ConformedRows(layout.config(), plan);
        _conformer = plan.newConformer(new TableMonitor(layout.tableConfig().getTableName()));
        _columns = Set.copyOf(layout.schema().getColumnNames());
        _whyWithheld = EnricherWiring.whyFieldsAreWithheld(layout);
        if (_whyWithheld != null) {
            EnricherWiring.checkDecoders(layout, _whyWithheld);
        }
    }

    /** Without the schema, as on the decoder and reader routes. It can then only pass rows on. */
    SchemaConformingTransformer(ConformConfig config) {
        _conformedRows = new ConformedRows(config, null);
        _conformer = null;
        _columns = null;
        _whyWithheld = null;
    }

    @Override
    public List<String> getInputColumns() {
        return getsAllFields() ? List.of() : List.of(PROBE_FIELD);
    }

    @Override
    public void withInputColumnsForDownstreamTransformers(Set<String> inputColumns) {
        if (getsAllFields()) {
            inputColumns.clear();
        }
    }

    private boolean getsAllFields() {
        return _conformer != null && _whyWithheld == null;
    }

    /** Of several rows, a rejected one costs only itself. */
    @Override
    public List<GenericRow> transform(List<GenericRow> rows) {
        if (rows.size() == 1) {
            enrich(rows.get(0));
            return rows;
        }
        List<GenericRow> accepted = new ArrayList<>(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            try {
                enrich(rows.get(i));
                accepted.add(rows.get(i));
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
        if (_conformedRows.isFresh(row)) {
            return;
        }
        boolean withheld = row.getFieldToValueMap().containsKey(PROBE_FIELD);
        if (!withheld && _conformedRows.isStored(row, _columns)) {
            _conformedRows.protect(row);
        } else if (_conformer == null) {
            throw miswired(
                    row,
                    "A raw record reached the enricher, which has no schema to conform it to. Either "
                            + EnricherWiring.USE_OUR_ROUTES
                            + "; or, from Pinot 1.5, add schemaURI and tableConfigURI to the block.");
        } else if (withheld) {
            throw miswired(
                    row,
                    "Pinot withheld the record's unknown fields from the enricher, because " + _whyWithheld
                            + ". To keep them, " + EnricherWiring.USE_OUR_ROUTES + ".");
        } else {
            conformBesideMetadata(row, _conformer);
        }
    }

    private void conformBesideMetadata(GenericRow row, Conformer conformer) {
        _metadata.clear();
        for (Map.Entry<String, Object> field : row.getFieldToValueMap().entrySet()) {
            String key = field.getKey();
            // The first character settles it for nearly every key.
            char first = key.isEmpty() ? ' ' : key.charAt(0);
            if (first == '_'
                    ? StreamDataDecoderImpl.isSpecialKeyType(key)
                    : first == '$' && ROW_MARKS.contains(key) && Boolean.TRUE.equals(field.getValue())) {
                _metadata.add(key);
                _metadata.add(field.getValue());
            }
        }
        for (int i = 0; i < _metadata.size(); i += 2) {
            row.removeValue((String) _metadata.get(i));
        }
        conformer.conformRecord(row);
        for (int i = 0; i < _metadata.size(); i += 2) {
            row.putValue((String) _metadata.get(i), _metadata.get(i + 1));
        }
    }

    private static IllegalStateException miswired(GenericRow row, String message) {
        // Pinot logs the row of a transformer that throws, and the row may hold values that should be dropped.
        row.clear();
        return new IllegalStateException(ConformConfig.ENRICHER_TYPE + ": " + message);
    }
}
