package io.pinotconform.engine.internal.framing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.json.JsonText;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/**
 * One line of a container's log, which holds all or part of a line that the container wrote. It is kept as the JSON
 * that Docker writes, in three parts. Each char stands for a byte, which leaves bad UTF-8 to the scanner. Immutable.
 */
final class LinePiece {
    static final Pattern CRI = Pattern.compile(
            "^(\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(?:Z|[+-][\\d:]+)) (stdout|stderr) ([FP])(?::\\S*)?(?: |$)",
            Pattern.MULTILINE | Pattern.UNIX_LINES);

    static final Pattern DOCKER = Pattern.compile("\"log\" *: *\"");

    /** Docker cuts at 16 KiB. A tool that writes its format may stop up to three bytes before, at a character. */
    static final int MIN_CUT_BYTES = (16 << 10) - 3;

    private static final int MAX_CUT_CHARACTERS = 16 << 10;
    private static final List<String> STREAMS = List.of("stdout", "stderr");

    /** What a piece says of the line's end. */
    enum Ending {
        ENDS,
        GOES_ON,
        /** No line break, and the length at which Docker cuts. Another writer's whole line can look the same. */
        MAY_GO_ON,
        /** No line break, and another length: a container's last words, or another writer's whole line. */
        UNMARKED
    }

    private final String _before;
    private final String _log;
    private final String _after;
    private final JsonNode _fields;
    private final Ending _ending;

    private LinePiece(String before, String log, String after, JsonNode fields, Ending ending) {
        _before = before;
        _log = log;
        _after = after;
        _fields = fields;
        _ending = ending;
    }

    /** Null if the line is not one of CRI. */
    static @Nullable LinePiece ofCri(String line) {
        Matcher prefix = CRI.matcher(line);
        if (!prefix.lookingAt()) {
            return null;
        }
        StringBuilder log = new StringBuilder();
        JsonStringEncoder.getInstance().quoteAsString(line.substring(prefix.end()), log);
        return new LinePiece(
                "{\"log\":\"",
                log.toString(),
                "\",\"stream\":\"" + prefix.group(2) + "\",\"time\":\"" + prefix.group(1) + "\"}",
                JsonUtils.newObjectNode().put("stream", prefix.group(2)),
                prefix.group(3).equals("P") ? Ending.GOES_ON : Ending.ENDS);
    }

    /** Null unless the line has Docker's fields and no others. */
    static @Nullable LinePiece ofDocker(String line) {
        Matcher key = DOCKER.matcher(line);
        if (!key.find()) {
            return null;
        }
        int end = key.end();
        while (end < line.length() && line.charAt(end) != '"') {
            end += line.charAt(end) == '\\' ? 2 : 1;
        }
        if (end >= line.length()) {
            return null;
        }
        String before = line.substring(0, key.end());
        String log = line.substring(key.end(), end);
        String after = line.substring(end);
        JsonNode fields = parse(before + after);
        String text = textOf(log);
        if (fields == null || text == null || !isDockers(fields)) {
            return null;
        }
        return new LinePiece(before, log, after, fields, endingOf(text));
    }

    /** What a {@link #log} stands for, or null if it is malformed. */
    static @Nullable String textOf(String log) {
        String json = utf8('"' + log + '"');
        byte[] bytes = json.getBytes(UTF_8);
        return JsonText.isJson(json) ? JsonText.decode(bytes, 0, bytes.length) : null;
    }

    private static String utf8(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    private static @Nullable JsonNode parse(String json) {
        String decoded = utf8(json).strip();
        try {
            return JsonText.isJson(decoded) ? JsonUtils.stringToJsonNode(decoded) : null;
        } catch (IOException e) {
            return null;
        }
    }

    private static boolean isDockers(JsonNode fields) {
        return fields.size() == (fields.path("attrs").isObject() ? 4 : 3)
                && "".equals(fields.path("log").textValue())
                && STREAMS.contains(fields.path("stream").asText())
                && fields.path("time").isTextual();
    }

    /** Docker writes U+FFFD for each byte of a character that it cut, so the length in bytes is known only roughly. */
    private static Ending endingOf(String text) {
        if (text.endsWith("\n")) {
            return Ending.ENDS;
        }
        return text.getBytes(UTF_8).length >= MIN_CUT_BYTES
                        && text.codePointCount(0, text.length()) <= MAX_CUT_CHARACTERS
                ? Ending.MAY_GO_ON
                : Ending.UNMARKED;
    }

    String stream() {
        return _fields.path("stream").asText();
    }

    Ending ending() {
        return _ending;
    }

    /** The text as it stands in a JSON string. */
    String log() {
        return _log;
    }

    /** Appends this piece's record, with another text. */
    void appendWithLog(String log, StringBuilder out) {
        out.append(_before).append(log).append(_after);
    }

    boolean hasAttrsOf(LinePiece other) {
        return _fields.path("attrs").equals(other._fields.path("attrs"));
    }

    /** Docker gives all the pieces of a line the time of the first. CRI marks them, so their times do not count. */
    boolean hasTimeOf(LinePiece other) {
        return _fields.path("time").equals(other._fields.path("time"));
    }
}
