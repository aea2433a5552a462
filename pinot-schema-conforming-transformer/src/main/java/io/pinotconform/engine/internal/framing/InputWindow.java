package io.pinotconform.engine.internal.framing;

import io.pinotconform.json.ByteWords;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** The unread start of an input stream, held in one array. It knows its line, and grows only to hold a long record. */
final class InputWindow implements Closeable {
    static final int END = -1;

    private static final int USUAL_BYTES = 1 << 16;

    private final InputStream _in;
    private byte[] _bytes;
    private int _position;
    private int _limit;
    private boolean _ended;
    private long _line = 1;

    InputWindow(InputStream in) {
        _in = in;
        _bytes = new byte[USUAL_BYTES];
    }

    /** A window on a range of bytes, which it never changes or moves. */
    InputWindow(byte[] bytes, int from, int to) {
        _in = InputStream.nullInputStream();
        _bytes = bytes;
        _position = from;
        _limit = to;
        _ended = true;
    }

    byte[] bytes() {
        return _bytes;
    }

    int position() {
        return _position;
    }

    int limit() {
        return _limit;
    }

    long line() {
        return _line;
    }

    /** The byte this far ahead, from 0 to 255, or {@link #END}. It may move the bytes. */
    int peek(int ahead) throws IOException {
        while (_position + ahead >= _limit) {
            if (!extend()) {
                return END;
            }
        }
        return _bytes[_position + ahead] & 0xFF;
    }

    /** Of the rest of the line with its line break, but at most this many bytes. They are in the window then. */
    int lineLength(int most) throws IOException {
        while (true) {
            int limit = _position + Math.min(most, _limit - _position);
            int end = ByteWords.indexOf(_bytes, _position, limit, '\n');
            if (end < limit || limit - _position == most || !extend()) {
                return Math.min(end + 1, limit) - _position;
            }
        }
    }

    /** Passes bytes that are in the window, and counts their line breaks unless they are known to have none. */
    void skip(int count, boolean mayBreakLines) {
        int end = _position + count;
        if (mayBreakLines) {
            for (int p = ByteWords.indexOf(_bytes, _position, end, '\n');
                    p < end;
                    p = ByteWords.indexOf(_bytes, p + 1, end, '\n')) {
                _line++;
            }
        }
        _position = end;
    }

    /** Passes the rest of the line, of any length, and its line break. */
    void skipLine() throws IOException {
        for (long line = _line; line == _line && peek(0) != END; ) {
            skip(lineLength(USUAL_BYTES), true);
        }
    }

    /** Takes bytes as a stream gives them, and counts no lines. Once the window is empty, they pass it by. */
    int read(byte[] target, int offset, int length) throws IOException {
        if (_position == _limit) {
            return _ended ? END : _in.read(target, offset, length);
        }
        int count = Math.min(length, _limit - _position);
        System.arraycopy(_bytes, _position, target, offset, count);
        _position += count;
        return count;
    }

    /** Reads more, which moves the unread bytes to the front. False if the input has ended. */
    boolean extend() throws IOException {
        if (_ended) {
            return false;
        }
        int unread = _limit - _position;
        int size = Math.max(USUAL_BYTES, unread * 2);
        byte[] target = size == _bytes.length ? _bytes : new byte[size];
        System.arraycopy(_bytes, _position, target, 0, unread);
        _bytes = target;
        _position = 0;
        _limit = unread;
        _limit += _in.readNBytes(_bytes, unread, size - unread);
        _ended = _limit < size;
        return true;
    }

    @Override
    public void close() throws IOException {
        _in.close();
    }
}
