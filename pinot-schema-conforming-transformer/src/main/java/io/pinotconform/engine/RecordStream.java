package io.pinotconform.engine;

import io.pinotconform.config.ConformConfig;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.NoSuchElementException;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.jspecify.annotations.Nullable;

/**
 * The records of a file, one at a time: JSON Lines, a JSON array, or pretty-printed objects. Memory follows the
 * longest record, not the file. It belongs to its conformer's thread.
 *
 * <p>A bad record is thrown by {@link #next} and costs only itself. A file that cannot be read on is thrown by
 * {@link #hasNext}, where Pinot's {@code continueOnError} does not pass over it.
 */
public final class RecordStream implements Closeable {
    private enum Expecting {
        RECORD,
        FIRST_ELEMENT,
        ELEMENT,
        COMMA
    }

    private final InputWindow _window;
    private final RecordEngine _engine;
    private final Rejecter _rejecter;
    private final int _maxRecordBytes;
    private final JsonScanner _between = new JsonScanner(ConformConfig.MAX_DEPTH_LIMIT, null);
    private Expecting _expecting = Expecting.RECORD;
    private boolean _atFirstValue = true;
    private int _indent;

    private boolean _pending;
    private long _line;
    private int _start;
    private int _end;
    private @Nullable Reject _reject;

    RecordStream(InputWindow window, RecordEngine engine, Rejecter rejecter, int maxRecordBytes) {
        _window = window;
        _engine = engine;
        _rejecter = rejecter;
        _maxRecordBytes = maxRecordBytes;
    }

    /** Throws an {@link UncheckedIOException} if the input is cut or cannot be read. */
    public boolean hasNext() {
        try {
            if (!_pending && findRecord()) {
                readRecord();
                _pending = true;
            }
            return _pending;
        } catch (IOException e) {
            throw new UncheckedIOException("line " + _window.line() + ": " + e.getMessage(), e);
        }
    }

    /** Replaces the row's content with the next record, or throws a {@link RejectedRecordException}. */
    public GenericRow next(GenericRow row) {
        takePending();
        if (_reject != null) {
            return _rejecter.reject(_reject, row);
        }
        try {
            _engine.fill(row);
            return row;
        } catch (Fault fault) {
            byte[] text = Arrays.copyOfRange(_window.bytes(), _start, _end);
            return _rejecter.reject(_rejecter.describe(fault.reason(), fault.describe(_start), _line, text, true), row);
        }
    }

    /**
     * The next record as one line of JSON, not conformed. One that is broken or past a limit is thrown as a {@link
     * RejectedRecordException}, whatever the table's columns, and no listener hears of it.
     */
    public byte[] nextJson() {
        takePending();
        if (_reject != null) {
            throw new RejectedRecordException(_reject);
        }
        if (!_engine.isSpaced()) {
            return Arrays.copyOfRange(_window.bytes(), _start, _end);
        }
        JsonBuffer compact = new JsonBuffer();
        compact.appendCompact(_window.bytes(), _start, _end, false);
        return Arrays.copyOf(compact.bytes(), compact.size());
    }

    private void takePending() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        _pending = false;
    }

    /** The line on which the latest record begins, from 1. */
    public long line() {
        return _line;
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
                if (next != '[' || !opensRecords()) {
                    return next != InputWindow.END;
                }
                _expecting = Expecting.FIRST_ELEMENT;
            } else if (next == InputWindow.END) {
                throw unclosedArray();
            } else if (next == ']' && _expecting != Expecting.ELEMENT) {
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
                _window.skip(1, next == '\n');
            } else if (next == 0xEF && _window.peek(1) == 0xBB && _window.peek(2) == 0xBF) {
                // A byte-order mark. Joined files have one at each seam.
                _window.skip(3, false);
            } else if (_atFirstValue && (next >= 0xFE || (next != InputWindow.END && next * _window.peek(1) == 0))) {
                throw new IOException("The file is UTF-16 or binary, but JSON must be UTF-8. Save it as UTF-8.");
            } else {
                return next;
            }
        }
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
            } catch (Fault fault) {
                if (fault.reason() != RejectReason.CUT_OFF) {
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

    private void readRecord() throws IOException {
        _line = _window.line();
        _reject = null;
        _atFirstValue = false;
        while (true) {
            _start = _window.position();
            try {
                _end = _engine.read(_window.bytes(), _start, _window.limit());
                if (checkWhatFollows()) {
                    _window.skip(_end - _start, _engine.isSpaced());
                    break;
                }
            } catch (Fault fault) {
                if (fault.reason() != RejectReason.CUT_OFF || !_window.extend()) {
                    _reject = takeBadRecord(fault);
                    break;
                }
            }
        }
        if (_expecting != Expecting.RECORD) {
            _expecting = Expecting.COMMA;
        }
    }

    /** False if the window had to be extended to see it, so that the record must be read again. */
    private boolean checkWhatFollows() throws IOException {
        _between.reset(_window.bytes(), _window.limit());
        int next = _between.skipSpace(_end);
        if (next == _window.limit()) {
            return next - _end > _maxRecordBytes || !_window.extend();
        }
        if (_expecting == Expecting.RECORD && hasTextAfter(_end)) {
            throw _between.expected(next, "the end of the line after the record");
        }
        if (_expecting != Expecting.RECORD && _between.at(next) != ',' && _between.at(next) != ']') {
            throw _between.expected(next, "',' or ']' after the record");
        }
        if (_expecting != Expecting.RECORD && _between.at(next) == ',') {
            _between.refuseKeyAt(_between.skipSpace(next + 1), _end);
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

    private Reject takeBadRecord(Fault fault) throws IOException {
        BadRecordText text = new BadRecordText(_window, _indent, _maxRecordBytes);
        int origin = _start;
        Fault cause = fault;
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
                cause = Fault.unfinished(cut ? RejectReason.CUT_OFF : RejectReason.BROKEN_JSON, (int) text.length());
                origin = 0;
            }
        }
        return _rejecter.describe(cause.reason(), cause.describe(origin), _line, text.bytes(), text.isWhole());
    }

    private EOFException unclosedArray() {
        return new EOFException("The file ends inside its array of records"
                + (_line == 0 ? "" : ", at or after the record on line " + _line)
                + ". It is cut, or a bracket is missing there.");
    }
}
