package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.config.internal.BlockOptions;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Keeps dropped and hashed values out of text that cannot be parsed, and so has no paths. A value stands after its key,
 * so the text is cut where it first has the last key of a pattern. Immutable.
 *
 * <p>Text is handled as Latin-1, in which each character is one byte of the input.
 */
public final class SecretKeys {
    /** Takes the place of a text's end. */
    public static final String MARK = " [the rest may hold a dropped value]";

    /** Takes the place of a value at a text's start, whose key went with an earlier piece. */
    private static final String START_MARK = "[the start may hold a dropped value]";

    /** Among the keys, it stands for every key. No pattern names it, since a dot separates keys. */
    static final String ANY = ".";

    /** A longer dotted key is covered too. */
    private static final String BELOW = "(?:\\.[^\\s\"':=,]{1,500}+)?";

    private static final String SEPARATOR = "[\"']?\\]?\\s{0,500}+[:=]";
    private static final Pattern ANY_KEY = Pattern.compile("(?=[\"']\\s{0,500}+:|(?<=\\w)=)");
    private static final Pattern AFTER_KEY = Pattern.compile(BELOW + SEPARATOR);

    private final List<String> _keys;
    private final boolean _coversAnyKey;

    SecretKeys(Collection<String> keys) {
        _coversAnyKey = keys.contains(ANY);
        _keys = keys.stream()
                .filter(key -> !key.equals(ANY))
                .map(key -> UnescapedText.of(new String(key.getBytes(UTF_8), ISO_8859_1)))
                .filter(key -> !key.isEmpty())
                .collect(Collectors.toList());
    }

    /** For the text of a whole record. */
    public static SecretKeys of(BlockOptions config) {
        return new PathMatcher(config).root().secretKeys();
    }

    public static SecretKeys ofKey(String key) {
        return new SecretKeys(List.of(key));
    }

    /** A quick test on a JSON string with its quotes. If it is false, {@link #cut} would leave the string's text. */
    boolean mayBeIn(byte[] in, int from, int to) {
        if (_coversAnyKey) {
            return true;
        }
        boolean hasSyntax = false;
        for (int p = from + 1; p < to - 1 && !hasSyntax; p++) {
            hasSyntax = in[p] == '\\' || in[p] == ':' || in[p] == '=' || in[p] == '{' || in[p] == '%' || in[p] == '&';
        }
        if (!hasSyntax || _keys.isEmpty()) {
            return false;
        }
        String text = UnescapedText.of(new String(in, from + 1, to - from - 2, ISO_8859_1));
        return text.indexOf('"') >= 0 || _keys.stream().anyMatch(text::contains);
    }

    /** Whether the text has one of the keys where a key stands. Prose that only mentions the word has none. */
    public boolean isIn(byte[] text) {
        return endOfFirstKey(UnescapedText.of(new String(text, ISO_8859_1))) >= 0;
    }

    /** The same array if it has nothing to remove. */
    public byte[] cut(byte[] bytes) {
        if (_keys.isEmpty() && !_coversAnyKey) {
            return bytes;
        }
        String whole = new String(bytes, ISO_8859_1);
        String text = StringUtils.removeEnd(whole, MARK);
        int key = endOfFirstKey(UnescapedText.of(text));
        String kept = key < 0 ? whole : text.substring(0, UnescapedText.originOf(text, key)) + MARK;
        int start = KeylessValue.endIn(text);
        if (start > 0) {
            boolean isAllGone = key >= 0 && start > kept.length() - MARK.length();
            kept = START_MARK + (isAllGone ? MARK : kept.substring(start));
        }
        return kept.equals(whole) ? bytes : kept.getBytes(ISO_8859_1);
    }

    /** -1 if there is none. */
    private int endOfFirstKey(String text) {
        Matcher any = ANY_KEY.matcher(text);
        int first = _coversAnyKey && any.find() ? any.start() : Integer.MAX_VALUE;
        Matcher after = AFTER_KEY.matcher(text);
        for (String key : _keys) {
            for (int p = text.indexOf(key); p >= 0 && p < first; p = text.indexOf(key, p + 1)) {
                int end = p + key.length();
                boolean isWord = !isInWord(text, p - 1) && !isInWord(text, end);
                if (isWord && (after.region(end, text.length()).lookingAt() || beginsMember(text, p, end))) {
                    first = Math.min(first, end);
                }
            }
        }
        return first == Integer.MAX_VALUE ? -1 : first;
    }

    private static boolean isInWord(String text, int p) {
        char c = p < 0 || p >= text.length() ? ' ' : text.charAt(p);
        return c < 0x80 && (Character.isLetterOrDigit(c) || c == '_');
    }

    /** Whether the word stands where JSON has a key, though its colon or a quote is damaged. */
    private static boolean beginsMember(String text, int start, int end) {
        int p = start - 1;
        while (p >= 0 && start - p < 500 && (text.charAt(p) == '.' || text.charAt(p) == '-' || isInWord(text, p))) {
            p--;
        }
        if (p < start - 1 && text.charAt(start - 1) != '.') {
            return false;
        }
        boolean opensQuote = p >= 0 && (text.charAt(p) == '"' || text.charAt(p) == '\'');
        boolean closesQuote = text.startsWith("\"", end) || text.startsWith("'", end);
        for (p -= opensQuote ? 1 : 0; p >= 0 && text.charAt(p) <= ' '; ) {
            p--;
        }
        char before = p < 0 ? ',' : text.charAt(p);
        if (opensQuote && closesQuote) {
            // In prose, a word stands before the quotes.
            return !Character.isLetter(before);
        }
        return before == '{' || (before == ',' && (opensQuote || closesQuote));
    }
}
