package io.pinotconform.config.internal;

import java.util.Set;

/** The settings of the merged text index, under the names of Pinot's built-in transformer. Immutable. */
public final class TextIndexOptions {
    /** The longest term that Lucene takes. */
    private static final int LUCENE_MAX_TERM = 32_766;

    private final OptionalColumn _column;
    private final boolean _addsLowerCase;
    private final boolean _valueFirst;
    private final int _maxLength;
    private final int _binaryMinLength;
    private final Set<String> _excludedPaths;
    private final Set<String> _excludedPrefixes;
    private final String _beginAnchor;
    private final String _endAnchor;
    private final String _separator;

    TextIndexOptions(OptionReader options) {
        _column = new OptionalColumn(options, "mergedTextIndexField", "__mergedTextIndex");
        _addsLowerCase = options.flag("optimizeCaseInsensitiveSearch", false);
        _valueFirst = options.flag("reverseTextIndexKeyValueOrder", true);
        _maxLength = options.number("mergedTextIndexDocumentMaxLength", LUCENE_MAX_TERM, 1, Integer.MAX_VALUE);
        int olderName = options.number("mergedTextIndexBinaryTokenDetectionMinLength", 512, 0, Integer.MAX_VALUE);
        _binaryMinLength =
                options.number("mergedTextIndexBinaryDocumentDetectionMinLength", olderName, 0, Integer.MAX_VALUE);
        _excludedPaths = options.texts("mergedTextIndexPathToExclude");
        _excludedPrefixes = options.texts("mergedTextIndexPrefixToExclude");
        _beginAnchor = options.anyText("mergedTextIndexBeginOfDocAnchor", "");
        _endAnchor = options.anyText("mergedTextIndexEndOfDocAnchor", "");
        _separator = options.anyText("jsonKeyValueSeparator", ":");
    }

    OptionalColumn column() {
        return _column;
    }

    public boolean optimizeCaseInsensitiveSearch() {
        return _addsLowerCase;
    }

    public boolean reverseKeyValueOrder() {
        return _valueFirst;
    }

    public int documentMaxLength() {
        return _maxLength;
    }

    public int binaryDocumentDetectionMinLength() {
        return _binaryMinLength;
    }

    public Set<String> pathsToExclude() {
        return _excludedPaths;
    }

    public Set<String> prefixesToExclude() {
        return _excludedPrefixes;
    }

    public String beginOfDocAnchor() {
        return _beginAnchor;
    }

    public String endOfDocAnchor() {
        return _endAnchor;
    }

    public String keyValueSeparator() {
        return _separator;
    }
}
