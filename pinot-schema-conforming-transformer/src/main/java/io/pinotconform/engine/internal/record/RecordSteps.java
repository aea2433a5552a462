package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.Fit;
import io.pinotconform.engine.internal.column.NonJsonValues;
import io.pinotconform.engine.internal.plan.Plan;
import io.pinotconform.engine.internal.plan.Verdict;
import io.pinotconform.json.JsonScanner;
import java.util.Arrays;
import java.util.List;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/** The steps from a record's bytes to its row, and the buffers that they share. It belongs to one thread. */
final class RecordSteps {
    private final Plan _plan;
    private final BlockOptions.Limits _limits;
    private final boolean _hasJsonIndex;
    private final boolean _hasTextIndex;
    private final JsonScanner _scanner;
    private final Outline _outline;
    private final OutlineReader _reader;
    private final OutlineWriter _writer;
    private final Pruner _pruner;
    private final RepeatedPaths _repeatedPaths;
    private final Cells _cells;
    private final HeapGuard _heapGuard;
    private final Placer _placer;
    private final ArrayCopier[] _copiers;
    private final RecordChecks _checks;
    private final RowFiller _filler;

    RecordSteps(Plan plan, NonJsonValues nonJson, StandInTimes times) {
        _plan = plan;
        _limits = plan.limits();
        _hasTextIndex = plan.mergedTextIndex() != null;
        _hasJsonIndex = guardedIndex(plan.indexableExtras()) != null
                || Arrays.stream(plan.columns()).anyMatch(column -> guardedIndex(column) != null);
        _scanner = new JsonScanner(
                _limits.maxDepth(), plan.suffix()::endsPartOf, plan.suffix().lastByte());
        _outline = new Outline(plan.states());
        _reader = new OutlineReader(_scanner, _outline, plan.states());
        _writer = new OutlineWriter(_outline);
        _pruner = new Pruner(_outline);
        _repeatedPaths = new RepeatedPaths(_outline, plan.columns().length);
        _cells = new Cells(plan.columns());
        _heapGuard = new HeapGuard(plan, _outline);
        _placer = new Placer(plan, _outline, _writer, _repeatedPaths, _cells, nonJson);
        _copiers = plan.copies().entrySet().stream()
                .map(copy -> new ArrayCopier(copy.getKey(), copy.getValue(), nonJson))
                .toArray(ArrayCopier[]::new);
        _checks = new RecordChecks(plan, _outline, _cells);
        _filler = new RowFiller(plan, _outline, _writer, _cells, times);
    }

    /** Checks and outlines a record. Unless it may be {@code deep}, it is held to a depth that any stack can take. */
    ScannedRecord outline(byte[] in, int start, int limit, boolean deep) {
        _scanner.limitDepth(deep ? _limits.maxDepth() : Math.min(_limits.maxDepth(), DeepStack.USUAL_DEPTH));
        int end = _reader.read(in, start, limit, _hasTextIndex);
        return new ScannedRecord(in, start, end, _outline.valueHas(Outline.ROOT, JsonScanner.SPACED), deep);
    }

    /** The record must be newly outlined, because placing it uses the outline up. */
    FilledRow fill(ScannedRecord record, GenericRow row) {
        return _filler.fill(row, place(record, row, false), record.shape());
    }

    /** The record must be newly outlined. */
    List<PlacedValue> explain(ScannedRecord record) {
        place(record, new GenericRow(), true);
        return new Explainer(_plan, _outline, _writer, _cells).explain();
    }

    /** Says whether any of the record may be unindexable. */
    private boolean place(ScannedRecord record, GenericRow row, boolean forExplaining) {
        int size = record.end() - record.start();
        boolean mayOverflowIndex = _hasJsonIndex && IndexGuard.mayExceed(size, _scanner, _limits);
        boolean mayBeOversize = size > _limits.maxIndexableExtrasLength();
        boolean needsAllMembers = mayOverflowIndex || mayBeOversize || _reader.splitsUnknown() || forExplaining;
        if (needsAllMembers && !_hasTextIndex) {
            _reader.read(record.bytes(), record.start(), record.end(), true);
        }
        if (needsAllMembers || _hasTextIndex || !_reader.isPlain()) {
            _pruner.prune(Outline.ROOT);
            _repeatedPaths.count();
        } else {
            _repeatedPaths.clear();
        }
        _heapGuard.countValues();
        boolean anyUnindexable = _placer.place(row);
        for (ArrayCopier copier : _copiers) {
            copier.copy(record, row, _cells);
        }
        _checks.check();
        if (mayOverflowIndex) {
            guardJsonIndexes();
        }
        if (mayBeOversize) {
            new ExtrasTrimmer(_outline, _writer).trimTo(_limits.maxIndexableExtrasLength());
        }
        return anyUnindexable || needsAllMembers;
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
