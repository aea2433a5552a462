package io.pinotconform.cli.load;

import com.google.common.base.Throwables;
import io.pinotconform.cli.definition.TableDefinition;
import io.pinotconform.cli.failure.Failure;
import io.pinotconform.cli.input.Problem;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.ConformListener;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.Reject;
import io.pinotconform.engine.RejectReason;
import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.engine.internal.inspect.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.pinot.segment.local.segment.creator.TransformPipeline;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.utils.TimestampIndexUtils;
import org.jspecify.annotations.Nullable;

/**
 * Tells what will become of a record, by sending it through the engine and the table's transforms. It belongs to one
 * thread.
 */
final class RecordPrecheck {
    /**
     * At most one of {@code row} and {@code problem} is set. With neither, the table's filter left the record out.
     *
     * @param misfits the columns that the record's values did not fit
     * @param cutStrings how many of its strings were cut to keep a secret out
     */
    record Outcome(@Nullable GenericRow row, @Nullable Problem problem, List<String> misfits, int cutStrings) {}

    private final Layout _layout;
    private final Conformer _conformer;
    private final Redactor _redactor;
    private final TransformPipeline _pipeline;
    private final boolean _hasTimestampIndex;
    private final List<String> _key;
    private final List<String> _misfits = new ArrayList<>();
    private final GenericRow _row = new GenericRow();
    private int _cutStrings;

    /** With {@code needsKey}, a record must have the schema's primary key, as in a table with Pinot's own dedup. */
    RecordPrecheck(TableDefinition definition, boolean needsKey) {
        Layout layout = definition.plan().roles();
        _layout = needsKey ? layout.enforcingPrimaryKey() : layout;
        _key = needsKey ? _layout.enforcedPrimaryKey() : List.of();
        _conformer = ConformPlan.of(_layout)
                .throwingRejects()
                .withoutSplitting()
                .newConformer(new ConformListener() {
                    @Override
                    public void misfit(String column) {
                        _misfits.add(column);
                    }

                    @Override
                    public void cutString() {
                        _cutStrings++;
                    }
                });
        _hasTimestampIndex = !TimestampIndexUtils.extractColumnsWithGranularity(layout.tableConfig())
                .isEmpty();
        _redactor = new Redactor(layout.config());
        _pipeline = new TransformPipeline(definition.tableConfig(), definition.schema());
    }

    /** The outcome's row is valid until the next call. */
    Outcome judge(byte[] json) {
        _misfits.clear();
        _cutStrings = 0;
        try {
            _conformer.conform(json, 0, json.length, _row);
        } catch (RejectedRecordException e) {
            Reject reject = e.reject();
            return outcome(null, new Problem(reject.reason().name(), reject.message(), reject.text()));
        }
        List<GenericRow> rows;
        try {
            rows = _pipeline.processRow(_row).getTransformedRows();
        } catch (RuntimeException e) {
            return reject(RejectReason.TRANSFORM_FAILED.name(), explain(e), json);
        }
        if (rows.isEmpty()) {
            return outcome(null, null);
        }
        for (String column : _key) {
            if (rows.get(0).isNullValue(column)) {
                return reject(
                        RejectReason.BAD_PRIMARY_KEY.name(),
                        "The table's transforms gave no value for the primary key column '" + column + "'.",
                        json);
            }
        }
        return outcome(rows.get(0), null);
    }

    /**
     * Whether a segment stores the outcome's row as it is. A stand-in time depends on the segment's other rows, and a
     * timestamp index adds columns.
     */
    // Pinot transforms a row in place, unless it makes several of it.
    @SuppressWarnings("ReferenceEquality")
    boolean isFinished(GenericRow row) {
        FieldSpec time = _layout.recordTime();
        FieldSpec standIn = _layout.standInTimeFlag();
        // Pinot holds a true as 1.
        return row == _row
                && !_hasTimestampIndex
                && (time == null || !row.isNullValue(time.getName()))
                && (standIn == null || Objects.equals(row.getValue(standIn.getName()), 0));
    }

    byte[] keyOf(GenericRow row) {
        return row.getPrimaryKey(_key).asBytes();
    }

    private Outcome reject(String reason, String message, byte[] json) {
        return outcome(null, new Problem(reason, message, _redactor.redact(json)));
    }

    private Outcome outcome(@Nullable GenericRow row, @Nullable Problem problem) {
        return new Outcome(row, problem, List.copyOf(_misfits), _cutStrings);
    }

    /**
     * Pinot's messages may quote a value that a transform read from a dropped path, so a table with secrets shows none.
     */
    private String explain(RuntimeException thrown) {
        String failed = "Pinot's transforms failed";
        if (!_layout.config().hasSecrets()) {
            return (thrown.getCause() == null ? failed : thrown.getMessage()) + ": " + Failure.reason(thrown) + ".";
        }
        List<String> unfilled = _layout.columnPaths().keySet().stream()
                .filter(column -> _layout.isDerived(column) && _row.getValue(column) == null)
                .toList();
        return failed + (unfilled.isEmpty() ? "" : ", with no value for the derived columns " + unfilled) + ": "
                + Throwables.getRootCause(thrown).getClass().getSimpleName() + ".";
    }
}
