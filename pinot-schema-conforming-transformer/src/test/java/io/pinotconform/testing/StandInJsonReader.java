package io.pinotconform.testing;

import com.fasterxml.jackson.databind.MappingIterator;
import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.apache.pinot.spi.utils.JsonUtils;

/** Does the work of Pinot's JSON record reader, which the project does not depend on. */
public final class StandInJsonReader implements RecordReader {
    private static final long serialVersionUID = 1;

    private final StandInJsonDecoder _extractor = new StandInJsonDecoder();
    private File _file;
    private MappingIterator<Map<String, Object>> _records;

    @Override
    public void init(File file, Set<String> fieldsToRead, RecordReaderConfig config) throws IOException {
        _file = file;
        _extractor.init(fieldsToRead, null);
        rewind();
    }

    @Override
    public boolean hasNext() {
        return _records.hasNext();
    }

    @Override
    public GenericRow next(GenericRow row) {
        return _extractor.extract(_records.next(), row);
    }

    @Override
    public void rewind() throws IOException {
        close();
        _records = JsonUtils.DEFAULT_READER.forType(Map.class).readValues(_file);
    }

    @Override
    public void close() throws IOException {
        if (_records != null) {
            _records.close();
        }
    }
}
