package io.pinotconform.cli.input;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.HexFormat;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet row as JSON, by its logical types. */
final class ParquetJson {
    private ParquetJson() {}

    static void writeObject(Group group, JsonGenerator out) throws IOException {
        out.writeStartObject();
        for (int field = 0; field < group.getType().getFieldCount(); field++) {
            out.writeFieldName(group.getType().getFieldName(field));
            writeField(group, field, out);
        }
        out.writeEndObject();
    }

    private static void writeField(Group group, int field, JsonGenerator out) throws IOException {
        if (group.getType().getType(field).isRepetition(Type.Repetition.REPEATED)) {
            out.writeStartArray();
            for (int i = 0; i < group.getFieldRepetitionCount(field); i++) {
                writeValue(group, field, i, out);
            }
            out.writeEndArray();
        } else if (group.getFieldRepetitionCount(field) == 0) {
            out.writeNull();
        } else {
            writeValue(group, field, 0, out);
        }
    }

    private static void writeValue(Group group, int field, int index, JsonGenerator out) throws IOException {
        Type type = group.getType().getType(field);
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        if (type.isPrimitive()) {
            switch (type.asPrimitiveType().getPrimitiveTypeName()) {
                case BOOLEAN -> out.writeBoolean(group.getBoolean(field, index));
                case FLOAT -> out.writeNumber(group.getFloat(field, index));
                case DOUBLE -> out.writeNumber(group.getDouble(field, index));
                case INT32 -> writeWhole(logical, group.getInteger(field, index), out);
                case INT64 -> writeWhole(logical, group.getLong(field, index), out);
                case INT96 -> out.writeString(instant(NanoTime.fromBinary(group.getInt96(field, index))));
                default -> writeBytes(type.asPrimitiveType(), group.getBinary(field, index), out);
            }
        } else if (logical instanceof ListLogicalTypeAnnotation) {
            writeList(group.getGroup(field, index), out);
        } else if (logical instanceof MapLogicalTypeAnnotation || logical instanceof MapKeyValueTypeAnnotation) {
            writeMap(group.getGroup(field, index), out);
        } else {
            writeObject(group.getGroup(field, index), out);
        }
    }

    /** Older writers repeat the element itself, and today's a wrapper around it. */
    private static void writeList(Group list, JsonGenerator out) throws IOException {
        Type repeated = list.getType().getType(0);
        if (repeated.isPrimitive()
                || repeated.asGroupType().getFieldCount() != 1
                || repeated.asGroupType().getType(0).isRepetition(Type.Repetition.REPEATED)
                || repeated.getName().equals("array")
                || repeated.getName().equals(list.getType().getName() + "_tuple")) {
            writeField(list, 0, out);
            return;
        }
        out.writeStartArray();
        for (int i = 0; i < list.getFieldRepetitionCount(0); i++) {
            writeField(list.getGroup(0, i), 0, out);
        }
        out.writeEndArray();
    }

    private static void writeMap(Group map, JsonGenerator out) throws IOException {
        out.writeStartObject();
        for (int i = 0; i < map.getFieldRepetitionCount(0); i++) {
            Group entry = map.getGroup(0, i);
            out.writeFieldName(key(entry));
            if (entry.getType().getFieldCount() > 1) {
                writeField(entry, 1, out);
            } else {
                out.writeNull();
            }
        }
        out.writeEndObject();
    }

    /** A key that is not text is spelled as its value would be. */
    private static String key(Group entry) throws IOException {
        if (entry.getFieldRepetitionCount(0) == 0) {
            throw new BinaryRows.BadValue("A map has a null key. Give the entry a key, or leave it out.");
        }
        if (isText(entry.getType().getType(0).getLogicalTypeAnnotation())) {
            return BinaryRows.text(entry.getBinary(0, 0).toByteBuffer());
        }
        return StringUtils.unwrap(
                new String(JsonLine.of(out -> writeField(entry, 0, out)), StandardCharsets.UTF_8), '"');
    }

    private static void writeWhole(@Nullable LogicalTypeAnnotation type, long value, JsonGenerator out)
            throws IOException {
        if (type instanceof DecimalLogicalTypeAnnotation decimal) {
            out.writeNumber(BigDecimal.valueOf(value, decimal.getScale()));
        } else if (type instanceof TimestampLogicalTypeAnnotation timestamp) {
            out.writeString(JsonLine.timestamp(value, unit(timestamp.getUnit()), timestamp.isAdjustedToUTC()));
        } else if (type instanceof TimeLogicalTypeAnnotation time) {
            out.writeString(JsonLine.timeOfDay(value, unit(time.getUnit())));
        } else if (LogicalTypeAnnotation.dateType().equals(type)) {
            out.writeString(LocalDate.ofEpochDay(value).toString());
        } else if (type instanceof IntLogicalTypeAnnotation whole && !whole.isSigned()) {
            out.writeNumber(
                    whole.getBitWidth() == Long.SIZE
                            ? Long.toUnsignedString(value)
                            : Integer.toUnsignedString((int) value));
        } else {
            out.writeNumber(value);
        }
    }

    private static void writeBytes(PrimitiveType type, Binary value, JsonGenerator out) throws IOException {
        LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
        if (isText(logical)) {
            out.writeString(BinaryRows.text(value.toByteBuffer()));
        } else if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
            out.writeNumber(new BigDecimal(new BigInteger(value.getBytes()), decimal.getScale()));
        } else if (LogicalTypeAnnotation.float16Type().equals(logical)) {
            out.writeNumber(Float.parseFloat(type.stringifier().stringify(value)));
        } else if (LogicalTypeAnnotation.uuidType().equals(logical)) {
            out.writeString(type.stringifier().stringify(value));
        } else {
            out.writeString(HexFormat.of().formatHex(value.getBytes()));
        }
    }

    private static boolean isText(@Nullable LogicalTypeAnnotation type) {
        return LogicalTypeAnnotation.stringType().equals(type)
                || LogicalTypeAnnotation.enumType().equals(type)
                || LogicalTypeAnnotation.jsonType().equals(type);
    }

    private static TimeUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> TimeUnit.MILLISECONDS;
            case MICROS -> TimeUnit.MICROSECONDS;
            case NANOS -> TimeUnit.NANOSECONDS;
        };
    }

    /** Spark lets its count of microseconds overflow when it writes a far year, and the same overflow undoes that. */
    private static String instant(NanoTime time) {
        long day = LocalDate.EPOCH
                .with(JulianFields.JULIAN_DAY, time.getJulianDay())
                .toEpochDay();
        long nanos = time.getTimeOfDayNanos();
        long micros = day * TimeUnit.DAYS.toMicros(1) + nanos / 1000;
        return Instant.EPOCH
                .plus(micros, ChronoUnit.MICROS)
                .plusNanos(nanos % 1000)
                .toString();
    }
}
