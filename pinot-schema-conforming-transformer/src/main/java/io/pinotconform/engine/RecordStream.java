package io.pinotconform.engine;

import io.pinotconform.engine.internal.framing.FileRecords;
import io.pinotconform.engine.internal.framing.FramedRecord;
import io.pinotconform.engine.internal.framing.Rejection;
import io.pinotconform.engine.internal.record.ScannedRecord;
import io.pinotconform.json.BadJsonException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.NoSuchElementException;
import java.util.Objects;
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
    private final FileRecords _framer;
    private final RowMaker _rows;
    private @Nullable FramedRecord _pending;
    private long _line;

    RecordStream(FileRecords framer, RowMaker rows) {
        _framer = framer;
        _rows = rows;
    }

    /** Throws an {@link UncheckedIOException} if the input is cut or cannot be read. */
    public boolean hasNext() {
        if (_pending == null) {
            _rows.forgetLast();
            try {
                _pending = _framer.next();
            } catch (IOException e) {
                throw new UncheckedIOException("line " + _framer.line() + ": " + e.getMessage(), e);
            }
            _line = _pending == null ? _line : _pending.line();
        }
        return _pending != null;
    }

    /** Replaces the row's content with the next record, or throws a {@link RejectedRecordException}. */
    public GenericRow next(GenericRow row) {
        FramedRecord framed = take();
        Rejection rejection = framed.rejection();
        if (rejection != null) {
            return _rows.reject(rejection, row);
        }
        if (framed.isRepaired()) {
            _rows.countRepair();
        }
        ScannedRecord record = framed.record();
        try {
            return _rows.fill(record, row);
        } catch (BadJsonException fault) {
            return _rows.reject(
                    _rows.rejection(fault, record.bytes(), record.start(), record.start(), record.end(), _line), row);
        }
    }

    private FramedRecord take() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        FramedRecord framed = Objects.requireNonNull(_pending);
        _pending = null;
        return framed;
    }

    /** The line on which the latest record begins, from 1. */
    public long line() {
        return _line;
    }

    @Override
    public void close() throws IOException {
        _framer.close();
    }
}
