package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a line of text: its logfmt pairs, the object behind its prefix, or else its message. Text is handled as
 * Latin-1, in which each character is one byte of the input. Immutable.
 */
final class LineFields {
    static final String MESSAGE = "message";
    static final String PREFIX = "_prefix";

    /** The form of a line that is only a message. */
    static final String PLAIN = "T";

    /** A value that needs no quotes. */
    static final Pattern BARE = Pattern.compile("(?:[^\\s\"=][^\\s\"]*+)?");

    private static final Pattern PAIR = Pattern.compile("([A-Za-z_@\\x80-\\xFF\\[][\\w.@/#\\x80-\\xFF\\[\\]-]*+)="
            + "(\"(?:[^\"\\\\]++|\\\\.)*+\"|" + BARE + ")(?:[ \\t]++|\\z)");

    /** Only a number that a column gives back with the same digits, so that a version stays 1.10. */
    private static final Pattern LITERAL =
            Pattern.compile("true|false|0|-?[1-9]\\d{0,17}|(?=.{1,16}$)-?(?:0|[1-9]\\d*)\\.\\d*[1-9]");

    /** Docker Compose ends its prefix by resetting the colour, and RFC 5424 with a byte-order mark. */
    private static final Pattern OBJECT = Pattern.compile("(?<=[\\s:|\\]>]|\\e\\[0?m|\\xEF\\xBB\\xBF)\\{[ \\t]*+\"");

    /** Behind these, a whole record is expected. Other text may only quote a broken one. */
    private static final Pattern SYSLOG_OR_COMPOSE = Pattern.compile(
            "(?:<\\d+>)?(?:\\w{3} +\\d+ [\\d:.]+|\\d{4}-\\S+) \\S+ \\S+: ?|\\S+ +\\|\\S* ?(?:\\d{4}-\\S+ |\\e\\[0?m)?");

    /** Those, or a time as Kubernetes and Heroku write it. Any other words before pairs are a sentence. */
    private static final Pattern BEFORE_PAIRS =
            Pattern.compile("(?:" + SYSLOG_OR_COMPOSE + "|\\d{4}-[\\d-]{5}T\\S+ (?:\\S+: )?)(?<= )");

    /** Those of an object, with its closing brace. */
    private final String _members;

    private final @Nullable String _form;
    private final @Nullable List<Shape.Item> _pairs;

    private LineFields(String members, @Nullable String form, @Nullable List<Shape.Item> pairs) {
        _members = members;
        _form = form;
        _pairs = pairs;
    }

    /** Throws a {@link BadJsonException} for malformed JSON behind the prefix of syslog or Docker Compose. */
    static LineFields of(String line) {
        return of(line, UnaryOperator.identity());
    }

    /** A bare value that the redactor would change stays a string, since numbers are not searched. */
    static LineFields of(String line, UnaryOperator<String> redactor) {
        LineFields fields = ofLogfmt(line, 0, redactor);
        Matcher prefix = BEFORE_PAIRS.matcher(line);
        fields = fields == null && prefix.lookingAt() ? ofLogfmt(line, prefix.end(), redactor) : fields;
        fields = fields == null ? ofPrefix(line) : fields;
        return fields == null ? new LineFields(quote(MESSAGE) + ":" + quote(line) + "}", PLAIN, null) : fields;
    }

    private static @Nullable LineFields ofLogfmt(String line, int start, UnaryOperator<String> redactor) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        List<Shape.Item> pairs = new ArrayList<>();
        if (start > 0) {
            values.put(PREFIX, List.of(quote(line.substring(0, start - 1))));
            pairs.add(new Shape.Item(PREFIX, Wrapper.NONE, false, false));
        }
        Matcher pair = PAIR.matcher(line);
        for (int p = start; p < line.length(); p = pair.end()) {
            if (!pair.region(p, line.length()).lookingAt() || pair.group(1).equals(PREFIX)) {
                return null;
            }
            String value = pair.group(2);
            boolean isQuoted = value.startsWith("\"");
            if (isQuoted && !JsonText.isJson(value)) {
                return null;
            }
            boolean isLiteral =
                    LITERAL.matcher(value).matches() && redactor.apply(value).equals(value);
            values.computeIfAbsent(pair.group(1), key -> new ArrayList<>())
                    .add(isQuoted || isLiteral ? value : quote(value));
            pairs.add(new Shape.Item(
                    new String(pair.group(1).getBytes(ISO_8859_1), UTF_8),
                    isQuoted ? Wrapper.STRING : Wrapper.NONE,
                    false,
                    false));
        }
        // One word that ends in = is more likely Base64.
        String text = line.substring(start).strip();
        if (text.indexOf('=') == text.length() - 1) {
            return null;
        }
        StringJoiner members = new StringJoiner(",", "", "}");
        values.forEach((key, all) ->
                members.add(quote(key) + ":" + (all.size() == 1 ? all.get(0) : "[" + String.join(",", all) + "]")));
        return new LineFields(members.toString(), null, pairs);
    }

    private static @Nullable LineFields ofPrefix(String line) {
        Matcher object = OBJECT.matcher(line);
        if (!object.find() || line.contains(quote(PREFIX))) {
            return null;
        }
        String before = line.substring(0, object.start());
        byte[] in = line.getBytes(ISO_8859_1);
        JsonScanner scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
        scanner.reset(in, in.length);
        try {
            if (scanner.skipSpace(scanner.skipValue(object.start(), 0)) < in.length) {
                return null;
            }
        } catch (BadJsonException fault) {
            if (SYSLOG_OR_COMPOSE.matcher(before).matches()) {
                throw fault.isCutOff() ? BadJsonException.unfinished(fault.position(), false) : fault;
            }
            return null;
        }
        String prefix = StringUtils.stripEnd(before, " \t");
        return new LineFields(
                quote(PREFIX) + ":" + quote(prefix) + "," + line.substring(object.start() + 1),
                before.substring(prefix.length()) + StoredShape.OBJECT,
                null);
    }

    private static String quote(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    boolean isPlain() {
        return PLAIN.equals(_form);
    }

    /** Whether this key has some of the line's own text, in which a secret has no path. */
    boolean hasTextAt(String key) {
        return _pairs != null || key.equals(isPlain() ? MESSAGE : PREFIX);
    }

    /** Whether it is of the kind that a stored form says. */
    boolean has(String form) {
        return _pairs != null ? form.indexOf(StoredShape.ITEMS) == 0 : form.equals(_form);
    }

    /** The record: these members, each with a comma after it, and then the line's, which win on a clash. */
    byte[] toJson(String others) {
        return ("{" + others + _members).getBytes(ISO_8859_1);
    }

    /** Null if no shapes are kept. */
    @Nullable
    Shape shape(ShapeNotes notes) {
        Shape shape = notes.newShape();
        if (shape != null) {
            shape._text = _form;
            shape._items = _pairs;
            ListUtils.emptyIfNull(_pairs).forEach(pair -> notes.countItem());
        }
        return shape;
    }
}
