package io.pinotconform.plugin;

import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.RecordStream;
import io.pinotconform.engine.RejectedRecordException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReaderUtils;

/** The rows of a JSON file, plain or gzip. */
final class JsonFileSource implements RowSource {
    private final File _file;
    private final Conformer _conformer;
    private RecordStream _records;

    JsonFileSource(File file, Conformer conformer) throws IOException {
        _file = file;
        _conformer = conformer;
        _records = conformer.read(RecordReaderUtils.getInputStream(file));
    }

    @Override
    public boolean hasNext() {
        try {
            return _records.hasNext();
        } catch (UncheckedIOException e) {
            throw new UncheckedIOException(_file + ", " + e.getMessage(), e.getCause());
        }
    }

    @Override
    public GenericRow next(GenericRow reuse) {
        try {
            return _records.next(reuse);
        } catch (RejectedRecordException e) {
            throw new RejectedRecordException(
                    _file + ", line " + e.reject().line() + ": " + e.getMessage(), e.reject());
        }
    }

    @Override
    public void rewind() throws IOException {
        _records.close();
        _records = _conformer.read(RecordReaderUtils.getInputStream(_file));
    }

    @Override
    public void close() throws IOException {
        _records.close();
    }
}
