package io.pinotconform.engine;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the current record offered to each column, by the column's index. It belongs to one thread. */
final class Cells {
    private static final Fit[] FITS = Fit.values();

    private final int[] _members;
    private final byte[] _fits;
    private final @Nullable Object[] _values;

    Cells(int columns) {
        _members = new int[columns];
        _fits = new byte[columns];
        _values = new Object[columns];
    }

    void clear() {
        Arrays.fill(_members, Outline.NONE);
    }

    // The ordinal never leaves this class.
    @SuppressWarnings("EnumOrdinal")
    void set(Column column, int member, Fit fit, @Nullable Object value) {
        _members[column.index()] = member;
        _fits[column.index()] = (byte) fit.ordinal();
        _values[column.index()] = value;
    }

    /** The member that was offered to the column, or {@link Outline#NONE}. A null is not offered. */
    int member(Column column) {
        return _members[column.index()];
    }

    /** Defined only if a member was offered. */
    Fit fit(Column column) {
        return FITS[_fits[column.index()]];
    }

    boolean isFilled(Column column) {
        return member(column) != Outline.NONE && fit(column) != Fit.MISFIT;
    }

    /** Hands over a filled column's value. A JSON column has none here: it is written once all moves are known. */
    @Nullable
    Object take(Column column) {
        Object value = _values[column.index()];
        _values[column.index()] = null;
        return value;
    }
}
