package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Writes a record's fields as the line that they came from. It belongs to one call. */
final class LineRestorer {
    /** The JSON of each member that the line has not taken yet. */
    private final Map<String, String> _members = new LinkedHashMap<>();

    private LineRestorer(String record) {
        forEachItem(record, _members::put);
    }

    private static void forEachItem(String container, BiConsumer<String, String> action) {
        byte[] in = container.getBytes(UTF_8);
        JsonScanner scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
        scanner.reset(in, in.length);
        for (JsonItems items = new JsonItems(in, scanner, 0); items.next(); ) {
            action.accept(items.key(), new String(in, items.value(), items.end() - items.value(), UTF_8));
        }
    }

    /**
     * The record that {@linkplain TextLine holds the line}. It stays as it is if a rule has taken so much that the line
     * would be read as another kind.
     */
    static String restore(String record, String form) {
        LineRestorer fields = new LineRestorer(record);
        String line = form.equals(LineFields.PLAIN)
                ? fields.takeText(LineFields.MESSAGE)
                : form.indexOf(StoredShape.ITEMS) == 0 ? fields.takePairs(form) : fields.takePrefixed(form);
        try {
            if (line == null
                    || !LineFields.of(new String(line.getBytes(UTF_8), ISO_8859_1))
                            .has(form)) {
                return record;
            }
        } catch (BadJsonException fault) {
            return record;
        }
        return TextLine.START
                + quote(line)
                + (fields._members.isEmpty() ? "" : ",")
                + fields.takeAll().substring(1);
    }

    private @Nullable String takeText(String key) {
        String json = _members.remove(key);
        return json == null || !json.startsWith("\"") ? null : decode(json);
    }

    private String takeAll() {
        StringJoiner object = new StringJoiner(",", "{", "}");
        _members.forEach((key, json) -> object.add(quote(key) + ":" + json));
        _members.clear();
        return object.toString();
    }

    private @Nullable String takePrefixed(String form) {
        String prefix = takeText(LineFields.PREFIX);
        return prefix == null ? null : prefix + form.replace(StoredShape.OBJECT, takeAll());
    }

    private @Nullable String takePairs(String form) {
        List<String> keys = new ArrayList<>(new TreeSet<>(_members.keySet()));
        Map<String, Deque<String>> values = new HashMap<>();
        StringJoiner line = new StringJoiner(" ");
        for (Matcher item = ShapeRestorer.ITEM.matcher(form); item.find(); ) {
            int rank = ShapeRestorer.rankOf(item);
            String key = rank < 0 || rank >= keys.size() ? null : keys.get(rank);
            String json = key == null
                    ? null
                    : values.computeIfAbsent(key, this::takeValues).poll();
            if (json == null || json.startsWith("{") || json.startsWith("[")) {
                return null;
            }
            line.add(
                    LineFields.PREFIX.equals(key) && json.startsWith("\"")
                            ? decode(json)
                            : key + "=" + (item.group(4).charAt(0) == Wrapper.STRING.code() ? json : bare(json)));
        }
        return line.toString();
    }

    /** A key that stood several times has an array. */
    private Deque<String> takeValues(String key) {
        String json = Objects.requireNonNull(_members.remove(key));
        Deque<String> values = new ArrayDeque<>();
        forEachItem(json.startsWith("[") ? json : "[" + json + "]", (position, value) -> values.add(value));
        return values;
    }

    /** A column may have spelt a number otherwise, and a rule may have changed a string. */
    private static String bare(String json) {
        if (json.startsWith("\"")) {
            return LineFields.BARE.matcher(decode(json)).matches() ? decode(json) : json;
        }
        return NumberUtils.isCreatable(json)
                ? new BigDecimal(json).stripTrailingZeros().toPlainString()
                : json;
    }

    private static String decode(String json) {
        byte[] in = json.getBytes(UTF_8);
        return JsonText.decode(in, 0, in.length);
    }

    private static String quote(String text) {
        return ShapeRestorer.quote(text, 0);
    }
}
