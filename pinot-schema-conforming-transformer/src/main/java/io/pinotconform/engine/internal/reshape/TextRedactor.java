package io.pinotconform.engine.internal.reshape;

import io.pinotconform.config.internal.ReshapeOptions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/**
 * Replaces the matches of {@code patternsToRedact} in a string, also those that show only once it is {@link Unescaped}.
 * The rest stays as it was written. Redacting its result changes nothing. Immutable.
 */
public final class TextRedactor {
    public static final String REPLACEMENT = "[redacted]";

    /** A replacement can bring about a new match beside it. A string in which that goes on is replaced whole. */
    private static final int MAX_ROUNDS = 8;

    private final List<Finder.Search> _named = new ArrayList<>();
    private final List<Finder.Search> _expressions = new ArrayList<>();

    public TextRedactor(Collection<String> patterns) {
        for (String pattern : patterns) {
            (ReshapeOptions.PATTERN_NAMES.contains(pattern) ? _named : _expressions).add(Finder.of(pattern));
        }
    }

    public boolean isOn() {
        return !_named.isEmpty() || !_expressions.isEmpty();
    }

    /** A hash stays as it is. */
    public String redact(String text) {
        if (Hasher.isHash(text)) {
            return text;
        }
        String redacted = text;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            BitSet found = find(redacted);
            if (found.isEmpty()) {
                return redacted;
            }
            redacted = replace(redacted, found);
        }
        return REPLACEMENT;
    }

    /** Every pattern sees the same text, so that matches which overlap leave nothing of each other. */
    private BitSet find(String text) {
        BitSet found = findInLayers(text, _named, false);
        if (!_expressions.isEmpty()) {
            found.or(findInLayers(text, _expressions, true));
        }
        if (!found.isEmpty()) {
            for (int at = text.indexOf(REPLACEMENT); at >= 0; at = text.indexOf(REPLACEMENT, at + 1)) {
                found.clear(at, at + REPLACEMENT.length());
            }
        }
        return found;
    }

    /**
     * Unless {@code inAll}, only the deepest layer with a match counts, so that an address does not take half of the
     * escape before it along. The next round searches what is left.
     */
    private static BitSet findInLayers(String text, List<Finder.Search> searches, boolean inAll) {
        BitSet found = new BitSet(0);
        Function<BitSet, BitSet> asWritten = Function.identity();
        String layer = text;
        for (int depth = 0; ; depth++) {
            BitSet inLayer = new BitSet(0);
            for (Finder.Search search : searches) {
                search.mark(layer, inLayer);
            }
            if (!inLayer.isEmpty()) {
                found = inAll ? found : new BitSet(0);
                found.or(asWritten.apply(inLayer));
            }
            Unescaped below = depth == Unescaped.MAX_LAYERS || searches.isEmpty() ? null : Unescaped.of(layer);
            if (below == null) {
                return found;
            }
            asWritten = asWritten.compose(below.asWritten());
            layer = below.text();
        }
    }

    private static String replace(String text, BitSet found) {
        StringBuilder out = new StringBuilder();
        int copied = 0;
        for (int start = found.nextSetBit(0); start >= 0; start = found.nextSetBit(copied)) {
            out.append(text, copied, start).append(REPLACEMENT);
            copied = found.nextClearBit(start);
        }
        return out.append(text, copied, text.length()).toString();
    }
}
