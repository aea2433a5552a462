package io.pinotconform.it.realtime;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.pinot.spi.data.readers.BaseRecordExtractor;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.data.readers.RecordExtractorConfig;
import org.apache.pinot.spi.stream.StreamMessageDecoder;

/**
 * Does the work of Pinot's simple Avro decoder, which is no dependency: it reads binary Avro of the schema in the
 * decoder property {@code schema}, and converts the values with Pinot's own extractor.
 */
public final class StandInAvroDecoder extends BaseRecordExtractor<GenericRecord>
        implements StreamMessageDecoder<byte[]> {
    private static final long serialVersionUID = 1L;

    private transient GenericDatumReader<GenericRecord> _reader;
    private transient Set<String> _wanted;

    @Override
    public void init(Map<String, String> properties, Set<String> fieldsToRead, String topic) {
        _reader = new GenericDatumReader<>(new org.apache.avro.Schema.Parser().parse(properties.get("schema")));
        init(fieldsToRead, null);
    }

    @Override
    public void init(Set<String> fieldsToRead, RecordExtractorConfig config) {
        _wanted = fieldsToRead;
    }

    @Override
    public GenericRow decode(byte[] message, GenericRow row) {
        return decode(message, 0, message.length, row);
    }

    @Override
    public GenericRow decode(byte[] message, int offset, int length, GenericRow row) {
        try {
            return extract(_reader.read(null, DecoderFactory.get().binaryDecoder(message, offset, length, null)), row);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public GenericRow extract(GenericRecord record, GenericRow row) {
        convertRecord(record).forEach((field, value) -> {
            if (_wanted.isEmpty() || _wanted.contains(field)) {
                row.putValue((String) field, value);
            }
        });
        return row;
    }

    @Override
    protected boolean isRecord(Object value) {
        return value instanceof GenericRecord;
    }

    @Override
    protected Map<Object, Object> convertRecord(Object value) {
        GenericRecord record = (GenericRecord) value;
        Map<Object, Object> members = new HashMap<>();
        record.getSchema().getFields().forEach(field -> {
            Object member = record.get(field.pos());
            members.put(field.name(), member == null ? null : convert(member));
        });
        return members;
    }
}
