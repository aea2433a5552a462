package io.pinotconform.engine;

/** How well a value fits a column, from best to worst. */
enum Fit {
    /** The column gives the value back. */
    EXACT,
    /** The column holds the same thing in another form, such as 200 for "200". */
    READABLE,
    /** Readable, but the column holds less: a cut text or a rounded number. */
    APPROXIMATE,
    MISFIT;

    Fit worse(Fit other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
