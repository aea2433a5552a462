package io.pinotconform.engine;

import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** Takes the text of one bad record out of an input, up to where the next record can be expected. */
final class BadRecordText {
    /** No record is indented further. It bounds the look ahead over white space. */
    private static final int MAX_INDENT = 1 << 12;

    private final InputWindow _window;
    private final int _maxKept;
    private final ByteArrayOutputStream _kept = new ByteArrayOutputStream();
    private long _length;

    BadRecordText(InputWindow window, int maxKept) {
        _window = window;
        _maxKept = maxKept;
    }

    /** Takes an array element. False if the input ends first. */
    boolean takeElement() throws IOException {
        ElementEnd end = new ElementEnd();
        for (int next = _window.peek(0); next != InputWindow.END; next = _window.peek(0)) {
            if (end.isAt(next)) {
                return true;
            }
            take(next);
        }
        return false;
    }

    /** Takes the rest of the line and, of a pretty-printed record, the further indented lines and the closing one. */
    void takeLines(int indent) throws IOException {
        boolean mayGoOn = _window.peek(0) == '{' || _window.peek(0) == '[';
        takeRestOfLine();
        for (boolean first = true; mayGoOn; first = false) {
            int lineStart = _window.peek(0) == '\r' ? 2 : 1;
            int spaces = 0;
            while (spaces < MAX_INDENT && isIndent(_window.peek(lineStart + spaces))) {
                spaces++;
            }
            int next = _window.peek(lineStart + spaces);
            boolean closes = spaces == indent && (next == '}' || next == ']');
            // An object after the first line is the next record, even if a stray space stands before it.
            boolean inside = spaces > indent && next != InputWindow.END && !(first && next == '{');
            if (!closes && !inside) {
                return;
            }
            for (int i = 0; i < lineStart; i++) {
                take(_window.peek(0));
            }
            takeRestOfLine();
            mayGoOn = !closes;
        }
    }

    private static boolean isIndent(int next) {
        return next == ' ' || next == '\t';
    }

    private void takeRestOfLine() throws IOException {
        for (int next = _window.peek(0); next != InputWindow.END && next != '\n'; next = _window.peek(0)) {
            if (next == '\r' && _window.peek(1) == '\n') {
                return;
            }
            take(next);
        }
    }

    private void take(int next) {
        if (_length++ < _maxKept) {
            _kept.write(next);
        }
        _window.skip(1, next == '\n');
    }

    long length() {
        return _length;
    }

    boolean isWhole() {
        return _length <= _maxKept;
    }

    byte[] bytes() {
        return _kept.toByteArray();
    }
}
