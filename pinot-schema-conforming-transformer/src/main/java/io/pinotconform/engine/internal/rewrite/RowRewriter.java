package io.pinotconform.engine.internal.rewrite;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.ConfigException;
import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.config.internal.Layout;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.engine.internal.column.StoredJson;
import io.pinotconform.engine.internal.framing.EnvelopeSplitter;
import io.pinotconform.engine.internal.stored.DerivedValues;
import io.pinotconform.engine.internal.stored.RecordDigest;
import io.pinotconform.engine.internal.stored.SecretRules;
import io.pinotconform.engine.internal.stored.StoredOptions;
import io.pinotconform.engine.internal.stored.StoredRejects;
import io.pinotconform.engine.internal.stored.StoredReshaping;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.pinot.spi.config.table.TableType;
import org.apache.pinot.spi.config.table.ingestion.FilterConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * Conforms a stored row again, under the table's definition of today. The command line and minion tasks share it. It
 * belongs to one thread.
 */
public final class RowRewriter {
    /** What became of a stored row. */
    public enum Kind {
        RECORD,
        /** It held a reject, which the table now accepts. */
        REPLAYED,
        /** It holds a reject still, less what is now dropped. */
        REJECT
    }

    /** A row as a {@link Conformer} gives it, ready for the table's transforms. */
    public static final class Result {
        private final Kind _kind;
        private final GenericRow _row;
        private final long _digest;
        private final int _bytes;

        private final Set<String> _stale;

        private Result(Kind kind, GenericRow row, long digest, int bytes, Set<String> stale) {
            _bytes = bytes;
            _stale = stale;
            _kind = kind;
            _row = row;
            _digest = digest;
        }

        public Kind kind() {
            return _kind;
        }

        public GenericRow row() {
            return _row;
        }

        /**
         * The row without the values behind its null flags, which a function would take for real ones. Call {@link
         * #keepStoredColumns} after the transforms.
         */
        public GenericRow rowForTransforms() {
            for (String column : List.copyOf(_row.getNullValueFields())) {
                if (!(_row.getValue(column) instanceof Map)) {
                    _row.removeNullValueField(column);
                    _row.removeValue(column);
                }
            }
            return _row;
        }

        /** The size of the record or the reject. */
        public int bytes() {
            return _bytes;
        }

        /** The derived columns that the transforms must compute again, because they showed what a rule covers. */
        public Set<String> staleColumns() {
            return _stale;
        }

        /** What {@link #digestOf} must give for the row once it is stored. */
        public long digest() {
            return _digest;
        }
    }

    private final ConformPlan _plan;
    private final Layout _layout;
    private final Conformer _strict;
    private final Conformer _lenient;
    private final StoredRejects _rejects;
    private final RecordDigest _lessDropped;
    private final RecordDigest _whole;
    private final RecordOfRow _records;
    private final DerivedValues _derivedValues;
    private final @Nullable StoredReshaping _reshaping;
    private final KeptColumns _kept;
    private final boolean _mayReplay;
    private final boolean _isLossy;

    /** Throws a {@link ConfigException} for a table whose rows cannot be rewritten safely. */
    public RowRewriter(Layout layout) {
        RewriteRefusals.check(layout);
        _layout = layout;
        _plan = ConformPlan.of(layout).throwingRejects().withoutSplitting();
        _strict = _plan.newConformer();
        ConformPlan lenient = lenient(layout).throwingRejects().withoutSplitting();
        _lenient = lenient.newConformer();
        _rejects = new StoredRejects(layout.config());
        boolean spellingCounts = layout.config().spelling().keepKeySpelling();
        _lessDropped = new RecordDigest(layout.config().fieldPathsToDrop(), spellingCounts);
        _whole = new RecordDigest(List.of(), spellingCounts);
        _records = new RecordOfRow(_plan);
        _derivedValues = new DerivedValues(layout, SecretRules.of(layout));
        _kept = new KeptColumns(_plan);
        _reshaping = layout.config().reshape().isOn() ? new StoredReshaping(lenient.compiled()) : null;
        _mayReplay = !filterMayReadDropped(_plan);
        _isLossy = !layout.config().losses().isEmpty();
    }

    /** A reject's text lacks the dropped paths, so such a filter could let pass what it is there to remove. */
    private static boolean filterMayReadDropped(ConformPlan plan) {
        Layout layout = plan.roles();
        FilterConfig filter = layout.ingestionConfig().getFilterConfig();
        return filter != null
                && filter.getFilterFunction() != null
                && plan.compiled().sourceFields().stream()
                        .anyMatch(field -> layout.config().drops(field));
    }

    private static ConformPlan lenient(Layout layout) {
        return ConformPlan.of(
                Layout.of(layout.tableConfig(), layout.schema(), BlockOptions.parse(StoredOptions.lenient(layout))));
    }

    /**
     * The stored row stays as it is. It lacks the columns that its segment lacks.
     *
     * @param replays whether a reject that the table now accepts becomes a row
     * @throws RejectedRecordException if the record would take too much heap under today's definition
     * @throws ConfigException if a derived column shows what a rule covers, and cannot be computed again
     */
    public Result rewrite(GenericRow stored, boolean replays) {
        String record = _records.restore(stored);
        if (record != null) {
            byte[] json = record.getBytes(UTF_8);
            GenericRow row = _lenient.conform(json, 0, json.length, new GenericRow());
            long digest = expectedDigest(json);
            return keeping(
                    stored, new Result(Kind.RECORD, row, digest, json.length, _derivedValues.staleIn(stored, json)));
        }
        String column = Objects.requireNonNull(_layout.rejectedRecord()).getName();
        // Scrubbing comes first, or a second rewrite would judge another text than this one did.
        String reject = _rejects.lessDropped(_records.rejectIn(stored));
        byte[] text = replays && _mayReplay ? _rejects.oneRecordIn(reject) : null;
        if (text == null && replays && _mayReplay) {
            // A reject of an offline table may be two lines of a file, which a repair must not join.
            boolean isMessage = _layout.tableConfig().getTableType() == TableType.REALTIME;
            text = _rejects.repairedRecordIn(_records.rejectIn(stored), isMessage);
        }
        // One row cannot become the several records of a message.
        if (text == null || EnvelopeSplitter.splits(_layout.config(), text)) {
            return stillRejected(stored, column, reject);
        }
        GenericRow row;
        try {
            row = _strict.conform(text, 0, text.length, new GenericRow());
        } catch (RejectedRecordException e) {
            return stillRejected(stored, column, reject);
        }
        // It is a new record, of which a lossy table keeps as much as of any other.
        long digest = _isLossy ? digestOf(row) : expectedDigest(text);
        return keeping(stored, new Result(Kind.REPLAYED, row, digest, text.length, Set.of()));
    }

    private Result keeping(GenericRow stored, Result result) {
        keepStoredColumns(stored, result, result._row);
        return result;
    }

    private long expectedDigest(byte[] record) {
        return _reshaping == null ? _lessDropped.of(record) : _reshaping.digestOf(record);
    }

    private Result stillRejected(GenericRow stored, String column, String reject) {
        GenericRow row = new GenericRow();
        row.putValue(column, new StoredJson(reject));
        row.putValue(_layout.config().indexableExtrasField(), StoredJson.EMPTY_OBJECT);
        _plan.compiled().rowDefaults().addTo(row);
        Set<String> stale =
                reject.equals(_records.rejectIn(stored)) ? Set.of() : _derivedValues.staleInReject(stored, column);
        byte[] json = reject.getBytes(UTF_8);
        return keeping(stored, new Result(Kind.REJECT, row, _whole.of(json), json.length, stale));
    }

    /**
     * Puts into the row what stays as it was stored: derived columns, constants, stream metadata and the time. Call it
     * again after the transforms, which would fill a derived column that is null.
     */
    public void keepStoredColumns(GenericRow stored, Result result, GenericRow row) {
        _kept.copy(stored, result._kind == Kind.REPLAYED, result._stale, row);
        _derivedValues.redact(row);
    }

    /** The hash of the record or the reject that a row holds. The row may be fresh or stored. */
    public long digestOf(GenericRow row) {
        String record = _records.restoreReshaped(row);
        return _whole.of((record != null ? record : _records.rejectIn(row)).getBytes(UTF_8));
    }
}
