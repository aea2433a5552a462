package io.pinotconform.cli.profile;

import java.util.Arrays;

/** A count for each kind of value. It is an array, because each value of each record adds to one. */
@SuppressWarnings("EnumOrdinal")
final class KindCounts {
    private final long[] _counts = new long[Kind.values().length];

    void add(Kind kind) {
        _counts[kind.ordinal()]++;
    }

    void merge(KindCounts other) {
        Arrays.setAll(_counts, kind -> _counts[kind] + other._counts[kind]);
    }

    long count(Kind kind) {
        return _counts[kind.ordinal()];
    }
}
