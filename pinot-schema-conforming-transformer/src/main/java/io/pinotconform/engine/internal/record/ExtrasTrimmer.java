package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.plan.Verdict;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * Moves the largest members of the indexable extras to the unindexable ones. An object that is mostly one member is
 * taken apart, so that a large blob does not take its small neighbours along. The outline must list all members.
 */
final class ExtrasTrimmer {
    private final Outline _outline;
    private final OutlineWriter _writer;

    /** The bytes that each member adds to the indexable extras, with its comma. */
    private final int[] _sizes;

    ExtrasTrimmer(Outline outline, OutlineWriter writer) {
        _outline = outline;
        _writer = writer;
        _sizes = new int[outline.next(Outline.ROOT)];
    }

    void trimTo(int maxBytes) {
        // Two braces, less the last comma.
        int excess = measureMembers(Outline.ROOT) + 1 - maxBytes;
        PriorityQueue<Integer> largestFirst = new PriorityQueue<>(
                Comparator.<Integer>comparingInt(member -> -_sizes[member]).thenComparing(Comparator.naturalOrder()));
        addMembers(Outline.ROOT, largestFirst);
        while (excess > 0 && !largestFirst.isEmpty()) {
            int member = largestFirst.remove();
            if (isMostlyOneMember(member)) {
                addMembers(member, largestFirst);
            } else {
                excess -= _sizes[member];
                move(member);
            }
        }
    }

    private int measureMembers(int object) {
        int total = 0;
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
            Verdict verdict = _outline.verdict(member);
            int valueSize = 0;
            if (verdict == Verdict.SPLIT) {
                int inside = measureMembers(member);
                valueSize = inside == 0 ? 0 : inside + 1;
            } else if (verdict.is(Verdict.INDEXABLE)) {
                valueSize = _writer.value(member).size();
            }
            // The key, a colon, the value and a comma.
            _sizes[member] = valueSize == 0 ? 0 : _outline.keyEnd(member) - _outline.start(member) + valueSize + 2;
            total += _sizes[member];
        }
        return total;
    }

    private void addMembers(int object, PriorityQueue<Integer> queue) {
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
            if (_sizes[member] > 0) {
                queue.add(member);
            }
        }
    }

    private boolean isMostlyOneMember(int object) {
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
            if (_sizes[member] > _sizes[object] / 2) {
                return true;
            }
        }
        return false;
    }

    private void move(int value) {
        for (int member = value; member < _outline.next(value); member++) {
            if (_outline.verdict(member).is(Verdict.INDEXABLE)) {
                _outline.decide(member, Verdict.OVERSIZE);
            }
        }
    }
}
