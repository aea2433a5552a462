package io.pinotconform.engine.internal.framing;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;

/**
 * Makes a CR alone end a line, as in classic Mac OS, until the file shows an LF. From then on it is data, as where a
 * progress bar writes over its line. It belongs to one thread.
 */
final class OldLineEnds extends InputStream {
    private final PushbackInputStream _bytes;
    private boolean _hasLineFeed;

    OldLineEnds(InputStream in) {
        _bytes = new PushbackInputStream(in);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = _bytes.read(target, offset, length);
        for (int i = offset, end = offset + count; i < end && !_hasLineFeed; i++) {
            _hasLineFeed = target[i] == '\n';
            if (target[i] == '\r' && (i + 1 < end ? target[i + 1] : peek()) != '\n') {
                target[i] = '\n';
            }
        }
        return count;
    }

    private int peek() throws IOException {
        int next = _bytes.read();
        if (next >= 0) {
            _bytes.unread(next);
        }
        return next;
    }

    @Override
    public void close() throws IOException {
        _bytes.close();
    }
}
