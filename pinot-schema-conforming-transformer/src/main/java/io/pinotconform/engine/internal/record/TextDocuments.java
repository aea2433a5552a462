package io.pinotconform.engine.internal.record;

import io.pinotconform.config.internal.TextIndexOptions;
import io.pinotconform.engine.internal.column.Column;
import io.pinotconform.engine.internal.column.StoredText;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.codec.binary.Base64;

/** Makes the documents of the merged text index, such as {@code WARN:level}, in the built-in transformer's form. */
final class TextDocuments {
    /** The columns that CLP encoding makes, which are no use to search. */
    private static final List<String> ENCODED_SUFFIXES = List.of("_logtype", "_dictionaryVars", "_encodedVars");

    private final TextIndexOptions _options;
    private final Column _column;
    private final boolean _consuming;
    private final boolean _anchored;
    private final String _separator;
    private final int _separatorBytes;
    private final HeapGuard _heapGuard;
    private final List<String> _documents = new ArrayList<>();

    TextDocuments(TextIndexOptions options, Column column, boolean consuming, HeapGuard heapGuard) {
        _heapGuard = heapGuard;
        _options = options;
        _column = column;
        _consuming = consuming;
        _anchored = !(options.beginOfDocAnchor() + options.endOfDocAnchor()).isEmpty();
        _separator = options.keyValueSeparator();
        _separatorBytes = _separator.getBytes(StandardCharsets.UTF_8).length;
    }

    void clear() {
        _documents.clear();
    }

    boolean isEmpty() {
        return _documents.isEmpty();
    }

    /** Whether a document could hold a key that begins so. */
    boolean hasRoomFor(String prefix) {
        return room(prefix) >= 0;
    }

    private int room(String key) {
        return _options.documentMaxLength() - _separatorBytes - key.length();
    }

    boolean takesKey(String key) {
        if (!_options.pathsToExclude().isEmpty() && _options.pathsToExclude().contains(key)) {
            return false;
        }
        for (int i = 0; i < ENCODED_SUFFIXES.size(); i++) {
            if (key.endsWith(ENCODED_SUFFIXES.get(i))) {
                return false;
            }
        }
        return _options.prefixesToExclude().isEmpty()
                || _options.prefixesToExclude().stream().noneMatch(key::startsWith);
    }

    /** Whether a value is long, and all Base64 characters but for dots at its end. */
    boolean looksBinary(String value) {
        if (value.length() < _options.binaryDocumentDetectionMinLength()) {
            return false;
        }
        int end = value.length();
        while (end > 0 && value.charAt(end - 1) == '.') {
            end--;
        }
        return value.chars().limit(end).allMatch(c -> c < 0x80 && Base64.isBase64((byte) c));
    }

    /** The flags are the scanner's, for the key and the value together. */
    void add(String key, String wholeValue, int flags) {
        int room = room(key);
        if (room < 0) {
            return;
        }
        String value = StoredText.cut(wholeValue, room);
        addOne(key, value, flags);
        if (_options.optimizeCaseInsensitiveSearch() && value.chars().anyMatch(Character::isUpperCase)) {
            addOne(key, value.toLowerCase(Locale.ENGLISH), flags);
        }
    }

    private void addOne(String key, String value, int flags) {
        boolean valueFirst = _options.reverseKeyValueOrder();
        String pair = (valueFirst ? value : key) + _separator + (valueFirst ? key : value);
        String document = _anchored ? _options.beginOfDocAnchor() + pair + _options.endOfDocAnchor() : pair;
        String stored = StoredText.of(document, _column, flags);
        _heapGuard.countString(stored.length());
        _documents.add(stored);
    }

    /** The column's value. In a consuming segment, the documents past its limit of values share the last one. */
    Object toValue() {
        if (!_column.isMultiValue()) {
            return joined(_documents);
        }
        if (_consuming && _documents.size() > Column.MAX_VALUES) {
            String[] values = _documents.subList(0, Column.MAX_VALUES).toArray(new String[0]);
            values[values.length - 1] = joined(_documents.subList(values.length - 1, _documents.size()));
            return values;
        }
        return _documents.toArray(new String[0]);
    }

    private String joined(List<String> documents) {
        return StoredText.cut(String.join(" ", documents), _column.maxLength());
    }
}
