package io.pinotconform.engine;

/** Finds the end of a bad array element by its brackets alone, so that the elements after it can still be read. */
final class ElementEnd {
    private long _depth;
    private boolean _inText;
    private boolean _escaped;

    /** Takes the element's next byte, and says whether that is the comma or the bracket after the element. */
    boolean isAt(int next) {
        if (_inText) {
            // No text goes on past a line break, so a lost quote spoils one line only.
            _inText = next != '\n' && (_escaped || next != '"');
            _escaped = _inText && !_escaped && next == '\\';
        } else if (_depth == 0 && (next == ',' || next == ']')) {
            return true;
        } else if (next == '"') {
            _inText = true;
        } else if (next == '{' || next == '[') {
            _depth++;
        } else if ((next == '}' || next == ']') && _depth > 0) {
            _depth--;
        }
        return false;
    }
}
