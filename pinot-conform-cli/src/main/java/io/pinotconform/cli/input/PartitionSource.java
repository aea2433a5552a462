package io.pinotconform.cli.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.pinotconform.config.internal.Jackson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds the fields of a file's Hive folders to each record that does not have them. */
final class PartitionSource implements RecordSource {

    private final RecordSource _records;
    private final Map<String, String> _fields;

    PartitionSource(RecordSource records, Map<String, String> fields) {
        _records = records;
        _fields = fields;
    }

    @Override
    public @Nullable Item read() throws IOException {
        Item item = _records.read();
        return item == null || item.problem() != null
                ? item
                : new Item(item.line(), withFields(item.json()), null, item.isRepaired());
    }

    /** The record's own bytes stay as they are, so that its numbers keep their spelling. */
    private byte[] withFields(byte[] json) throws IOException {
        Map<String, String> missing = new LinkedHashMap<>(_fields);
        boolean isEmpty = true;
        // As characters, since the parser of bytes refuses a key with half a surrogate pair.
        try (JsonParser record = Jackson.STREAMS.createParser(new String(json, StandardCharsets.UTF_8))) {
            if (record.nextToken() != JsonToken.START_OBJECT) {
                return json;
            }
            while (record.nextValue() != JsonToken.END_OBJECT) {
                isEmpty = false;
                missing.remove(record.currentName());
                record.skipChildren();
            }
        }
        if (missing.isEmpty()) {
            return json;
        }
        byte[] added = JsonLine.of(out -> {
            out.writeStartObject();
            for (Map.Entry<String, String> field : missing.entrySet()) {
                out.writeStringField(field.getKey(), field.getValue());
            }
            out.writeEndObject();
        });
        if (isEmpty) {
            return added;
        }
        ByteArrayOutputStream joined = new ByteArrayOutputStream(json.length + added.length);
        joined.write(json, 0, json.length - 1);
        joined.write(',');
        joined.write(added, 1, added.length - 1);
        return joined.toByteArray();
    }

    @Override
    public List<String> notes() {
        return _records.notes();
    }

    @Override
    public double progress() {
        return _records.progress();
    }

    @Override
    public void close() throws IOException {
        _records.close();
    }
}
