package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.plan.PathState;
import java.util.Arrays;

/**
 * Finds the columns whose path a record spells in several ways, and the spelling that fills each. It belongs to one
 * thread.
 */
final class RepeatedPaths {
    private final Outline _outline;
    private final int[] _counts;
    private final int[] _chosen;
    private final int[] _chosenDepths;
    private boolean _anyContested;

    RepeatedPaths(Outline outline, int columns) {
        _outline = outline;
        _counts = new int[columns];
        _chosen = new int[columns];
        _chosenDepths = new int[columns];
    }

    /** For a record that is known to have no path twice. */
    void clear() {
        _anyContested = false;
    }

    void count() {
        clear();
        Arrays.fill(_counts, 0);
        Arrays.fill(_chosenDepths, 0);
        Arrays.fill(_chosen, Outline.NONE);
        count(Outline.ROOT, 1);
    }

    boolean isContested(Column column) {
        return _anyContested && _counts[column.index()] > 1;
    }

    /** The most nested spelling of a contested column, and of equals the last. */
    int chosen(Column column) {
        return _chosen[column.index()];
    }

    /** Whether a member at the column's path is offered to it. If not, its members are placed one by one. */
    static boolean isCandidate(Outline outline, int member, int depth, Column column) {
        return column.takesDepth(depth) && (column.takesObjects() || !outline.isNonEmptyObject(member));
    }

    private void count(int object, int depth) {
        for (Members members = _outline.membersOf(object); members.next(); ) {
            int member = members.current();
            PathState state = _outline.state(member);
            if (state.node() == null || _outline.isGone(member)) {
                continue;
            }
            Column column = state.column();
            if (column != null) {
                int index = column.index();
                _anyContested |= ++_counts[index] > 1;
                if (depth >= _chosenDepths[index] && isCandidate(_outline, member, depth, column)) {
                    _chosen[index] = member;
                    _chosenDepths[index] = depth;
                }
            }
            if (_outline.isOpenObject(member)) {
                count(member, depth + 1);
            }
        }
    }
}
