package io.pinotconform.engine.internal.framing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.engine.internal.reshape.SecretKeys;
import io.pinotconform.engine.internal.reshape.TextRedactor;
import io.pinotconform.json.JsonText;
import java.util.Arrays;
import java.util.Collection;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Applies {@code patternsToRedact} to text whose strings cannot be told for certain. Immutable. */
final class MalformedText {
    /** The text is no longer what was sent, and this also keeps it from being replayed. */
    private static final String DECODED = " [shown with its escapes decoded]";

    /** At any depth of strings in strings. UTF-16 has a NUL beside each ASCII character. */
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\{1,8}(?:u(\\p{XDigit}{4})|x(\\p{XDigit}{2})|([\"/bfnrt]))|\\x00");

    private final TextRedactor _redactor;

    MalformedText(Collection<String> patterns) {
        _redactor = new TextRedactor(patterns);
    }

    /**
     * The same array if it has nothing to redact. One that {@code isCutOff} loses its last word, which may begin a
     * match.
     */
    byte[] redact(byte[] bytes, boolean isCutOff) {
        if (!_redactor.isOn()) {
            return bytes;
        }
        String whole = new String(bytes, UTF_8);
        String ending = whole.endsWith(SecretKeys.MARK) ? SecretKeys.MARK : whole.endsWith(DECODED) ? DECODED : "";
        String text = StringUtils.removeEnd(whole, ending);
        String decoded = ESCAPE.matcher(text).replaceAll(escape -> Matcher.quoteReplacement(decode(escape)));
        String redacted = redactPieces(decoded);
        boolean isDecoded = !redacted.equals(decoded) && !decoded.equals(text);
        String result = redacted.equals(decoded) ? text : redacted;
        if (isCutOff && ending.isEmpty() && startOfLastWord(result) < result.length()) {
            result = result.substring(0, startOfLastWord(result)) + SecretKeys.MARK;
        } else {
            result += isDecoded && ending.isEmpty() ? DECODED : ending;
        }
        return result.equals(whole) ? bytes : result.getBytes(UTF_8);
    }

    /** A match may span quotes, or be anchored to the ends of what stands between two. */
    private String redactPieces(String text) {
        return Arrays.stream(_redactor.redact(text).split("\"", -1))
                .map(_redactor::redact)
                .collect(Collectors.joining("\""));
    }

    private static String decode(MatchResult escape) {
        String hex = escape.group(1) != null ? escape.group(1) : escape.group(2);
        if (hex != null) {
            return String.valueOf((char) Integer.parseInt(hex, 16));
        }
        return escape.group(3) == null ? "" : StringUtils.replaceChars(escape.group(3), "bfnrt", "\b\f\n\r\t");
    }

    /** Groups of digits count as one word. */
    private static int startOfLastWord(String text) {
        int start = text.stripTrailing().length();
        while (start > 0
                && text.charAt(start - 1) != '"'
                && (text.charAt(start - 1) != ' ' || (start > 1 && JsonText.isDigit(text.charAt(start - 2))))) {
            start--;
        }
        return start;
    }
}
