package io.pinotconform.plugin;

import io.pinotconform.engine.ConformPlan;
import io.pinotconform.engine.Conformer;
import io.pinotconform.engine.RejectedRecordException;
import io.pinotconform.engine.internal.inspect.SetUpChecks;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.data.Schema;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.StreamConfig;
import org.apache.pinot.spi.stream.StreamMessageDecoder;
import org.jspecify.annotations.Nullable;

/**
 * The route for realtime tables. It reads JSON messages itself, or wraps the decoder that the decoder property
 * {@code delegate} names. Pinot makes one for each consuming segment, and uses it on one thread.
 */
public final class ConformingMessageDecoder implements StreamMessageDecoder<byte[]> {
    private @Nullable TableMonitor _monitor;
    private @Nullable Conformer _conformer;
    private @Nullable StreamMessageDecoder<byte[]> _delegate;

    @Override
    public void init(Map<String, String> properties, Set<String> fieldsToRead, String topicName) {
        throw new UnsupportedOperationException("ConformingMessageDecoder needs the table config and the schema. Call"
                + " the init that takes them, as Pinot 1.3 and later do.");
    }

    @Override
    public void init(
            @Nullable Set<String> fieldsToRead,
            @Nullable StreamConfig streamConfig,
            TableConfig tableConfig,
            Schema schema)
            throws Exception {
        _monitor = new TableMonitor(tableConfig.getTableName());
        ConformPlan plan = ConformPlan.of(tableConfig, schema);
        SetUpChecks.refuseUnsafe(plan.roles());
        _conformer = plan.newConformer(_monitor);
        _conformer.startStream();
        String delegateName = streamConfig == null
                ? null
                : streamConfig.getDecoderProperties().get("delegate");
        _delegate = null;
        if (streamConfig != null && delegateName != null) {
            // A delegate is given the payloads that Pinot would have given it.
            @SuppressWarnings("unchecked")
            StreamMessageDecoder<byte[]> delegate =
                    Delegates.create(delegateName, StreamMessageDecoder.class, getClass());
            // No field names means all fields.
            delegate.init(Set.of(), streamConfig, tableConfig, schema);
            _delegate = delegate;
        }
    }

    @Override
    public @Nullable GenericRow decode(byte[] payload, GenericRow destination) {
        return decode(payload, 0, payload.length, destination);
    }

    /** Null for a rejected message, which Pinot counts without logging it. */
    @Override
    public @Nullable GenericRow decode(byte[] payload, int offset, int length, GenericRow destination) {
        if (_conformer == null) {
            throw new IllegalStateException("Call init before decode.");
        }
        try {
            if (_delegate == null) {
                return _conformer.conform(payload, offset, length, destination);
            }
            GenericRow decoded = decodeWith(_delegate, payload, offset, length, destination);
            return decoded == null
                    ? _conformer.rejectUndecodable(payload, offset, length, destination)
                    : _conformer.conform(decoded);
        } catch (RejectedRecordException e) {
            return null;
        }
    }

    private @Nullable GenericRow decodeWith(
            StreamMessageDecoder<byte[]> delegate, byte[] payload, int offset, int length, GenericRow destination) {
        try {
            destination.clear();
            return delegate.decode(payload, offset, length, destination);
        } catch (RuntimeException e) {
            // Pinot would log it without a rate limit, and decoders quote the payload in their messages.
            Objects.requireNonNull(_monitor).delegateFailed(e);
            return null;
        }
    }
}
