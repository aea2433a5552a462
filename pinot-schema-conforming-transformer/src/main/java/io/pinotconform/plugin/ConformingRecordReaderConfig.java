package io.pinotconform.plugin;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.pinot.spi.data.readers.RecordReaderConfig;
import org.jspecify.annotations.Nullable;

/** The {@code configs} of a job spec's {@code recordReaderSpec}, for {@link ConformingRecordReader}. */
public final class ConformingRecordReaderConfig implements RecordReaderConfig, Serializable {
    private static final long serialVersionUID = 1L;

    private final Map<String, Object> _delegateConfigs = new LinkedHashMap<>();
    private @Nullable String _schemaUri;
    private @Nullable String _tableConfigUri;
    private @Nullable String _delegate;
    private @Nullable String _delegateConfigClass;

    public @Nullable String getSchemaURI() {
        return _schemaUri;
    }

    public void setSchemaURI(@Nullable String schemaUri) {
        _schemaUri = schemaUri;
    }

    public @Nullable String getTableConfigURI() {
        return _tableConfigUri;
    }

    public void setTableConfigURI(@Nullable String tableConfigUri) {
        _tableConfigUri = tableConfigUri;
    }

    /** The class of the reader to wrap. Without one, the input is read as JSON. */
    public @Nullable String getDelegate() {
        return _delegate;
    }

    public void setDelegate(@Nullable String delegate) {
        _delegate = delegate;
    }

    /** The delegate's config class. It is needed only for a reader that is not one of Pinot's own. */
    public @Nullable String getDelegateConfigClass() {
        return _delegateConfigClass;
    }

    public void setDelegateConfigClass(@Nullable String delegateConfigClass) {
        _delegateConfigClass = delegateConfigClass;
    }

    /** All other keys, which are bound to the delegate's config class. */
    @JsonAnyGetter
    public Map<String, Object> getDelegateConfigs() {
        return _delegateConfigs;
    }

    @JsonAnySetter
    public void setDelegateConfig(String key, Object value) {
        _delegateConfigs.put(key, value);
    }
}
