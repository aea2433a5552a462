package io.pinotconform.engine.internal.framing;

import io.pinotconform.config.PathPattern;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Keeps dropped and hashed values out of malformed text, which has no paths. A value stands after its key, so the text
 * is cut where it first names the last key of a pattern. Immutable.
 */
final class DroppedKeys {
    static final String MARK = " [the rest may hold a dropped value]";
    private static final String NOTHING = "(?!)";

    /** It matches Latin-1 text, in which each character is one byte of the input. */
    private final Pattern _mention;

    DroppedKeys(List<PathPattern> patterns) {
        _mention = Pattern.compile(
                patterns.isEmpty()
                        ? NOTHING
                        : patterns.stream().map(DroppedKeys::lastKey).distinct().collect(Collectors.joining("|")));
    }

    boolean isIn(byte[] text) {
        return _mention.matcher(new String(text, StandardCharsets.ISO_8859_1)).find();
    }

    byte[] cut(byte[] text) {
        String latin1 = new String(text, StandardCharsets.ISO_8859_1);
        Matcher mention = _mention.matcher(StringUtils.removeEnd(latin1, MARK));
        return mention.find()
                ? (latin1.substring(0, mention.end()) + MARK).getBytes(StandardCharsets.ISO_8859_1)
                : text;
    }

    /** A pattern of wildcards alone gives an expression that matches at once. */
    private static String lastKey(PathPattern pattern) {
        return PathPattern.split(pattern.toString()).stream()
                .filter(key -> !key.isEmpty() && !key.startsWith("*"))
                .reduce((earlier, later) -> later)
                .map(key -> key.codePoints()
                        .mapToObj(DroppedKeys::spellings)
                        .collect(Collectors.joining("", "(?<![A-Za-z])", "(?![A-Za-z0-9_])")))
                .orElse("");
    }

    /**
     * A character as it is, after a backslash, or as hex escapes. Each string that it is nested in doubles the
     * backslashes.
     */
    private static String spellings(int codePoint) {
        String character = Character.toString(codePoint);
        String bytes = new String(character.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        String escapes = character
                .chars()
                .mapToObj(unit -> String.format("\\\\{1,8}u(?i:%04x)", unit))
                .collect(Collectors.joining());
        return "(?:\\\\{0,8}" + Pattern.quote(bytes) + "|" + escapes + ")";
    }
}
