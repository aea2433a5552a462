package io.pinotconform.cli.input;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The numbered lines of a text. Of a line past the limit only the start is kept, and lines can be handed back. */
final class Lines implements Closeable {
    /** {@code ending} is LF, CRLF or CR, or empty at the end of the text. */
    record Line(long number, String text, String ending) {}

    private final Reader _in;
    private final int _maxKept;
    private final char[] _buffer = new char[1 << 13];
    private final Deque<Line> _returned = new ArrayDeque<>();
    private int _position;
    private int _limit;
    private long _number;

    Lines(Reader in, int maxKept) {
        _in = in;
        _maxKept = maxKept;
    }

    @Nullable
    Line read() throws IOException {
        if (!_returned.isEmpty()) {
            return _returned.poll();
        }
        if (!fill()) {
            return null;
        }
        StringBuilder text = new StringBuilder();
        do {
            int start = _position;
            while (_position < _limit && _buffer[_position] != '\n' && _buffer[_position] != '\r') {
                _position++;
            }
            text.append(_buffer, start, Math.min(_position - start, _maxKept - text.length()));
        } while (_position == _limit && fill());
        String ending = take('\r') ? (take('\n') ? "\r\n" : "\r") : (take('\n') ? "\n" : "");
        // Joined files have a byte-order mark at each seam.
        int from = !text.isEmpty() && text.charAt(0) == '\uFEFF' ? 1 : 0;
        return new Line(++_number, text.substring(from), ending);
    }

    /** Makes these the next lines. */
    void unread(List<Line> lines) {
        for (int i = lines.size() - 1; i >= 0; i--) {
            _returned.push(lines.get(i));
        }
    }

    private boolean take(char expected) throws IOException {
        boolean found = fill() && _buffer[_position] == expected;
        _position += found ? 1 : 0;
        return found;
    }

    private boolean fill() throws IOException {
        if (_position == _limit) {
            _position = 0;
            _limit = Math.max(0, _in.read(_buffer));
        }
        return _position < _limit;
    }

    @Override
    public void close() throws IOException {
        _in.close();
    }
}
