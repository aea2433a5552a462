package io.pinotconform.engine.internal.framing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pinotconform.config.internal.BlockOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns a container's log, as Docker or CRI writes it, into JSON Lines in which each line that the container wrote is
 * one record. Any other file, and any other line, passes as it is. Each line gives one line, so that line numbers hold.
 * It belongs to one thread.
 */
final class ContainerLog extends InputStream {
    /** How much of a file's start tells its kind. */
    private static final int START_BYTES = 512;

    /** Room for a piece of Docker's in which every byte is escaped, with its attrs. */
    private static final int MAX_DOCKER_LINE_BYTES = 1 << 18;

    private enum Kind {
        UNKNOWN,
        CRI,
        DOCKER,
        OTHER
    }

    private final InputWindow _window;
    private final PieceJoiner _joiner;
    private Kind _kind = Kind.UNKNOWN;
    private ByteBuffer _ready = ByteBuffer.allocate(0);
    private boolean _inLongLine;

    ContainerLog(InputStream in, BlockOptions config) {
        _window = new InputWindow(in);
        _joiner = new PieceJoiner(config);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (_kind == Kind.UNKNOWN) {
            _kind = recognize();
        }
        if (_kind == Kind.OTHER) {
            return _window.read(target, offset, length);
        }
        while (!_ready.hasRemaining()) {
            ByteBuffer next = _kind == Kind.CRI ? nextOfCri() : nextOfDocker();
            if (next == null) {
                return -1;
            }
            _ready = next;
        }
        int count = Math.min(length, _ready.remaining());
        _ready.get(target, offset, count);
        return count;
    }

    private Kind recognize() throws IOException {
        // One NUL may begin UTF-16, which the framer must see.
        while (_window.peek(0) == 0 && _window.peek(1) == 0) {
            skipHole();
        }
        _window.peek(START_BYTES);
        String start = text(Math.min(START_BYTES, _window.limit() - _window.position()));
        if (LinePiece.CRI.matcher(start).find()) {
            return Kind.CRI;
        }
        return LinePiece.DOCKER.matcher(start).find() ? Kind.DOCKER : Kind.OTHER;
    }

    private @Nullable ByteBuffer nextOfCri() throws IOException {
        skipHole();
        int length = _window.lineLength(_joiner.maxBytes() + START_BYTES);
        if (length == 0) {
            return unfinished();
        }
        String line = StringUtils.chomp(text(length));
        _window.skipLine();
        LinePiece piece = LinePiece.ofCri(line);
        return bytesOf((piece == null ? line : _joiner.add(piece)) + "\n");
    }

    private @Nullable ByteBuffer nextOfDocker() throws IOException {
        if (!_inLongLine) {
            skipHole();
        }
        int length = _window.lineLength(MAX_DOCKER_LINE_BYTES);
        if (length == 0) {
            return unfinished();
        }
        boolean endsLine = endsLine(length);
        boolean isWhole = !_inLongLine && (endsLine || length < MAX_DOCKER_LINE_BYTES);
        LinePiece piece = isWhole && _joiner.wants(length) ? LinePiece.ofDocker(StringUtils.chomp(text(length))) : null;
        if (piece == null && isWhole && !endsLine && _joiner.holdsAny()) {
            // A last line that is cut must stay the last, to be known as cut.
            return unfinished();
        }
        ByteBuffer result = piece == null
                ? ByteBuffer.wrap(_window.bytes(), _window.position(), length)
                : bytesOf(_joiner.add(piece) + "\n");
        _window.skip(length, false);
        _inLongLine = !endsLine;
        return result;
    }

    private @Nullable ByteBuffer unfinished() {
        return _joiner.holdsAny() ? bytesOf(_joiner.takeUnfinished()) : null;
    }

    /** The hole that copytruncate leaves can be of any length. */
    private void skipHole() throws IOException {
        while (_window.peek(0) == 0) {
            _window.skip(1, false);
        }
    }

    private boolean endsLine(int length) {
        return _window.bytes()[_window.position() + length - 1] == '\n';
    }

    private String text(int length) {
        return new String(_window.bytes(), _window.position(), length, ISO_8859_1);
    }

    private static ByteBuffer bytesOf(String text) {
        return ByteBuffer.wrap(text.getBytes(ISO_8859_1));
    }

    @Override
    public void close() throws IOException {
        _window.close();
    }
}
