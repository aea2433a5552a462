package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.BlockOptions;
import io.pinotconform.engine.internal.plan.Verdict;
import io.pinotconform.json.JsonScanner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Moves members out of one JSON-indexed value until the index can take it. Arrays go first, the costliest first. If
 * that is not enough, the members that no longer fit go too. The outline must list all members.
 */
final class IndexGuard {
    /** Entries, nodes and bytes. Arrays whose shares add up to more cannot all stay, which bounds their queue. */
    private static final int MEASURES = 3;

    private static final Comparator<PendingArray> CHEAPEST_FIRST =
            Comparator.<PendingArray>comparingDouble(array -> array._share).thenComparingInt(array -> array._member);

    private final Outline _outline;
    private final OutlineWriter _writer;
    private final IndexMeter _meter;
    private final BlockOptions.Limits _limits;
    private final Predicate<Verdict> _isInValue;
    private final PriorityQueue<PendingArray> _arrays = new PriorityQueue<>(CHEAPEST_FIRST.reversed());
    private double _shareOfArrays;
    private IndexCost _kept = IndexCost.NOTHING;

    IndexGuard(
            Outline outline,
            OutlineWriter writer,
            JsonIndexConfig index,
            BlockOptions.Limits limits,
            Predicate<Verdict> isInValue) {
        _outline = outline;
        _writer = writer;
        _meter = new IndexMeter(index);
        _limits = limits;
        _isInValue = isInValue;
    }

    /** Whether the record that the scanner has just passed could come near the limits at all. */
    static boolean mayExceed(int recordBytes, JsonScanner scanner, BlockOptions.Limits limits) {
        double documents = scanner.arrayProduct();
        // An entry takes at least two bytes of the record, and its path is built once for each level.
        double entries = documents * recordBytes / 2;
        double path = (scanner.longestKey() + 1.0) * scanner.depth();
        return documents >= JsonUtils.MAX_COMBINATIONS
                || scanner.depth() >= IndexMeter.MAX_LEVELS
                || entries > limits.maxJsonIndexEntries()
                || entries * (path * (scanner.depth() + 3) / 2 + 2) > limits.maxJsonIndexBytes();
    }

    void limit(int value) {
        collect(value, IndexMeter.Path.ROOT, value != Outline.ROOT);
        List<PendingArray> arrays = new ArrayList<>(_arrays);
        arrays.sort(CHEAPEST_FIRST);
        for (PendingArray array : arrays) {
            keepOrMove(array._member, array._cost);
        }
    }

    /** A column keeps an object whose members have all moved, which the extras do not. */
    private void collect(int value, IndexMeter.Path path, boolean inColumn) {
        Verdict verdict = _outline.verdict(value);
        if (value == Outline.ROOT || verdict == Verdict.SPLIT) {
            if (!inColumn) {
                collectMembers(value, path, false);
            } else if (keepOrMove(value, path.ofContainer())) {
                collectMembers(value, path, true);
            }
        } else if (_isInValue.test(verdict)) {
            offer(value, _meter.measure(_writer.value(value), path));
        }
    }

    private void collectMembers(int object, IndexMeter.Path path, boolean inColumn) {
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
            collect(member, path.then(_outline.keyEnd(member) - _outline.start(member) - 2), inColumn);
        }
    }

    private void offer(int member, IndexCost cost) {
        double share = cost.share(_limits);
        if (!cost.hasManyDocuments() || share > 1) {
            keepOrMove(member, cost);
            return;
        }
        _arrays.add(new PendingArray(member, cost, share));
        _shareOfArrays += share;
        while (_shareOfArrays > MEASURES) {
            PendingArray costliest = _arrays.remove();
            _shareOfArrays -= costliest._share;
            _outline.decide(costliest._member, Verdict.TOO_MANY_ENTRIES);
        }
    }

    private boolean keepOrMove(int member, IndexCost cost) {
        IndexCost withMember = _meter.beside(_kept, cost);
        boolean fits = withMember.share(_limits) <= 1;
        if (fits) {
            _kept = withMember;
        } else {
            _outline.decide(member, Verdict.TOO_MANY_ENTRIES);
        }
        return fits;
    }

    private static final class PendingArray {
        private final int _member;
        private final IndexCost _cost;
        private final double _share;

        PendingArray(int member, IndexCost cost, double share) {
            _member = member;
            _cost = cost;
            _share = share;
        }
    }
}
