package io.pinotconform.engine.internal.plan;

/** Why a member of a record goes where it does. */
public enum Verdict {
    /** Not placed by itself: it goes wherever the value around it goes. */
    CARRIED(Verdict.NOWHERE, ""),
    /** An object whose members were placed one by one. */
    SPLIT(Verdict.NOWHERE, ""),

    DROPPED(Verdict.GONE, "matches fieldPathsToDrop"),
    EMPTIED(Verdict.GONE, "all its members were dropped"),
    SUPERSEDED(Verdict.GONE, "a later duplicate of its key replaces it"),

    EXACT(Verdict.NOWHERE, "fits its column exactly"),
    LOSSY(Verdict.NOWHERE, "was converted for a column in lossyColumns, so the original is not kept"),

    NULL_MARKER(Verdict.NOWHERE, "is one of the nullMarkers"),
    SKIPPED(Verdict.NOWHERE, "is in fieldPathsToSkipStorage"),

    NO_COLUMN(Verdict.INDEXABLE, "has no column"),
    NULL(Verdict.INDEXABLE, "is null, and a column cannot tell null from missing"),
    MISFIT(Verdict.INDEXABLE, "does not fit its column"),
    CONTESTED(Verdict.INDEXABLE, "its column's path is spelt in several ways, so all are kept"),
    DERIVED(Verdict.INDEXABLE, "Pinot derives its column, so the record's own value is kept"),
    DOUBLE_INGESTED(Verdict.INDEXABLE, "is in fieldsToDoubleIngest"),

    CONVERTED(Verdict.UNINDEXABLE | Verdict.ORIGINAL, "was converted for its column, so the original is kept"),
    RESPELT(
            Verdict.UNINDEXABLE | Verdict.ORIGINAL,
            "its keys differ from its column's usual spelling, so the original is kept"),
    OVERSIZE(Verdict.UNINDEXABLE, "moved to stay within maxIndexableExtrasLength"),
    SUFFIXED(Verdict.UNINDEXABLE | Verdict.MOVED, "its key has the unindexableFieldSuffix"),
    UNINDEXED(Verdict.UNINDEXABLE | Verdict.MOVED, "matches fieldPathsToUnindex"),
    HAZARD(
            Verdict.UNINDEXABLE | Verdict.MOVED | Verdict.HARMFUL,
            "has half a surrogate pair or an overlong token, which would break a JSON index"),
    TOO_MANY_ENTRIES(
            Verdict.UNINDEXABLE | Verdict.MOVED | Verdict.HARMFUL,
            "would overflow the JSON index, alone or with the other members");

    static final int NOWHERE = 0;
    public static final int INDEXABLE = 1;
    public static final int UNINDEXABLE = 1 << 1;

    /** No longer part of the record. */
    public static final int GONE = 1 << 2;

    /** Also taken out of any JSON or MAP column that it lies in. */
    public static final int MOVED = 1 << 3;

    /** Unindexable because it is the original of a value in a column, not because the user asked. */
    static final int ORIGINAL = 1 << 4;

    /** Unindexable because a JSON index could not take it. */
    static final int HARMFUL = 1 << 5;

    private final int _effects;
    private final String _reason;

    Verdict(int effects, String reason) {
        _effects = effects;
        _reason = reason;
    }

    /** Whether it has any of these effects. */
    public boolean is(int effects) {
        return (_effects & effects) != 0;
    }

    public String reason() {
        return _reason;
    }
}
