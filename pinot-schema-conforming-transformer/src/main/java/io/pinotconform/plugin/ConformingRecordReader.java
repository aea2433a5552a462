package io.pinotconform.plugin;

import io.pinotconform.compat.FieldRequest;
import io.pinotconform.config.ConfigException;
import io.pinotconform.config.Internal;
import io.pinotconform.engine.ConformListener;
import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.plugin.minion.TaskTable;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordReader;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.jspecify.annotations.Nullable;

/**
 * The route for batch jobs. It reads JSON files itself, or wraps the reader that {@code delegate} names. A bad record
 * makes {@link #next} throw, which Pinot passes over if the table has {@code continueOnError}.
 */
public final class ConformingRecordReader implements RecordReader {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable ConformPlan _plan;
    private final transient @Nullable ConformListener _listener;
    private transient @Nullable RowSource _source;
    private transient @Nullable Conformer _conformer;
    private transient @Nullable FirstTimestampLookup _firstTime;
    private transient @Nullable Object _fallbackTime;

    /** For Pinot, which then passes a {@link ConformingRecordReaderConfig} with the two URIs. */
    public ConformingRecordReader() {
        _plan = null;
        _listener = null;
    }

    /** For a program that has the plan already. It then needs a config only for a delegate. */
    public ConformingRecordReader(ConformPlan plan) {
        _plan = plan;
        _listener = null;
    }

    /** The listener hears a record each time that it is read, and Pinot's segment builder reads its input twice. */
    public ConformingRecordReader(ConformPlan plan, ConformListener listener) {
        _plan = plan;
        _listener = listener;
    }

    @Override
    public void init(File dataFile, @Nullable Set<String> fieldsToRead, @Nullable RecordReaderConfig readerConfig)
            throws IOException {
        ConformingRecordReaderConfig config = readerConfig instanceof ConformingRecordReaderConfig
                ? (ConformingRecordReaderConfig) readerConfig
                : new ConformingRecordReaderConfig();
        String delegate = config.getDelegate();
        if (delegate == null && !config.getDelegateConfigs().isEmpty()) {
            throw new ConfigException(List.of("The reader's configs have the unknown keys "
                    + config.getDelegateConfigs().keySet()
                    + ". Its own are schemaURI, tableConfigURI, delegate and delegateConfigClass;"
                    + " others need a delegate."));
        }
        ConformPlan plan = _plan == null ? loadPlan(config) : _plan;
        if (fieldsToRead != null && FieldRequest.isPinots(fieldsToRead)) {
            TaskTable.whyNotBuilt(plan.roles().schema().getPhysicalColumnNames(), fieldsToRead)
                    .ifPresent(problem -> {
                        throw new ConfigException(List.of(problem));
                    });
        }
        Conformer conformer = plan.newConformer(
                _listener == null ? new TableMonitor(plan.roles().tableConfig().getTableName()) : _listener);
        close();
        IOFunction<Conformer, RowSource> opener = each -> delegate == null
                ? new JsonFileSource(dataFile, each)
                : new DelegateSource(
                        dataFile,
                        each,
                        delegate,
                        config,
                        plan.roles().ingestionConfig().isContinueOnError());
        _source = opener.apply(conformer);
        _conformer = conformer;
        _firstTime = new FirstTimestampLookup(plan, opener);
        startPass();
    }

    private void startPass() {
        Objects.requireNonNull(_conformer).startBatch(() -> ObjectUtils.firstNonNull(firstTime(), _fallbackTime));
    }

    /** The first value that a record of the file gives the time column, or null. It does not move the reader. */
    @Internal
    public @Nullable Object firstTime() {
        return _firstTime == null ? null : _firstTime.get();
    }

    /** The stand-in if no record of the file has a time, such as another file's {@link #firstTime}. */
    @Internal
    public void setFallbackTime(@Nullable Object time) {
        _fallbackTime = time;
    }

    private static ConformPlan loadPlan(ConformingRecordReaderConfig config) {
        String schemaUri = config.getSchemaURI();
        String tableConfigUri = config.getTableConfigURI();
        if (schemaUri == null || tableConfigUri == null) {
            throw new ConfigException(
                    List.of("Pinot gives a record reader no schema. In the job's recordReaderSpec, set"
                            + " configClassName to " + ConformingRecordReaderConfig.class.getName()
                            + ", and both schemaURI and tableConfigURI in configs."));
        }
        return ConformPlan.of(TableFiles.tableConfig(tableConfigUri), TableFiles.schema(schemaUri));
    }

    @Override
    public boolean hasNext() {
        return source().hasNext();
    }

    @Override
    public GenericRow next(GenericRow reuse) throws IOException {
        return source().next(reuse);
    }

    @Override
    public void rewind() throws IOException {
        source().rewind();
        startPass();
    }

    @Override
    public void close() throws IOException {
        if (_source != null) {
            _source.close();
        }
    }

    private RowSource source() {
        if (_source == null) {
            throw new IllegalStateException("Call init before reading.");
        }
        return _source;
    }
}
