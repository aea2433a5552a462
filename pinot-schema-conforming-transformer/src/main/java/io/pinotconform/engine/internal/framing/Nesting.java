package io.pinotconform.engine.internal.framing;

import static io.pinotconform.json.JsonText.isOneOf;

import io.pinotconform.json.JsonText;
import java.util.BitSet;

/**
 * Follows the brackets of text that may be malformed JSON, byte by byte. It is exact for valid JSON at any depth.
 *
 * <p>A quote counts only where JSON could have one: it opens a string after punctuation, and closes it before
 * punctuation. No string goes past a line break. So a stray or lost quote does not turn the rest inside out.
 */
final class Nesting {
    /** Deeper containers are only counted, which bounds the memory. */
    private static final int KNOWN_LEVELS = 1 << 16;

    private enum Place {
        OUTSIDE,
        IN_STRING,
        AFTER_BACKSLASH,
        AFTER_QUOTE
    }

    private final BitSet _isObject = new BitSet();
    private Place _place = Place.OUTSIDE;
    private long _depth;
    private boolean _atLineStart = true;

    /** The last byte outside strings that is no white space. A whole string counts as its quote. */
    private int _last;

    private int _lastInString;

    void take(int next) {
        if (_place == Place.OUTSIDE || (_place == Place.AFTER_QUOTE && isOneOf(next, ",:{}[]\n"))) {
            takeOutside(next);
        } else if (next == '\n') {
            // If the closing quote was lost, a bracket at the end of the line opens the lines below.
            takeOutside(isOneOf(_lastInString, "{[") ? _lastInString : next);
        } else if (_place == Place.AFTER_BACKSLASH) {
            _place = Place.IN_STRING;
        } else if (!JsonText.isSpace(next)) {
            _place = next == '"' ? Place.AFTER_QUOTE : next == '\\' ? Place.AFTER_BACKSLASH : Place.IN_STRING;
            _lastInString = next;
        }
        _atLineStart = next == '\n' || (_atLineStart && JsonText.isSpace(next));
    }

    private void takeOutside(int next) {
        _place = Place.OUTSIDE;
        if (next == '"' && (_atLineStart || isOneOf(_last, "{[,:"))) {
            _place = Place.IN_STRING;
            _lastInString = next;
        } else if (next == '{' || next == '[') {
            open(next == '{');
        } else if (next == ':' && _last == '"' && _depth == 0) {
            // A key shows that an object is open, though its brace is lost or was closed too early.
            open(true);
        } else if ((next == '}' || next == ']') && _depth > 0) {
            _depth--;
        }
        _last = JsonText.isSpace(next) ? _last : next;
    }

    private void open(boolean isObject) {
        if (++_depth < KNOWN_LEVELS) {
            _isObject.set((int) _depth, isObject);
        }
    }

    boolean isAtLineStart() {
        return _atLineStart;
    }

    boolean isOpen() {
        return _depth > 0;
    }

    /** Whether a comma or a bracket would now be part of a string. */
    boolean isInString() {
        return _place == Place.IN_STRING || _place == Place.AFTER_BACKSLASH;
    }

    boolean isInObject() {
        return _depth < KNOWN_LEVELS && _isObject.get((int) _depth);
    }

    boolean isAfterComma() {
        return _last == ',';
    }

    /** Whether an open container could go on with a value here. */
    boolean expectsValue() {
        return isOpen() && (_last == ':' || _last == '[' || (isAfterComma() && !isInObject()));
    }
}
