package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.pinotconform.json.JsonText;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A line of a log that is not JSON. It travels as a record whose first member holds it, until {@link LineFields} gives
 * it its fields, and a row that kept its shape is restored to such a record.
 */
public final class TextLine {
    /** No writer of JSON escapes a dollar sign, which tells this key from a record's own {@code $line}. */
    static final String START = "{\"\\" + "u0024line\":";

    private static final byte[] START_BYTES = START.getBytes(UTF_8);

    /** An object, an array of records, a string alone, or a member that has lost its object. */
    private static final Pattern JSON = Pattern.compile(
            "\\s*+(?:\\{|\\[\\s*+(?:[{\"\\]]|\\z)|(?:null\\s*+)?\\z|\"(?:[^\"\\\\]++|\\\\.)*+\"\\s*+(?::|,?\\s*+\\z))");

    private static final Pattern BINARY = Pattern.compile("[\\x00-\\x06\\x0E-\\x1A]");

    private TextLine() {}

    /** Whether these bytes, which may be only the start of a long line, are for the JSON scanner to judge. */
    public static boolean beginsAsJson(byte[] in, int from, int to) {
        return JSON.matcher(new String(in, from, to - from, ISO_8859_1)).lookingAt();
    }

    /**
     * The record that holds a line, less its line break. Null if the line is JSON, a piece of it, or binary. Throws a
     * {@link BadJsonException} for malformed JSON behind a prefix. Whether it is UTF-8 is left to the scanner.
     */
    public static byte @Nullable [] wrap(byte[] in, int from, int to) {
        String line = StringUtils.chomp(new String(in, from, to - from, ISO_8859_1));
        if (JSON.matcher(line).lookingAt() || BINARY.matcher(line).find()) {
            return null;
        }
        if (LineFields.of(line).isPlain() && KeylessValue.endIn(line) > 0) {
            return null;
        }
        return (START + '"' + new String(JsonStringEncoder.getInstance().quoteAsString(line)) + "\"}")
                .getBytes(ISO_8859_1);
    }

    public static boolean isWrapped(byte[] in, int start, int end) {
        int value = start + START_BYTES.length;
        return value < end && Arrays.equals(in, start, value, START_BYTES, 0, START_BYTES.length) && in[value] == '"';
    }

    /** The line, if the record holds one and nothing else. Any other text is returned as it is. */
    public static String unwrap(String record) {
        String line = record.startsWith(START + '"') && record.endsWith("}")
                ? record.substring(START.length(), record.length() - 1)
                : "";
        if (!JsonText.isJson(line)) {
            return record;
        }
        byte[] quoted = line.getBytes(UTF_8);
        return JsonText.decode(quoted, 0, quoted.length);
    }
}
