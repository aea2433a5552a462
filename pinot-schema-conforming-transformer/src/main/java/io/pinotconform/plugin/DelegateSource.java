package io.pinotconform.plugin;

import io.pinotconform.compat.IngestionStoppedError;
import io.pinotconform.config.ConfigException;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.RejectedRecordException;
import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.pinot.spi.data.readers.FileFormat;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.apache.pinot.spi.data.readers.RecordReaderFactory;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** The rows of another record reader, conformed. */
final class DelegateSource implements RowSource {
    private static final String FIX = "Check the file's format and schema against the delegate and its settings.";

    private final File _file;
    private final Conformer _conformer;
    private final RecordReader _delegate;
    private final boolean _continuesOnError;
    private Iterator<Supplier<GenericRow>> _split = Collections.emptyIterator();
    private long _records;
    private long _failures;
    private String _lastFailure = "";

    DelegateSource(
            File file,
            Conformer conformer,
            String delegate,
            ConformingRecordReaderConfig config,
            boolean continuesOnError)
            throws IOException {
        _continuesOnError = continuesOnError;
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
        boolean hasNext = _split.hasNext() || _delegate.hasNext();
        if (!hasNext && _records > 0 && _failures == _records) {
            throw new IngestionStoppedError(_file + ": the delegate could read none of its " + _records
                    + " records. It threw " + _lastFailure + ". " + FIX);
        }
        return hasNext;
    }

    @Override
    public GenericRow next(GenericRow reuse) throws IOException {
        reuse.clear();
        try {
            if (!_split.hasNext()) {
                _records++;
                GenericRow decoded = decode(reuse);
                if (decoded == null) {
                    return _conformer.rejectUndecodable(new byte[0], 0, 0, reuse);
                }
                List<Supplier<GenericRow>> split = _conformer.split(decoded);
                if (split == null || split.isEmpty()) {
                    return _conformer.conform(decoded);
                }
                _split = split.iterator();
                reuse.clear();
            }
            // Pinot may use the row that it passed, and not the one that is returned.
            reuse.init(_split.next().get());
            return reuse;
        } catch (RejectedRecordException e) {
            throw new RejectedRecordException(_file + ", record " + _records + ": " + e.getMessage(), e.reject());
        }
    }

    /** Null for a record that the delegate cannot read, if the job is to go on. */
    private @Nullable GenericRow decode(GenericRow reuse) throws IOException {
        try {
            return _delegate.next(reuse);
        } catch (RuntimeException e) {
            _failures++;
            _lastFailure = Delegates.describe(e);
            if (_continuesOnError) {
                return null;
            }
            // Without the cause, whose message may quote a value that should be dropped.
            throw new IllegalStateException(
                    _file + ", record " + _records + ": the delegate threw " + _lastFailure + ". " + FIX);
        }
    }

    @Override
    public void rewind() throws IOException {
        _failures = 0;
        _records = 0;
        _split = Collections.emptyIterator();
        _delegate.rewind();
    }

    @Override
    public void close() throws IOException {
        _delegate.close();
    }
}
