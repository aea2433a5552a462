package io.pinotconform.plugin;

import io.pinotconform.config.ConfigException;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.RejectedRecordException;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.pinot.spi.data.readers.FileFormat;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.apache.pinot.spi.data.readers.RecordReaderFactory;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** The rows of another record reader, conformed. */
final class DelegateSource implements RowSource {
    private final File _file;
    private final Conformer _conformer;
    private final RecordReader _delegate;
    private long _records;

    DelegateSource(File file, Conformer conformer, String delegate, ConformingRecordReaderConfig config)
            throws IOException {
        _file = file;
        _conformer = conformer;
        _delegate = Delegates.create(delegate, RecordReader.class, ConformingRecordReader.class);
        // No field names means all fields.
        _delegate.init(file, Set.of(), configOf(delegate, config));
    }

    private static @Nullable RecordReaderConfig configOf(String delegate, ConformingRecordReaderConfig config)
            throws IOException {
        String configClass = config.getDelegateConfigClass();
        if (configClass == null && config.getDelegateConfigs().isEmpty()) {
            return null;
        }
        for (FileFormat format : FileFormat.values()) {
            if (configClass == null && delegate.equals(RecordReaderFactory.getRecordReaderClassName(format.name()))) {
                configClass = RecordReaderFactory.getRecordReaderConfigClassName(format.name());
            }
        }
        if (configClass == null) {
            throw new ConfigException(List.of(
                    "The reader's configs have " + config.getDelegateConfigs().keySet()
                            + " for the delegate, whose config class is not known. Name it in delegateConfigClass."));
        }
        return JsonUtils.jsonNodeToObject(
                JsonUtils.objectToJsonNode(config.getDelegateConfigs()),
                Delegates.load("delegateConfigClass", configClass, RecordReaderConfig.class));
    }

    @Override
    public boolean hasNext() {
        return _delegate.hasNext();
    }

    @Override
    public GenericRow next(GenericRow reuse) throws IOException {
        _records++;
        reuse.clear();
        try {
            return _conformer.conform(_delegate.next(reuse));
        } catch (RejectedRecordException e) {
            throw new RejectedRecordException(_file + ", record " + _records + ": " + e.getMessage(), e.reject());
        }
    }

    @Override
    public void rewind() throws IOException {
        _records = 0;
        _delegate.rewind();
    }

    @Override
    public void close() throws IOException {
        _delegate.close();
    }
}
