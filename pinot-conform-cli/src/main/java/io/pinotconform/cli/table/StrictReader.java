package io.pinotconform.cli.table;

import java.io.File;
import java.io.IOException;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.jspecify.annotations.Nullable;

/**
 * Counts a reader's records, and makes its errors end the build. Under {@code continueOnError} Pinot swallows what
 * {@code next} throws, so the error is thrown again from {@code hasNext}, which Pinot does not guard.
 */
final class StrictReader implements RecordReader {
    private static final long serialVersionUID = 1L;

    private final RecordReader _reader;
    private long _records;
    private @Nullable RuntimeException _error;

    StrictReader(RecordReader reader) {
        _reader = reader;
    }

    /** The records read in this pass over the file. */
    long records() {
        return _records;
    }

    @Override
    public void init(File file, @Nullable Set<String> fields, @Nullable RecordReaderConfig config) throws IOException {
        _reader.init(file, fields, config);
    }

    @Override
    public boolean hasNext() {
        if (_error != null) {
            throw _error;
        }
        return _reader.hasNext();
    }

    @Override
    public GenericRow next(GenericRow reuse) throws IOException {
        try {
            GenericRow row = _reader.next(reuse);
            _records++;
            return row;
        } catch (RuntimeException e) {
            _error = e;
            throw e;
        }
    }

    @Override
    public void rewind() throws IOException {
        _records = 0;
        _reader.rewind();
    }

    @Override
    public void close() throws IOException {
        _reader.close();
    }
}
