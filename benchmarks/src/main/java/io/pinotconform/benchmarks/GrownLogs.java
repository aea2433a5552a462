package io.pinotconform.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Grows a log by copies. A value that occurs once at its path, such as an id or a time, is made new in each copy, so
 * that an index meets as many new values as it would in a longer log.
 */
final class GrownLogs {
    private static final Pattern DATE_FIRST = Pattern.compile("(?s)\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])T.*");
    private static final int DATE_CHARS = 10;

    /** Added to a whole number for each copy. It is prime, and small enough to keep most numbers in their type. */
    private static final long STEP = 1_000_003;

    private final Map<List<String>, Integer> _counts = new HashMap<>();

    private GrownLogs() {}

    /** The log, and as many whole copies as it takes to reach this size. */
    static List<byte[]> grow(List<byte[]> messages, long bytes) throws IOException {
        GrownLogs log = new GrownLogs();
        for (byte[] message : messages) {
            log.count(message);
        }
        long size = messages.stream().mapToLong(message -> message.length).sum();
        List<byte[]> grown = new ArrayList<>(messages);
        for (int copy = 1; copy * size < bytes; copy++) {
            for (byte[] message : messages) {
                grown.add(log.copy(message, copy));
            }
        }
        return grown;
    }

    private void count(byte[] message) throws IOException {
        try (JsonParser in = JsonUtils.DEFAULT_READER.createParser(message)) {
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                if (token.isScalarValue()) {
                    _counts.merge(pathAndValue(in), 1, Integer::sum);
                }
            }
        }
    }

    private static List<String> pathAndValue(JsonParser in) throws IOException {
        List<String> parts = new ArrayList<>(List.of(in.getText()));
        for (JsonStreamContext level = in.getParsingContext(); !level.inRoot(); level = level.getParent()) {
            parts.add(level.inObject() ? level.getCurrentName() : "");
        }
        return parts;
    }

    private byte[] copy(byte[] message, int copy) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonParser in = JsonUtils.DEFAULT_READER.createParser(message);
                JsonGenerator out = JsonUtils.DEFAULT_WRITER.createGenerator(text)) {
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                boolean isNew = token.isScalarValue() && _counts.getOrDefault(pathAndValue(in), 0) == 1;
                if (token.isNumeric()) {
                    out.writeNumber(isNew ? newNumber(in, copy) : in.getText());
                } else if (isNew && token == JsonToken.VALUE_STRING) {
                    out.writeString(newString(in.getText(), copy));
                } else {
                    out.copyCurrentEvent(in);
                }
            }
        }
        return text.toString().getBytes(UTF_8);
    }

    private static String newNumber(JsonParser in, int copy) throws IOException {
        return in.hasToken(JsonToken.VALUE_NUMBER_INT)
                ? in.getBigIntegerValue().add(BigInteger.valueOf(copy * STEP)).toString()
                : new BigDecimal(in.getText())
                        .add(BigDecimal.valueOf(copy * 1000L))
                        .toString();
    }

    /** A time stays a time, some days later. */
    private static String newString(String text, int copy) {
        return DATE_FIRST.matcher(text).matches()
                ? LocalDate.parse(text.substring(0, DATE_CHARS)).plusDays(copy) + text.substring(DATE_CHARS)
                : text + "-" + copy;
    }

    /** Writes a set, grown to a number of megabytes, to a file of JSON Lines. */
    public static void main(String[] arguments) throws IOException {
        LogSet set = LogSet.load(arguments[0]).grown(Integer.parseInt(arguments[1]));
        Files.writeString(Path.of(arguments[2]), set.asFile());
    }
}
