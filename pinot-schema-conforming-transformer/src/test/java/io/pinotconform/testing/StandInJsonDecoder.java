package io.pinotconform.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.readers.BaseRecordExtractor;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordExtractorConfig;
import org.apache.pinot.spi.stream.StreamMessageDecoder;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Does the work of Pinot's JSON decoder, which the project does not depend on, with the same two calls into Pinot:
 * the message becomes a map, and each wanted field is converted.
 */
public final class StandInJsonDecoder extends BaseRecordExtractor<Map<String, Object>>
        implements StreamMessageDecoder<byte[]> {
    private Set<String> _wanted = Set.of();

    @Override
    public void init(Map<String, String> properties, Set<String> fieldsToRead, String topic) {
        init(fieldsToRead, null);
    }

    @Override
    public void init(Set<String> fieldsToRead, RecordExtractorConfig config) {
        _wanted = fieldsToRead == null ? Set.of() : Set.copyOf(fieldsToRead);
    }

    @Override
    public GenericRow decode(byte[] message, GenericRow row) {
        return decode(message, 0, message.length, row);
    }

    @Override
    public GenericRow decode(byte[] message, int offset, int length, GenericRow row) {
        try {
            return extract(JsonUtils.bytesToMap(message, offset, length), row);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public GenericRow extract(Map<String, Object> record, GenericRow row) {
        if (_wanted.isEmpty()) {
            record.forEach((field, value) -> put(row, field, value));
        } else {
            _wanted.forEach(field -> put(row, field, record.get(field)));
        }
        return row;
    }

    private void put(GenericRow row, String field, Object value) {
        row.putValue(field, value == null ? null : convert(value));
    }
}
