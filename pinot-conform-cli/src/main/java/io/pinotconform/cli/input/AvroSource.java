package io.pinotconform.cli.input;

import com.fasterxml.jackson.core.JsonGenerator;
import io.pinotconform.engine.RejectReason;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableFileInput;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Decoder;
import org.apache.avro.util.Utf8;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The records of an Avro container file. */
final class AvroSource implements RecordSource {
    private static final String UNKNOWN_CODEC = "Unrecognized codec: ";

    /** The fast reader makes objects of the classes that a file's schema names. */
    private final GenericData _data = new GenericData().setFastReaderEnabled(false);

    private final DataFileReader<Object> _reader;
    private final ReadLimit _limit;
    private final long _size;
    private long _row;

    AvroSource(Path file, ReadLimit limit) throws IOException {
        _limit = limit;
        _size = Files.size(file);
        SeekableFileInput in = new SeekableFileInput(file.toFile());
        try {
            _reader = new DataFileReader<>(in, new ExactReader(_data));
        } catch (IOException | RuntimeException e) {
            IOUtils.closeQuietly(in);
            throw BinaryRows.refusal(e, whyNoHeader(e));
        }
    }

    private String whyNoHeader(Exception thrown) {
        if (_size == 0) {
            return "The file is empty. Load it once it is written.";
        }
        if (thrown instanceof EOFException) {
            return "The file is cut short in its Avro header. Load it once it is whole.";
        }
        String words = String.valueOf(thrown.getMessage());
        if (words.startsWith("Not an Avro data file")) {
            return "It is not an Avro container file. Name its format with --format.";
        }
        if (words.startsWith(UNKNOWN_CODEC)) {
            return "It is compressed with " + words.substring(UNKNOWN_CODEC.length()) + ", which cannot be read. Write"
                    + " it again with deflate, Snappy, bzip2, xz or zstandard.";
        }
        return BinaryRows.damaged("its Avro header holds no valid schema");
    }

    @Override
    public @Nullable Item read() {
        try {
            return readRecord();
        } catch (IOException | RuntimeException e) {
            throw BinaryRows.refusal(e, BinaryRows.damaged("the Avro block after record " + _row + " is malformed"));
        }
    }

    private @Nullable Item readRecord() throws IOException {
        if (!_reader.hasNext()) {
            // The library takes a cut block for the end.
            if (_reader.previousSync() != _size) {
                throw new BadInput("The file is cut short after record " + _row + ". Load it once it is whole.");
            }
            return null;
        }
        Object datum = _reader.next();
        Item item = BinaryRows.item(++_row, _limit, out -> write(_reader.getSchema(), datum, out));
        byte[] json = item.json();
        if (item.problem() != null || json[0] == '{') {
            return item;
        }
        // An array may hold dropped paths, and a string what is to be redacted.
        String raw = json[0] == '[' || json[0] == '"' ? "" : new String(json, StandardCharsets.UTF_8);
        return Item.of(
                _row,
                new Problem(
                        RejectReason.NOT_AN_OBJECT.name(), "The value is no record or map. Wrap it in a record.", raw));
    }

    private void write(Schema schema, @Nullable Object value, JsonGenerator out) throws IOException {
        if (value == null) {
            out.writeNull();
            return;
        }
        switch (schema.getType()) {
            case UNION -> write(schema.getTypes().get(_data.resolveUnion(schema, value)), value, out);
            case RECORD -> {
                out.writeStartObject();
                for (Schema.Field field : schema.getFields()) {
                    out.writeFieldName(field.name());
                    write(field.schema(), ((GenericRecord) value).get(field.pos()), out);
                }
                out.writeEndObject();
            }
            case MAP -> {
                out.writeStartObject();
                for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                    out.writeFieldName(text(entry.getKey()));
                    write(schema.getValueType(), entry.getValue(), out);
                }
                out.writeEndObject();
            }
            case ARRAY -> {
                out.writeStartArray();
                for (Object element : (Collection<?>) value) {
                    write(schema.getElementType(), element, out);
                }
                out.writeEndArray();
            }
            case BYTES -> {
                byte[] bytes = new byte[((ByteBuffer) value).remaining()];
                ((ByteBuffer) value).get(bytes);
                writeBytes(schema, bytes, out);
            }
            case FIXED -> writeBytes(schema, ((GenericFixed) value).bytes(), out);
            case INT, LONG -> writeWhole(schema.getLogicalType(), ((Number) value).longValue(), out);
            case FLOAT, DOUBLE, BOOLEAN -> out.writeObject(value);
            default -> out.writeString(text(value));
        }
    }

    private static String text(Object value) {
        return value instanceof Utf8 utf8
                ? BinaryRows.text(ByteBuffer.wrap(utf8.getBytes(), 0, utf8.getByteLength()))
                : value.toString();
    }

    private static void writeBytes(Schema schema, byte[] bytes, JsonGenerator out) throws IOException {
        LogicalType type = schema.getLogicalType();
        if (type instanceof LogicalTypes.Decimal decimal) {
            out.writeNumber(new BigDecimal(new BigInteger(bytes), decimal.getScale()));
        } else if (type instanceof LogicalTypes.BigDecimal) {
            out.writeNumber(new Conversions.BigDecimalConversion().fromBytes(ByteBuffer.wrap(bytes), schema, type));
        } else if (type instanceof LogicalTypes.Uuid) {
            out.writeString(new Conversions.UUIDConversion()
                    .fromFixed(new GenericData.Fixed(schema, bytes), schema, type)
                    .toString());
        } else {
            out.writeString(HexFormat.of().formatHex(bytes));
        }
    }

    private static void writeWhole(@Nullable LogicalType type, long value, JsonGenerator out) throws IOException {
        String name = type == null ? "" : type.getName();
        TimeUnit unit = name.endsWith("-millis")
                ? TimeUnit.MILLISECONDS
                : name.endsWith("-micros") ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS;
        if (name.equals("date")) {
            out.writeString(LocalDate.ofEpochDay(value).toString());
        } else if (name.startsWith("time-")) {
            out.writeString(JsonLine.timeOfDay(value, unit));
        } else if (name.contains("timestamp-")) {
            out.writeString(JsonLine.timestamp(value, unit, !name.startsWith("local-")));
        } else {
            out.writeNumber(value);
        }
    }

    @Override
    public double progress() {
        return (double) _reader.previousSync() / _size;
    }

    @Override
    public void close() throws IOException {
        _reader.close();
    }

    /** Leaves strings as bytes whatever the schema asks for, and a map's keys in their order. */
    private static final class ExactReader extends GenericDatumReader<Object> {
        ExactReader(GenericData data) {
            super(null, null, data);
        }

        @Override
        protected Object readString(Object old, Schema expected, Decoder in) throws IOException {
            return in.readString(null);
        }

        @Override
        protected Object newMap(Object old, int size) {
            return new LinkedHashMap<>();
        }
    }
}
