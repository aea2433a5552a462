package io.pinotconform.engine.internal.record;

import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.Fit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Which member of the current record was offered to each column, and how it fit. It belongs to one thread. */
final class Cells {
    private final Column[] _columns;
    private final int[] _members;
    private final byte[] _fits;
    private final List<String> _misfitCopies = new ArrayList<>();
    private boolean _anyMisfit;

    Cells(Column[] columns) {
        _columns = columns;
        _members = new int[columns.length];
        _fits = new byte[columns.length];
    }

    void clear() {
        Arrays.fill(_members, Outline.NONE);
        if (_anyMisfit) {
            _misfitCopies.clear();
        }
        _anyMisfit = false;
    }

    /** For a column of {@code columnsFromArrays}, to which no one member is offered. */
    void addMisfitCopy(Column column) {
        _misfitCopies.add(column.name());
        _anyMisfit = true;
    }

    Fit set(Column column, int member, Fit fit) {
        _members[column.index()] = member;
        _fits[column.index()] = (byte) fit.rank();
        _anyMisfit |= fit == Fit.MISFIT;
        return fit;
    }

    /** The member that was offered to the column, or {@link Outline#NONE}. A null is not offered. */
    int member(Column column) {
        return _members[column.index()];
    }

    /** Defined only if a member was offered. */
    Fit fit(Column column) {
        return Fit.ofRank(_fits[column.index()]);
    }

    boolean isFilled(Column column) {
        return member(column) != Outline.NONE && fit(column) != Fit.MISFIT;
    }

    boolean isMisfit(Column column) {
        return member(column) != Outline.NONE && fit(column) == Fit.MISFIT;
    }

    /** The names of the columns whose non-null value did not fit. */
    List<String> misfitColumns() {
        List<String> names = new ArrayList<>();
        for (Column column : _columns) {
            if (isMisfit(column)) {
                names.add(column.name());
            }
        }
        names.addAll(_misfitCopies);
        return names;
    }

    boolean anyMisfit() {
        return _anyMisfit;
    }
}
