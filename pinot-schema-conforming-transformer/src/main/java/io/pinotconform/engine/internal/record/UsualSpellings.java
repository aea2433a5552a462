package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.KeyPattern;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.plan.PathNode;
import io.pinotconform.engine.internal.plan.Plan;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a record spells a column's path as restore would. Two spellings of one path differ only in where their
 * keys end, so no key is read. It belongs to one thread.
 */
final class UsualSpellings {
    /** By column: for each of its usual keys but the last, the parts of the path up to that key's end. */
    private final int[][] _usualEnds;

    /** The same for the objects around the member that is being placed, as deep as any column needs them. */
    private final int[] _ends;

    private UsualSpellings(Plan plan) {
        _usualEnds = Arrays.stream(plan.columns())
                .map(column -> endsOf(plan.layout().usualKeys(column.name())))
                .toArray(int[][]::new);
        _ends = new int
                [Arrays.stream(_usualEnds).mapToInt(ends -> ends.length).max().orElse(0)];
    }

    /** Null unless the table keeps spellings. */
    static @Nullable UsualSpellings of(Plan plan) {
        return plan.layout().config().spelling().keepKeySpelling() ? new UsualSpellings(plan) : null;
    }

    private static int[] endsOf(List<String> keys) {
        int[] ends = new int[keys.size() - 1];
        int parts = 0;
        for (int i = 0; i < ends.length; i++) {
            parts += KeyPattern.split(keys.get(i)).size();
            ends[i] = parts;
        }
        return ends;
    }

    /** Notes an object, {@code depth} keys from the root, whose members are placed next. */
    void enter(int depth, @Nullable PathNode node) {
        if (node != null && depth <= _ends.length) {
            _ends[depth - 1] = node.depth();
        }
    }

    /** Whether a member at the column's path, {@code depth} keys from the root, has the column's usual keys. */
    boolean isUsual(Column column, int depth) {
        int[] usual = _usualEnds[column.index()];
        return usual.length == depth - 1 && Arrays.equals(usual, 0, usual.length, _ends, 0, usual.length);
    }
}
