package io.pinotconform.config.internal;

import java.util.Set;

/** The paths that are moving from the extras into a new column. Immutable. */
public final class BackfillOptions {
    public static final String PENDING = "pendingPaths";
    public static final String BACKFILLING = "backfillingPaths";

    private final Set<String> _pending;
    private final Set<String> _backfilling;

    BackfillOptions(OptionReader options) {
        _pending = options.texts(PENDING);
        _backfilling = options.texts(BACKFILLING);
    }

    /** The paths that every row keeps in the extras, because their column may not be there yet. */
    public Set<String> pendingPaths() {
        return _pending;
    }

    /** The paths whose column is in every segment, but is not yet filled in older rows. */
    public Set<String> backfillingPaths() {
        return _backfilling;
    }
}
