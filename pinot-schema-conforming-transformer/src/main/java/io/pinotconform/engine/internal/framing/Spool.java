package io.pinotconform.engine.internal.framing;

import io.pinotconform.json.JsonBuffer;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are written once and then read. Past a size they move to a temporary file, which only its owner can read
 * and which is gone once it is closed. It belongs to one thread.
 */
final class Spool implements Closeable {
    /** What the spool of a file holds in memory. */
    static final int MEMORY_BYTES = 4 << 20;

    private final int _memoryBytes;
    private final JsonBuffer _tail = new JsonBuffer();
    private final ByteBuffer _number = ByteBuffer.allocate(Long.BYTES);
    private @Nullable FileChannel _file;
    private long _fileBytes;

    Spool(int memoryBytes) {
        _memoryBytes = memoryBytes;
    }

    long size() {
        return _fileBytes + _tail.size();
    }

    void write(byte[] in, int from, int to) throws IOException {
        _tail.append(in, from, to);
        if (_tail.size() > _memoryBytes) {
            flush();
        }
    }

    void writeByte(int value) throws IOException {
        _tail.append((char) value);
        if (_tail.size() > _memoryBytes) {
            flush();
        }
    }

    void writeLong(long value) throws IOException {
        write(_number.putLong(0, value).array(), 0, Long.BYTES);
    }

    /** Replaces what {@link #writeLong} wrote at a position. */
    void setLong(long position, long value) throws IOException {
        _number.putLong(0, value);
        if (_file != null && position < _fileBytes) {
            writeFully(_file, ByteBuffer.wrap(_number.array()), position);
        } else {
            System.arraycopy(_number.array(), 0, _tail.bytes(), (int) (position - _fileBytes), Long.BYTES);
        }
    }

    long readLong(long position) throws IOException {
        read(position, _number.array());
        return _number.getLong(0);
    }

    /** Fills the array with bytes that one call wrote. */
    byte[] read(long position, byte[] target) throws IOException {
        if (_file == null || position >= _fileBytes) {
            System.arraycopy(_tail.bytes(), (int) (position - _fileBytes), target, 0, target.length);
            return target;
        }
        for (ByteBuffer rest = ByteBuffer.wrap(target); rest.hasRemaining(); ) {
            if (_file.read(rest, position + rest.position()) < 0) {
                throw new EOFException("The temporary file for recordsPath was cut.");
            }
        }
        return target;
    }

    /** All the bytes. The stream needs no closing. */
    InputStream readAll() throws IOException {
        return _file == null
                ? new ByteArrayInputStream(_tail.bytes(), 0, _tail.size())
                : Channels.newInputStream(flush().position(0));
    }

    private FileChannel flush() throws IOException {
        try {
            if (_file == null) {
                _file = FileChannel.open(
                        Files.createTempFile("pinot-conform-", ".split"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            writeFully(_file, ByteBuffer.wrap(_tail.bytes(), 0, _tail.size()), _fileBytes);
        } catch (IOException e) {
            throw new IOException(
                    "recordsPath could not write a large message to a temporary file (" + e + "). Make room" + " in "
                            + System.getProperty("java.io.tmpdir") + ", or set java.io.tmpdir.",
                    e);
        }
        _fileBytes += _tail.size();
        _tail.truncate(0);
        return _file;
    }

    private static void writeFully(FileChannel file, ByteBuffer bytes, long position) throws IOException {
        while (bytes.hasRemaining()) {
            file.write(bytes, position + bytes.position());
        }
    }

    /** Empties it. It can be written again. */
    @Override
    public void close() throws IOException {
        FileChannel file = _file;
        _file = null;
        _fileBytes = 0;
        _tail.clear();
        if (file != null) {
            file.close();
        }
    }
}
