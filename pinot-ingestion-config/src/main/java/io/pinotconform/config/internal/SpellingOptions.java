package io.pinotconform.config.internal;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Whether dotted and nested keys come back as they were written, and how each column's usually are. Immutable. */
public final class SpellingOptions {
    public static final String KEEP = "keepKeySpelling";
    public static final String DECLARED = "columnKeySpellings";

    private final boolean _keepKeySpelling;
    private final Map<String, List<String>> _declared;

    /** The keys of pairs are part of a shape, so {@code keepShape} keeps their spelling too. */
    SpellingOptions(OptionReader options, boolean keepShape) {
        _keepKeySpelling = options.flag(KEEP, false) || keepShape;
        Map<String, List<String>> declared = new LinkedHashMap<>();
        options.members(DECLARED)
                .forEach((column, keys) -> options.keys(DECLARED + "." + column, keys)
                        .ifPresent(spelling -> declared.put(column, spelling)));
        _declared = Collections.unmodifiableMap(declared);
        if (!_keepKeySpelling && !declared.isEmpty()) {
            options.problem(DECLARED + " is set, but " + KEEP + " is not. Add \"" + KEEP + "\": true to the block.");
        }
    }

    public boolean keepKeySpelling() {
        return _keepKeySpelling;
    }

    /** The keys from the root to the value, for each column that declares them. */
    public Map<String, List<String>> columnKeySpellings() {
        return _declared;
    }
}
