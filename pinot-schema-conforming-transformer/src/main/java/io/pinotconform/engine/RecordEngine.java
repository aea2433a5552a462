package io.pinotconform.engine;

import io.pinotconform.config.ConformConfig;
import java.util.Arrays;
import java.util.List;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * One record's way from bytes to a row: {@link #read} outlines it, and {@link #fill} prunes, places and writes it.
 * Both throw a {@link Fault} for a record that cannot be accepted. It holds the working state of one thread.
 */
final class RecordEngine {
    /** After a longer record the working state is made anew, so that no buffer stays large or holds the record. */
    private static final int LARGE_RECORD_BYTES = 1 << 18;

    private final ConformPlan _plan;
    private final ConformConfig.Limits _limits;
    private final ConformListener _listener;
    private final NonJsonValues _nonJson;
    private final StandInTimes _times;
    private final boolean _hasJsonIndex;
    private final boolean _hasTextIndex;

    private JsonScanner _scanner;
    private Outline _outline;
    private OutlineReader _reader;
    private OutlineWriter _writer;
    private Pruner _pruner;
    private Spellings _spellings;
    private Cells _cells;
    private Placer _placer;
    private RecordChecks _checks;
    private Expansion _expansion;
    private RowFiller _filler;

    private byte[] _in = {};
    private int _start;
    private int _end;
    private boolean _isDeep;
    private boolean _filled;

    RecordEngine(ConformPlan plan, ConformListener listener, NonJsonValues nonJson, StandInTimes times) {
        _times = times;
        _nonJson = nonJson;
        _plan = plan;
        _limits = plan.limits();
        _listener = listener;
        _hasTextIndex = plan.mergedTextIndex() != null;
        _hasJsonIndex = guardedIndex(plan.indexableExtras()) != null
                || Arrays.stream(plan.columns()).anyMatch(column -> guardedIndex(column) != null);
        renewWorkingState();
    }

    private void renewWorkingState() {
        ConformPlan plan = _plan;
        _scanner = new JsonScanner(plan.limits().maxDepth(), plan.suffix());
        _outline = new Outline(plan.states());
        _reader = new OutlineReader(_scanner, _outline, plan.states());
        _writer = new OutlineWriter(_outline);
        _pruner = new Pruner(_outline);
        _spellings = new Spellings(_outline, plan.columns().length);
        _cells = new Cells(plan.columns());
        _checks = new RecordChecks(plan, _outline, _cells);
        _placer = new Placer(_outline, _writer, _spellings, _cells, new ValueReader(plan.columns().length, _nonJson));
        _filler = new RowFiller(plan, _outline, _writer, _cells, _listener, _times);
        _expansion = new Expansion(plan, _outline);
    }

    /** Checks and outlines the record that begins at {@code start}, and returns its end. */
    int read(byte[] in, int start, int limit) {
        _filled = false;
        int maxBytes = _limits.maxRecordBytes();
        boolean capped = limit - start > maxBytes;
        try {
            _in = in;
            _start = start;
            _end = outline(capped ? start + maxBytes : limit);
            return _end;
        } catch (Fault fault) {
            releaseIfLarge(fault.position());
            if (capped && fault.reason() == RejectReason.CUT_OFF) {
                throw new Fault(
                        RejectReason.TOO_LARGE,
                        start + maxBytes,
                        "The record is longer than the " + maxBytes + " bytes of maxRecordBytes",
                        "Split it, or raise maxRecordBytes.");
            }
            throw fault;
        }
    }

    private int outline(int limit) {
        _isDeep = false;
        _scanner.limitDepth(Math.min(_limits.maxDepth(), DeepStack.USUAL_DEPTH));
        try {
            return _reader.read(_in, _start, limit, _hasTextIndex);
        } catch (Fault fault) {
            if (fault.reason() != RejectReason.TOO_DEEP || _limits.maxDepth() <= DeepStack.USUAL_DEPTH) {
                throw fault;
            }
            _isDeep = true;
            _scanner.limitDepth(_limits.maxDepth());
            return DeepStack.call(() -> _reader.read(_in, _start, limit, _hasTextIndex));
        }
    }

    /** Whether the record that was read last has white space between its tokens. */
    boolean isSpaced() {
        return _outline.valueHas(Outline.ROOT, JsonScanner.SPACED);
    }

    /** Replaces the row's content with the record that was read last, whose bytes must still be unchanged. */
    void fill(GenericRow row) {
        row.clear();
        try {
            if (_isDeep) {
                DeepStack.call(() -> placeAndWrite(row));
            } else {
                placeAndWrite(row);
            }
            _filled = true;
        } finally {
            releaseIfLarge(_end);
        }
    }

    private GenericRow placeAndWrite(GenericRow row) {
        _filler.fill(row, place(row, false));
        return row;
    }

    private void releaseIfLarge(int end) {
        if (end - _start > LARGE_RECORD_BYTES) {
            renewWorkingState();
        }
    }

    /** Says whether any of the record may be unindexable. */
    private boolean place(GenericRow row, boolean forExplaining) {
        int size = _end - _start;
        boolean mayOverflowIndex = _hasJsonIndex && IndexGuard.mayExceed(size, _scanner, _limits);
        boolean mayBeOversize = size > _limits.maxIndexableExtrasLength();
        boolean needsAllMembers = mayOverflowIndex || mayBeOversize || _reader.splitsUnknown() || forExplaining;
        if (needsAllMembers && !_hasTextIndex) {
            _reader.read(_in, _start, _end, true);
        }
        if (needsAllMembers || _hasTextIndex || !_reader.isPlain()) {
            _pruner.prune(Outline.ROOT);
            _spellings.count();
        } else {
            _spellings.clear();
        }
        _expansion.countValues();
        boolean anyUnindexable = _placer.place(row);
        _checks.check();
        if (mayOverflowIndex) {
            guardJsonIndexes();
        }
        if (mayBeOversize) {
            new ExtrasTrimmer(_outline, _writer).trimTo(_limits.maxIndexableExtrasLength());
        }
        return anyUnindexable || needsAllMembers;
    }

    /** Whether the record that was read last became a row. */
    boolean isFilled() {
        return _filled;
    }

    List<Placement> explain() {
        if (!_filled) {
            return List.of();
        }
        return _isDeep ? DeepStack.call(this::placeAndExplain) : placeAndExplain();
    }

    private List<Placement> placeAndExplain() {
        place(new GenericRow(), true);
        return new Explainer(_plan, _outline, _writer, _cells).explain();
    }

    private void guardJsonIndexes() {
        for (Column column : _plan.columns()) {
            JsonIndexConfig index = guardedIndex(column);
            if (index != null && _cells.isFilled(column) && _cells.fit(column) == Fit.EXACT) {
                new IndexGuard(_outline, _writer, index, _limits, verdict -> !verdict.is(Verdict.GONE | Verdict.MOVED))
                        .limit(_cells.member(column));
            }
        }
        JsonIndexConfig index = guardedIndex(_plan.indexableExtras());
        if (index != null) {
            new IndexGuard(_outline, _writer, index, _limits, verdict -> verdict.is(_plan.indexableEffects()))
                    .limit(Outline.ROOT);
        }
    }

    /** The JSON index of a column that we write JSON to. */
    private static @Nullable JsonIndexConfig guardedIndex(@Nullable Column column) {
        if (column == null || !(column.isJson() || column.isPreservedText() || column.index() == Column.NO_INDEX)) {
            return null;
        }
        return column.jsonIndex();
    }
}
