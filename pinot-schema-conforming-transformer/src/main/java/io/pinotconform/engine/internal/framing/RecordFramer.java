package io.pinotconform.engine.internal.framing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pinotconform.engine.internal.record.RecordScanner;
import io.pinotconform.engine.internal.record.ScannedRecord;
import io.pinotconform.engine.internal.reshape.TextLine;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Splits a file into records: JSON Lines, a JSON array, or pretty-printed objects. Memory follows the longest record,
 * not the file. A bad record costs only itself. It belongs to one thread.
 */
public final class RecordFramer implements Closeable {
    private enum Expecting {
        RECORD,
        FIRST_ELEMENT,
        ELEMENT,
        COMMA
    }

    private static final String NULL = "null";

    /** How much of a line tells that it is JSON, which may be too long to read ahead. */
    private static final int LINE_START_BYTES = 4096;

    private final InputWindow _window;
    private final RecordScanner _scanner;
    private final DropRules _dropRules;
    private final int _maxRecordBytes;
    private final JsonScanner _between = new JsonScanner(JsonScanner.MAX_DEPTH);
    private Expecting _expecting = Expecting.RECORD;
    private boolean _atFirstValue = true;
    private int _indent;

    /** The white space before the position on its line, which belongs to a line of text. */
    private final JsonBuffer _indentText = new JsonBuffer();

    private @Nullable Spool _refusedText;

    private long _line;

    public RecordFramer(InputStream in, RecordScanner scanner, DropRules dropRules) {
        _window = new InputWindow(in);
        _scanner = scanner;
        _dropRules = dropRules;
        _maxRecordBytes = scanner.maxRecordBytes();
    }

    /** Null at the end of the file. Throws if the file cannot be read on, as when its array is not closed. */
    public @Nullable FramedRecord next() throws IOException {
        if (!findRecord()) {
            return null;
        }
        FramedRecord record = readRecord();
        if (_expecting != Expecting.RECORD) {
            _expecting = Expecting.COMMA;
        }
        return record;
    }

    /** The spool gets the whole text of each rejection. */
    void copyRefusedTextTo(Spool spool) {
        _refusedText = spool;
    }

    /** Whether only white space is left. */
    boolean isAtEnd() throws IOException {
        return skipSpace() == InputWindow.END;
    }

    /** The line that reading has come to, from 1. */
    public long line() {
        return _window.line();
    }

    @Override
    public void close() throws IOException {
        _window.close();
    }

    /** Passes white space and the punctuation of arrays. False at the end of the input. */
    private boolean findRecord() throws IOException {
        while (true) {
            int next = skipSpace();
            if (_expecting == Expecting.RECORD) {
                if (next == 'n' && isNullLine()) {
                    _window.skip(NULL.length(), false);
                    continue;
                }
                if (next != '[' || mayBeText() || !opensRecords()) {
                    return next != InputWindow.END;
                }
                _expecting = Expecting.FIRST_ELEMENT;
            } else if (next == InputWindow.END) {
                throw unclosedArray();
            } else if (next == ']' && (_expecting != Expecting.ELEMENT || _scanner.repairs())) {
                _expecting = Expecting.RECORD;
            } else if (_expecting == Expecting.COMMA && next == ',') {
                _expecting = Expecting.ELEMENT;
            } else {
                return true;
            }
            _atFirstValue = false;
            _window.skip(1, false);
        }
    }

    private int skipSpace() throws IOException {
        while (true) {
            int next = _window.peek(0);
            if (JsonText.isSpace(next)) {
                _indent = next == '\n' ? 0 : _indent + 1;
                if (_indent <= 1) {
                    _indentText.clear();
                }
                if (_indent > 0 && _indent <= LINE_START_BYTES) {
                    _indentText.append((char) next);
                }
                _window.skip(1, next == '\n');
            } else if (next == 0 && _expecting == Expecting.RECORD) {
                // The hole that copytruncate leaves in a log whose writer keeps its position.
                _window.skip(1, false);
            } else if (next == 0xEF && _window.peek(1) == 0xBB && _window.peek(2) == 0xBF) {
                // A byte-order mark. Joined files have one at each seam.
                _window.skip(3, false);
            } else if (_atFirstValue && (next >= 0xFE || (next != InputWindow.END && _window.peek(1) == 0))) {
                throw new NotUtf8Exception();
            } else {
                return next;
            }
        }
    }

    /** Whether the line is only {@code null}, as a dump of a Kafka topic has for each tombstone. */
    private boolean isNullLine() throws IOException {
        int ahead = 0;
        for (; ahead < NULL.length(); ahead++) {
            if (_window.peek(ahead) != NULL.charAt(ahead)) {
                return false;
            }
        }
        while (ahead < _maxRecordBytes && _window.peek(ahead) != '\n' && JsonText.isSpace(_window.peek(ahead))) {
            ahead++;
        }
        return _window.peek(ahead) == '\n' || _window.peek(ahead) == InputWindow.END;
    }

    /** Tells an array of records from a line of text that begins with a bracket, such as "[INFO] started". */
    private boolean opensRecords() throws IOException {
        while (true) {
            int start = _window.position();
            _between.reset(_window.bytes(), _window.limit());
            if (_atFirstValue && _between.at(_between.skipSpace(start + 1)) == '{') {
                return true;
            }
            try {
                return !hasTextAfter(_between.skipValue(start, 0));
            } catch (BadJsonException fault) {
                if (!fault.isCutOff()) {
                    return false;
                }
                if (_window.limit() - start > _maxRecordBytes) {
                    return true;
                }
                if (!_window.extend()) {
                    return _atFirstValue;
                }
            }
        }
    }

    private FramedRecord readRecord() throws IOException {
        _line = _window.line();
        _atFirstValue = false;
        FramedRecord line = _expecting == Expecting.RECORD && mayBeText() ? readTextLine() : null;
        if (line != null) {
            return line;
        }
        while (true) {
            int start = _window.position();
            try {
                ScannedRecord record = _scanner.scan(_window.bytes(), start, _window.limit());
                if (checkWhatFollows(record.end())) {
                    _window.skip(record.end() - start, record.isSpaced());
                    return new FramedRecord(_line, record, null);
                }
            } catch (BadJsonException fault) {
                if (!fault.isCutOff() || !_window.extend()) {
                    return FramedRecord.repairedIfPossible(
                            takeBadRecord(fault, start), _scanner, _expecting != Expecting.RECORD);
                }
            }
        }
    }

    private boolean mayBeText() throws IOException {
        if (!_scanner.readsLines() || _window.peek(0) == '{') {
            return false;
        }
        int length = _window.lineLength(LINE_START_BYTES);
        return !TextLine.beginsAsJson(_window.bytes(), _window.position(), _window.position() + length);
    }

    /** Null if the line is for the JSON scanner after all. */
    private @Nullable FramedRecord readTextLine() throws IOException {
        int length = _window.lineLength(_maxRecordBytes);
        int start = _window.position();
        _indentText.append(_window.bytes(), start, start + length);
        byte[] text = Arrays.copyOf(_indentText.bytes(), _indentText.size());
        _indentText.clear();
        FramedRecord line;
        try {
            byte[] record = TextLine.wrap(text, 0, text.length);
            if (record == null) {
                return null;
            }
            line = FramedRecord.scan(record, 0, record.length, _line, _scanner, _dropRules);
        } catch (BadJsonException fault) {
            byte[] chomped = StringUtils.chomp(new String(text, ISO_8859_1)).getBytes(ISO_8859_1);
            line = new FramedRecord(
                    _line, null, new Rejection(fault, 0, _line, chomped, length < _maxRecordBytes, _dropRules));
        }
        _indent = 0;
        _window.skipLine();
        return line;
    }

    /** False if the window had to be extended to see it, so that the record must be read again. */
    private boolean checkWhatFollows(int end) throws IOException {
        _between.reset(_window.bytes(), _window.limit());
        int next = _between.skipSpace(end);
        if (next == _window.limit()) {
            return next - end > _maxRecordBytes || !_window.extend();
        }
        if (_expecting == Expecting.RECORD && hasTextAfter(end)) {
            throw _between.expected(next, "the end of the line after the record");
        }
        if (_expecting != Expecting.RECORD && _between.at(next) != ',' && _between.at(next) != ']') {
            throw _between.expected(next, "',' or ']' after the record");
        }
        if (_expecting != Expecting.RECORD && _between.at(next) == ',') {
            _between.refuseKeyAt(_between.skipSpace(next + 1), end);
        }
        return true;
    }

    /** Whether something other than a further record follows on the same line. */
    private boolean hasTextAfter(int end) {
        int p = end;
        while (_between.at(p) != '\n' && JsonText.isSpace(_between.at(p))) {
            p++;
        }
        byte next = _between.at(p);
        return p < _window.limit()
                && next != '\n'
                && next != '{'
                && next != '['
                && !JsonText.startsWithByteOrderMark(_window.bytes(), p, _window.limit());
    }

    private Rejection takeBadRecord(BadJsonException fault, int start) throws IOException {
        BadRecordText text = new BadRecordText(_window, _indent, _maxRecordBytes);
        text.copyTo(_refusedText);
        int origin = start;
        BadJsonException cause = fault;
        if (_expecting != Expecting.RECORD) {
            if (!text.takeElement()) {
                throw unclosedArray();
            }
            // The element may have taken the line break before the next one.
            _indent = text.endsLine() ? 0 : _indent;
        } else {
            text.takeLines();
            if (fault.position() - origin >= text.length()) {
                // The scanner went on into the next record before it noticed.
                boolean cut = _window.peek(0) == InputWindow.END;
                cause = BadJsonException.unfinished((int) text.length(), cut);
                origin = 0;
            }
        }
        return new Rejection(cause, origin, _line, text.bytes(), text.isWhole(), _dropRules);
    }

    private EOFException unclosedArray() {
        return new EOFException("The file ends inside its array of records"
                + (_line == 0 ? "" : ", at or after the record on line " + _line)
                + ". It is cut, or a bracket is missing there.");
    }
}
