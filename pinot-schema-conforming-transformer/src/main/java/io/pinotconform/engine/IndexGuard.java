package io.pinotconform.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.pinot.spi.config.table.JsonIndexConfig;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Moves arrays out of one JSON-indexed value until the index can take it, the costliest first. The outline must list
 * all members.
 */
final class IndexGuard {
    private final Outline _outline;
    private final OutlineWriter _writer;
    private final boolean _multiplies;
    private final Predicate<Verdict> _isInValue;
    private final List<Map.Entry<Integer, IndexCost>> _arrays = new ArrayList<>();
    private IndexCost _kept = IndexCost.NOTHING;

    IndexGuard(Outline outline, OutlineWriter writer, JsonIndexConfig index, Predicate<Verdict> isInValue) {
        _outline = outline;
        _writer = writer;
        _multiplies = !index.isDisableCrossArrayUnnest();
        _isInValue = isInValue;
    }

    /** Whether a record of this size and with these arrays could come near the limits at all. */
    static boolean mayExceed(int recordBytes, double arrayProduct, int maxEntries) {
        return arrayProduct > 1
                && (arrayProduct * recordBytes > maxEntries || arrayProduct >= JsonUtils.MAX_COMBINATIONS);
    }

    void limit(int value, int maxEntries) {
        collect(value);
        _arrays.sort(Comparator.comparingDouble(array -> array.getValue().entries()));
        for (Map.Entry<Integer, IndexCost> array : _arrays) {
            IndexCost withArray = _kept.beside(array.getValue(), _multiplies);
            if (withArray.entries() <= maxEntries) {
                _kept = withArray;
            } else {
                _outline.decide(array.getKey(), Verdict.TOO_MANY_ENTRIES);
            }
        }
    }

    private void collect(int value) {
        Verdict verdict = _outline.verdict(value);
        if (value == Outline.ROOT || verdict == Verdict.SPLIT) {
            for (int member = value + 1; member < _outline.next(value); member = _outline.next(member)) {
                collect(member);
            }
        } else if (_isInValue.test(verdict)) {
            IndexCost cost =
                    _outline.kind(value) == '[' ? IndexCost.of(_writer.value(value), _multiplies) : IndexCost.SCALAR;
            if (cost.hasManyDocuments()) {
                _arrays.add(Map.entry(value, cost));
            } else {
                _kept = _kept.beside(cost, _multiplies);
            }
        }
    }
}
