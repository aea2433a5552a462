package io.pinotconform.engine.internal.framing;

import static io.pinotconform.engine.internal.framing.InputWindow.END;
import static io.pinotconform.json.JsonText.isOneOf;

import io.pinotconform.json.JsonText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Takes the text of one bad record out of an input, up to where the next record can be expected. An object that may
 * be a piece of the bad record is taken with it, because as a row its values would escape the drop rules.
 */
final class BadRecordText {
    /** It bounds the look ahead over white space. */
    private static final int MAX_GAP = 1 << 12;

    /** The look ahead over text goes this far, or as far as a record may be long. */
    private static final int MIN_LOOK_AHEAD = 1 << 16;

    /** An object with this many lines that begin an object is no line of JSON Lines. */
    private static final int MAX_INNER_STARTS = 64;

    private final InputWindow _window;
    private final int _maxKept;
    private final int _lookAhead;
    private final int _indent;
    private final Nesting _nesting = new Nesting();
    private final ByteArrayOutputStream _kept = new ByteArrayOutputStream();
    private @Nullable Spool _copy;
    private long _length;
    private boolean _multiLine;
    private boolean _anyLineDeeper;
    private boolean _lastLineDeeper;

    /** An object stood where none can, so the element may have run on into the next ones. */
    private boolean _mayHoldOthers;

    /** The record begins at the window's position, on a line with this indent. */
    BadRecordText(InputWindow window, int indent, int maxKept) {
        _window = window;
        _indent = indent;
        _maxKept = maxKept;
        _lookAhead = Math.max(maxKept, MIN_LOOK_AHEAD);
    }

    /** The spool gets all the text, however long. */
    void copyTo(@Nullable Spool copy) {
        _copy = copy;
    }

    /** Takes an object or an array to its closing bracket. False if the input ends first. */
    boolean takeContainer() throws IOException {
        do {
            if (_window.peek(0) == END) {
                return false;
            }
            take();
        } while (_nesting.isOpen());
        return true;
    }

    /** Takes an array element, up to its comma, the array's end or the next element's line. False if none comes. */
    boolean takeElement() throws IOException {
        boolean isObject = _window.peek(0) == '{';
        for (int next = _window.peek(0); next != END; next = _window.peek(0)) {
            if (!_nesting.isInString() && endsElement(next, isObject)) {
                return true;
            }
            _mayHoldOthers |= next == '{' && !_nesting.isInString() && _nesting.isOpen() && !_nesting.expectsValue();
            take();
            if (next == '\n' && !_nesting.expectsValue()) {
                int start = skipGap(0, " \t");
                // One more, because the array's bracket may stand before its first element.
                if (start <= _indent + 1 && _window.peek(start) == '{' && beginsRecord(start)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean endsElement(int next, boolean isObject) throws IOException {
        if (_nesting.isOpen()) {
            return next == ']' && _nesting.isInObject() && !_mayHoldOthers && _window.peek(skipSpace(1)) == END;
        }
        // A key after the comma shows that the object was closed too early.
        return next == ']' || (next == ',' && !(isObject && _window.peek(skipSpace(1)) == '"'));
    }

    /** Takes the rest of the line and, of a record over several lines, all the others. */
    void takeLines() throws IOException {
        boolean mayGoOn = isOneOf(_window.peek(0), "{[\"");
        takeRestOfLine();
        while (mayGoOn && _window.peek(0) != END) {
            int start = skipSpace(0);
            int indent = 0;
            while (indent < start && _window.peek(start - indent - 1) != '\n') {
                indent++;
            }
            boolean deeper = indent > _indent;
            // A string ends with its line, and what is open depends on that.
            _nesting.take('\n');
            if (_window.peek(start) == END || !(_nesting.isOpen() ? goesOn(start, deeper) : reopens(start, deeper))) {
                return;
            }
            for (int i = 0; i < start; i++) {
                take();
            }
            takeRestOfLine();
            _multiLine = true;
            _anyLineDeeper |= deeper;
            _lastLineDeeper = deeper;
        }
    }

    /** Whether the line that begins this far ahead belongs to a record whose brackets are open. */
    private boolean goesOn(int start, boolean deeper) throws IOException {
        if (!isOneOf(_window.peek(start), "{[") || (_multiLine && !beginsRecord(start))) {
            return _multiLine || deeper || jsonFollows(start);
        }
        if (deeper ? _multiLine || _nesting.expectsValue() : _multiLine && !_anyLineDeeper && _nesting.expectsValue()) {
            return true;
        }
        return isNestedValue(start);
    }

    /** The same for a record whose brackets are closed, perhaps by one too many. */
    private boolean reopens(int start, boolean deeper) throws IOException {
        int first = _window.peek(start);
        if (_lastLineDeeper) {
            return deeper || isOneOf(first, "}]");
        }
        return (deeper && first != '{') || (first == '"' && _nesting.isAfterComma());
    }

    /** Whether an object, or an array of objects, begins here. Other brackets may be text, as in "[INFO]". */
    private boolean beginsRecord(int start) throws IOException {
        return isOneOf(_window.peek(skipSpace(start + 1)), _window.peek(start) == '{' ? "\"}" : "{");
    }

    /** Whether the lines up to the next object have anything of JSON: a quote, or punctuation at a line's end. */
    private boolean jsonFollows(int start) throws IOException {
        int last = 0;
        for (int ahead = start; ahead < MIN_LOOK_AHEAD; ahead++) {
            int next = _window.peek(ahead);
            if (next == '"' || ((next == '\n' || next == END) && isOneOf(last, "{}[],"))) {
                return true;
            }
            if (next == END || (next == '\n' && _window.peek(ahead + 1) == '{')) {
                return false;
            }
            last = JsonText.isSpace(next) ? last : next;
        }
        return false;
    }

    /** Whether a comma or a closing bracket follows the container that begins here, as one follows no record. */
    private boolean isNestedValue(int start) throws IOException {
        Nesting value = new Nesting();
        int innerStarts = 0;
        for (int ahead = start; ahead - start < _lookAhead && innerStarts < MAX_INNER_STARTS; ahead++) {
            int next = _window.peek(ahead);
            if (next == END) {
                return false;
            }
            value.take(next);
            if (!value.isOpen()) {
                return isOneOf(_window.peek(skipSpace(ahead + 1)), ",]}");
            }
            if (next == '\n' && isOneOf(_window.peek(skipGap(ahead + 1, " \t")), "{[")) {
                if (!value.expectsValue()) {
                    return false;
                }
                innerStarts += isOneOf(_window.peek(skipGap(ahead + 1, _indent, " \t")), "{[") ? 1 : 0;
            }
        }
        return true;
    }

    private int skipSpace(int from) throws IOException {
        return skipGap(from, " \t\r\n");
    }

    private int skipGap(int from, String bytes) throws IOException {
        return skipGap(from, MAX_GAP, bytes);
    }

    private int skipGap(int from, int most, String bytes) throws IOException {
        int ahead = from;
        while (ahead - from < most && isOneOf(_window.peek(ahead), bytes)) {
            ahead++;
        }
        return ahead;
    }

    private void takeRestOfLine() throws IOException {
        for (int next = _window.peek(0); next != END && next != '\n'; next = _window.peek(0)) {
            if (next == '\r' && _window.peek(1) == '\n') {
                return;
            }
            take();
        }
    }

    private void take() throws IOException {
        int next = _window.peek(0);
        if (_length++ < _maxKept) {
            _kept.write(next);
        }
        if (_copy != null) {
            _copy.writeByte(next);
        }
        _nesting.take(next);
        _window.skip(1, next == '\n');
    }

    boolean endsLine() {
        return _nesting.isAtLineStart();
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
