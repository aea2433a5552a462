package io.pinotconform.engine.internal.reshape;

import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Replaces the matches of {@code patternsToRedact} in a string. Redacting its result changes nothing. Immutable. */
public final class TextRedactor {
    public static final String REPLACEMENT = "[redacted]";

    /** A replacement can bring about a new match beside it. A string in which that goes on is replaced whole. */
    private static final int MAX_ROUNDS = 8;

    private final List<Finder.Search> _searches;

    public TextRedactor(Collection<String> patterns) {
        _searches = patterns.stream().map(Finder::of).collect(Collectors.toList());
    }

    public boolean isOn() {
        return !_searches.isEmpty();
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
        BitSet found = new BitSet(0);
        for (Finder.Search search : _searches) {
            search.mark(text, found);
        }
        if (!found.isEmpty()) {
            for (int at = text.indexOf(REPLACEMENT); at >= 0; at = text.indexOf(REPLACEMENT, at + 1)) {
                found.clear(at, at + REPLACEMENT.length());
            }
        }
        return found;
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
