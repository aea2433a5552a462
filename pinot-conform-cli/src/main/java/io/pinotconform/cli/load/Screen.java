package io.pinotconform.cli.load;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Throwables;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.input.Problem;
import io.pinotconform.cli.output.Failure;
import io.pinotconform.engine.ConformListener;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.Reject;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.RejectedRecordException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.config.table.DedupConfig;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.EnrichmentConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Tells what will become of a record, by sending it through the engine and the table's transforms once, before Pinot's
 * segment builder does so twice. It belongs to one thread.
 */
final class Screen implements ConformListener {
    /** At most one of {@code row} and {@code problem} is set. With neither, the table's filter left the record out. */
    record Outcome(@Nullable GenericRow row, @Nullable Problem problem) {}

    private final Conformer _conformer;
    private final TransformPipeline _pipeline;
    private final boolean _dropsPaths;
    private final List<String> _key;
    private final List<String> _misfits = new ArrayList<>();
    private final GenericRow _row = new GenericRow();

    /** With {@code needsKey}, a record must have the schema's primary key, as in a table with Pinot's own dedup. */
    Screen(TableDefinition definition, boolean needsKey) {
        _key = needsKey ? Objects.requireNonNull(definition.schema().getPrimaryKeyColumns()) : List.of();
        _conformer = (needsKey ? planWithKey(definition) : definition.plan()).newConformer(this);
        _pipeline = new TransformPipeline(definition.tableConfig(), definition.schema());
        _dropsPaths = !definition.droppedPaths().isEmpty();
    }

    /** A table with dedup may have no reject column, and a load puts nothing there. */
    private static ConformPlan planWithKey(TableDefinition definition) {
        TableConfig table = definition.tableConfig();
        Schema schema = definition.schema();
        table.setDedupConfig(new DedupConfig());
        FieldSpec rejects = definition.plan().layout().rejectedRecord();
        if (rejects != null) {
            schema.removeField(rejects.getName());
            IngestionConfig ingestion = Objects.requireNonNull(table.getIngestionConfig());
            for (EnrichmentConfig block : Objects.requireNonNull(ingestion.getEnrichmentConfigs())) {
                if (block.getProperties() instanceof ObjectNode options) {
                    options.remove("rejectedRecordField");
                }
            }
        }
        return ConformPlan.of(table, schema);
    }

    @Override
    public void misfit(String column) {
        _misfits.add(column);
    }

    /** Throws, so that a table's reject column does not make a row of it. */
    @Override
    public void rejected(Reject reject) {
        throw new RejectedRecordException(reject.message(), reject);
    }

    /** The columns that the latest record's values did not fit. */
    List<String> misfits() {
        return _misfits;
    }

    /** The outcome's row is good until the next call. */
    Outcome judge(byte[] json) {
        _misfits.clear();
        _row.clear();
        try {
            _conformer.conform(json, 0, json.length, _row);
        } catch (RejectedRecordException e) {
            return new Outcome(
                    null,
                    new Problem(
                            e.reject().reason().name(),
                            e.reject().message(),
                            e.reject().text()));
        }
        List<GenericRow> rows;
        try {
            rows = _pipeline.processRow(_row).getTransformedRows();
        } catch (RuntimeException e) {
            return reject("TRANSFORM_FAILED", explain(e), json);
        }
        if (rows.isEmpty()) {
            return new Outcome(null, null);
        }
        for (String column : _key) {
            if (rows.get(0).isNullValue(column)) {
                return reject(
                        RejectReason.BAD_PRIMARY_KEY.name(),
                        "The table's transforms gave no value for the primary key column '" + column + "'.",
                        json);
            }
        }
        return new Outcome(rows.get(0), null);
    }

    byte[] keyOf(GenericRow row) {
        return row.getPrimaryKey(_key).asBytes();
    }

    private Outcome reject(String reason, String message, byte[] json) {
        try {
            // The engine takes the dropped paths out of a reject's text.
            _conformer.rejectUndecodable(json, 0, json.length, _row);
        } catch (RejectedRecordException e) {
            return new Outcome(null, new Problem(reason, message, e.reject().text()));
        }
        throw new IllegalStateException("The listener throws every reject.");
    }

    /** Pinot's error may quote the row or a value, and a transform's source can be a dropped path. */
    private String explain(RuntimeException thrown) {
        String why = _dropsPaths ? Throwables.getRootCause(thrown).getClass().getSimpleName() : Failure.reason(thrown);
        String step = StringUtils.substringBefore(String.valueOf(thrown.getMessage()), " for record");
        return (step.startsWith("Caught exception while") ? step : "Pinot's transforms failed") + ": " + why + ".";
    }
}
