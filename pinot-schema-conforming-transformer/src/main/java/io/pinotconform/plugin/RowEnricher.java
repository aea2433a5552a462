package io.pinotconform.plugin;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.compat.FieldRequest;
import io.pinotconform.compat.IngestionStoppedError;
import io.pinotconform.compat.PipelineOwner;
import io.pinotconform.compat.WriterBuffer;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.internal.inspect.SetUpChecks;
import io.pinotconform.engine.internal.stored.StoredRows;
import io.pinotconform.plugin.RowOrigins.Origin;
import io.pinotconform.plugin.minion.StoredRowGuard;
import io.pinotconform.plugin.minion.TaskRewriter;
import io.pinotconform.plugin.minion.TaskTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.StreamDataDecoderImpl;
import org.jspecify.annotations.Nullable;

/**
 * The enricher's work on a row that our decoder or reader did not make: it conforms a raw record, and protects a stored
 * row from the rest of the pipeline or has it rewritten. It belongs to one thread.
 */
final class RowEnricher {
    /** Pinot 1.3 keeps these two marks among a row's fields. */
    private static final Set<String> ROW_MARKS = Set.of("$INCOMPLETE_RECORD_KEY$", "$SANITIZED_RECORD_KEY$");

    private final FieldRequest _fields;
    private final StoredRows _storedRows;
    private final RowOrigins _origins;
    private final @Nullable Conformer _conformer;
    private final @Nullable String _whyWithheld;
    private final List<String> _problems = new ArrayList<>();
    private final PipelineOwner _owner;
    private final WriterBuffer _buffer;
    private final @Nullable Layout _layout;
    private @Nullable StoredRowGuard _guard;
    private final @Nullable TaskRewriter _rewriter;

    /** The keys and values, in turn, that are set aside while a row is conformed. */
    private final List<Object> _metadata = new ArrayList<>();

    /** The config was read from the properties. The plan is null if the block has no URIs. */
    RowEnricher(
            BlockOptions config,
            @Nullable JsonNode properties,
            @Nullable ConformPlan plan,
            FieldRequest fields,
            WriterBuffer buffer,
            PipelineOwner owner) {
        _owner = owner;
        _buffer = buffer;
        _fields = fields;
        _layout = plan == null ? null : plan.roles();
        _storedRows = new StoredRows(config, _layout);
        Set<String> columns = fields.readDownstream();
        if (plan == null) {
            _conformer = null;
            _whyWithheld = null;
        } else {
            _conformer = plan.newConformer(
                    new TableMonitor(plan.roles().tableConfig().getTableName()));
            _whyWithheld = EnricherWiring.whyFieldsAreWithheld(plan.roles());
            if (owner == PipelineOwner.STREAM) {
                _problems.addAll(SetUpChecks.problems(plan.roles()));
                _conformer.startStream();
            }
            if (columns != null && config.schemaUri() != null) {
                TaskTable.whyNotBuilt(plan.roles().schema().getPhysicalColumnNames(), columns)
                        .ifPresent(_problems::add);
            }
            // The schema behind the URI may be older than the one that Pinot builds to.
            columns = new HashSet<>(Objects.requireNonNullElse(columns, Set.of()));
            _conformer.sourceFields().forEach(columns::remove);
            columns.addAll(plan.roles().schema().getColumnNames());
        }
        if (plan != null && owner.isTask() && config.rewriteStoredRows()) {
            _guard = new StoredRowGuard(_storedRows, _layout);
            _rewriter = new TaskRewriter(plan, properties, fields.readDownstream(), _guard);
        } else {
            _rewriter = null;
        }
        _origins = new RowOrigins(
                owner,
                _storedRows,
                columns,
                config.storage().enableIndexableExtras(),
                fields.namesFields() || _whyWithheld != null);
    }

    /** Returns the rows that go on, which need not include the one that came. */
    List<GenericRow> enrich(GenericRow row) {
        if (!isConformed(row)) {
            return conformBesideMetadata(row, true);
        }
        if (_rewriter != null) {
            return List.of(_rewriter.rewrite(row));
        }
        GenericRow stored = protect(row);
        return List.of(guard().keeps(stored, row) ? guard().follow(stored, row) : row);
    }

    /** For a row that cannot be replaced. Only if it {@code maySplit} can a raw record give other rows than itself. */
    List<GenericRow> enrichInPlace(GenericRow row, boolean maySplit) {
        if (!isConformed(row)) {
            return conformBesideMetadata(row, maySplit);
        }
        if (_rewriter != null) {
            throw new IngestionStoppedError("rewriteStoredRows cannot follow a row that a step before the block has"
                    + " split into several. Turn it off, and use 'pinot-conform rewrite'.");
        }
        if (_layout == null && _owner.isTask()) {
            throw new IngestionStoppedError(
                    "The enricher cannot follow a stored row here, as in Pinot 1.3, and so cannot"
                            + " tell whether the task would leave it out. Add schemaURI and tableConfigURI to"
                            + " the block.");
        }
        guard().keeps(protect(row), row);
        return List.of(row);
    }

    /** Pinot has read its input to the end. */
    void finish() {
        if (_guard != null) {
            _guard.checkArrived();
        }
    }

    private StoredRowGuard guard() {
        if (_guard == null) {
            _guard = new StoredRowGuard(_storedRows, _layout);
        }
        return _guard;
    }

    private boolean isConformed(GenericRow row) {
        if (_buffer.receive(row)) {
            return true;
        }
        if (_origins.of(row) == Origin.RECORD) {
            return false;
        }
        List<String> unsure = _owner.isTask() ? List.of() : _storedRows.mayHaveLostNulls(row);
        if (!unsure.isEmpty()) {
            throw new IngestionStoppedError("A conformed row has lost its null flags, so the defaults in " + unsure
                    + " could be values or nulls. Keep the flags between the two runs of the pipeline, or give it the"
                    + " raw records.");
        }
        return true;
    }

    private Conformer conformerFor(GenericRow row) {
        if (_conformer == null) {
            throw new IngestionStoppedError("A raw record reached the enricher, which has no schema to conform it to."
                    + " Either " + EnricherWiring.USE_OUR_ROUTES
                    + "; or, from Pinot 1.5, add schemaURI and tableConfigURI to the block.");
        }
        if (_whyWithheld != null || _fields.wasNarrowed(row)) {
            throw new IngestionStoppedError("Pinot withheld the record's unknown fields from the enricher, because "
                    + Objects.requireNonNullElse(_whyWithheld, "a transformer before it names fields")
                    + ". To keep them, " + EnricherWiring.USE_OUR_ROUTES + ".");
        }
        if (!_problems.isEmpty()) {
            throw new IngestionStoppedError(String.join(" ", _problems));
        }
        return _conformer;
    }

    /** Returns a copy of the row as it came. */
    private GenericRow protect(GenericRow row) {
        GenericRow stored = new GenericRow();
        stored.init(row);
        // A row that comes straight from the pipeline still has what functions read, even from a dropped path.
        List<String> sources = _conformer == null || _owner.isTask() ? List.of() : _conformer.sourceFields();
        sources.forEach(row::removeValue);
        try {
            _storedRows.protect(row);
        } catch (RuntimeException e) {
            throw new IngestionStoppedError(
                    "A stored row does not agree with schemaURI and tableConfigURI. " + e.getMessage(), e);
        }
        for (String field : sources) {
            if (stored.getValue(field) != null) {
                row.putValue(field, stored.getValue(field));
            }
        }
        return stored;
    }

    private List<GenericRow> conformBesideMetadata(GenericRow row, boolean maySplit) {
        Conformer conformer = conformerFor(row);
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
        List<Supplier<GenericRow>> split = conformer.split(row);
        if (split == null) {
            return List.of(withMetadata(conformer.conformRecord(row)));
        }
        // Pinot logs the row of a transformer that throws, and the row may hold dropped values.
        row.clear();
        if (!maySplit) {
            throw new IngestionStoppedError("recordsPath gives several rows for one, but the enricher was called to"
                    + " change a row in place, as Pinot 1.3 does. Instead, " + EnricherWiring.USE_OUR_ROUTES + ".");
        }
        List<GenericRow> rows = Conformer.rowsOf(split, Supplier::get);
        rows.forEach(this::withMetadata);
        return rows;
    }

    private GenericRow withMetadata(GenericRow row) {
        for (int i = 0; i < _metadata.size(); i += 2) {
            row.putValue((String) _metadata.get(i), _metadata.get(i + 1));
        }
        return row;
    }
}
