package io.pinotconform.config.internal;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** The options that come from Pinot's built-in transformer and change what is stored. Immutable. */
public final class StorageOptions {
    private final boolean _enableIndexableExtras;
    private final boolean _enableUnindexableExtras;
    private final Set<String> _preserved;
    private final Set<String> _preservedWithIndex;
    private final Set<String> _skipped;
    private final Set<String> _doubleIngested;
    private final boolean _anonymousDots;
    private final boolean _hasBuiltInRows;

    StorageOptions(OptionReader options) {
        _enableIndexableExtras = options.flag("enableIndexableExtras", true);
        _enableUnindexableExtras = options.flag("enableUnindexableExtras", true);
        _preserved = inEitherSpelling(options, "");
        _preservedWithIndex = inEitherSpelling(options, "WithIndex");
        _skipped = options.texts("fieldPathsToSkipStorage");
        _doubleIngested = options.texts("fieldsToDoubleIngest");
        _anonymousDots = options.flag("useAnonymousDotInFieldNames", true);
        _hasBuiltInRows = options.flag("hasBuiltInRows", false);
    }

    private static Set<String> inEitherSpelling(OptionReader options, String ending) {
        Set<String> paths = new LinkedHashSet<>(options.texts("fieldPathsToPreserveInput" + ending));
        paths.addAll(options.texts("fieldPathsToKeepSameAsInput" + ending));
        return Collections.unmodifiableSet(paths);
    }

    public boolean enableIndexableExtras() {
        return _enableIndexableExtras;
    }

    public boolean enableUnindexableExtras() {
        return _enableUnindexableExtras;
    }

    public Set<String> fieldPathsToPreserveInput() {
        return _preserved;
    }

    public Set<String> fieldPathsToPreserveInputWithIndex() {
        return _preservedWithIndex;
    }

    /** Whether either of the two options names the path. */
    public boolean isPreserved(String path) {
        return _preserved.contains(path) || _preservedWithIndex.contains(path);
    }

    public Set<String> fieldPathsToSkipStorage() {
        return _skipped;
    }

    public Set<String> fieldsToDoubleIngest() {
        return _doubleIngested;
    }

    public boolean useAnonymousDotInFieldNames() {
        return _anonymousDots;
    }

    /** Whether the table still has rows that the built-in wrote, whose indexable extras may be null. */
    public boolean hasBuiltInRows() {
        return _hasBuiltInRows;
    }
}
