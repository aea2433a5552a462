package io.pinotconform.engine;

import java.util.Arrays;

/** Which member of the current record was offered to each column, and how it fit. It belongs to one thread. */
final class Cells {
    private final int[] _members;
    private final byte[] _fits;
    private boolean _anyMisfit;

    Cells(int columns) {
        _members = new int[columns];
        _fits = new byte[columns];
    }

    void clear() {
        Arrays.fill(_members, Outline.NONE);
        _anyMisfit = false;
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

    boolean anyMisfit() {
        return _anyMisfit;
    }
}
