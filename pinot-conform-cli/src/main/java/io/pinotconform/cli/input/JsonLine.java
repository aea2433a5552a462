package io.pinotconform.cli.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.pinotconform.engine.RejectReason;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.ThresholdingOutputStream;

/** Writes one record's JSON, and gives times the one spelling that they have in every format. */
final class JsonLine {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private JsonLine() {}

    static byte[] of(IOConsumer<JsonGenerator> value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        write(value, bytes);
        return bytes.toByteArray();
    }

    /** A record past the limit is a problem without a text, as its dropped values could not be taken out. */
    static RecordSource.Item of(long line, ReadLimit limit, IOConsumer<JsonGenerator> record) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
        OutputStream limited = new ThresholdingOutputStream(
                limit.bytes(),
                self -> {
                    throw new ReadLimit.Exceeded();
                },
                self -> bytes);
        try {
            write(record, limited);
        } catch (ReadLimit.Exceeded e) {
            return RecordSource.Item.of(
                    line, new Problem(RejectReason.TOO_LARGE.name(), limit.exceededBy("The record"), ""));
        }
        return RecordSource.Item.of(line, bytes.toByteArray());
    }

    private static void write(IOConsumer<JsonGenerator> value, OutputStream bytes) throws IOException {
        try (JsonGenerator out = JSON.createGenerator(bytes)) {
            value.accept(out);
        }
    }

    /** ISO-8601. A local time has no Z. */
    static String timestamp(long count, TimeUnit unit, boolean isUtc) {
        Instant instant = Instant.EPOCH.plus(count, unit.toChronoUnit());
        return isUtc
                ? instant.toString()
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
    }

    /** A count that is no time of day is given as the duration that it is. */
    static String timeOfDay(long count, TimeUnit unit) {
        return count >= 0 && unit.toDays(count) == 0
                ? DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(unit.toNanos(count)))
                : Duration.of(count, unit.toChronoUnit()).toString();
    }
}
