package io.pinotconform.engine.internal.column;

/** How well a value fits a column, from best to worst. */
public enum Fit {
    /** The column gives the value back. */
    EXACT,
    /** The column holds the same thing in another form, such as 200 for "200". */
    CONVERTED,
    /** Readable, but the column holds less: a cut text or a rounded number. */
    APPROXIMATE,
    MISFIT;

    private static final Fit[] BY_RANK = values();

    /** Working state keeps a fit as this number, because storing a reference costs a barrier of the collector's. */
    @SuppressWarnings("EnumOrdinal")
    public int rank() {
        return ordinal();
    }

    public static Fit ofRank(int rank) {
        return BY_RANK[rank];
    }

    public Fit worse(Fit other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
