package io.pinotconform.cli.check;

/**
 * What restore does with a column. Two tables read a column alike if its roles are equal.
 *
 * @param subject the value's path, or the time column of a stand-in mark, or else empty
 */
record ColumnRole(Kind kind, String subject) {
    enum Kind {
        INDEXABLE_EXTRAS,
        UNINDEXABLE_EXTRAS,
        STAND_IN_MARK,
        REJECTS,
        VALUE,
        PRESERVED_VALUE,
        NOT_RESTORED
    }

    ColumnRole(Kind kind) {
        this(kind, "");
    }

    boolean isRestored() {
        return kind != Kind.NOT_RESTORED;
    }

    @Override
    public String toString() {
        return switch (kind) {
            case INDEXABLE_EXTRAS -> "the indexable extras";
            case UNINDEXABLE_EXTRAS -> "the unindexable extras";
            case STAND_IN_MARK -> "the mark of a stand-in time in '" + subject + "'";
            case REJECTS -> "the column for rejects";
            case VALUE -> "the value at '" + subject + "'";
            case PRESERVED_VALUE -> "the preserved value at '" + subject + "'";
            case NOT_RESTORED -> "not restored (derived, static, or filled by the plugin or the stream)";
        };
    }
}
