package io.pinotconform.engine.internal.reshape;

import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes a record's {@link Shape} as the first member of its extras, and parts the two again. docs/architecture.md has
 * the format. {@link ShapeRestorer} reads it.
 */
public final class StoredShape {
    /** The extras are compact JSON otherwise, so the space tells this member from a record's own key of that name. */
    private static final String START = "{ \"$shape\":";

    /** Stands for the object in the form of a parsed string. */
    static final String OBJECT = "{}";

    /** The depth of the form that the record itself has, if it was a line of text. */
    static final int OF_LINE = -1;

    /** Begins the form of a key-value array or an OTLP list. */
    static final char ITEMS = '[';

    /** Each switches between the two spellings of a pair's member, from there on. */
    static final char CAPITAL_KEY = 'K';

    static final char CAPITAL_VALUE = 'V';

    private final byte[] _record;
    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH);
    private final JsonBuffer _out = new JsonBuffer();

    private StoredShape(byte[] record, int end) {
        _record = record;
        _scanner.reset(record, end);
    }

    /**
     * The JSON for a shape, or null if the record has none of its values. The record is the reshaped one, less what is
     * dropped, and only its keys are named.
     */
    public static @Nullable String write(Shape shape, byte[] record, int end) {
        StoredShape writer = new StoredShape(record, end);
        writer._out.append('[');
        Map<String, Integer> values = writer.valuesOf(shape, writer._scanner.skipSpace(0));
        String form = formOf(shape, new ArrayList<>(values.keySet()));
        if (!form.isEmpty()) {
            writer.writeEntry(OF_LINE, "", form);
        }
        writer.writeChildren(shape, values, 0);
        if (writer._out.size() == 1) {
            return null;
        }
        writer._out.close(']');
        return writer._out.toString();
    }

    /** The extras, with the shape as their first member. */
    public static String addTo(String extras, String shape) {
        return START + shape + (extras.equals(OBJECT) ? "" : ",") + extras.substring(1);
    }

    /** The extras without a shape. Any other text is returned as it is. */
    public static String removeFrom(String extras) {
        if (!extras.startsWith(START)) {
            return extras;
        }
        int end = endOfShape(extras);
        return "{" + extras.substring(extras.startsWith(",", end) ? end + 1 : end);
    }

    /** The same for UTF-8. */
    public static byte[] removeFrom(byte[] extras) {
        return extras.length > 1 && extras[1] == ' '
                ? removeFrom(new String(extras, StandardCharsets.UTF_8)).getBytes(StandardCharsets.UTF_8)
                : extras;
    }

    /** The shape that the extras have, or null. */
    public static @Nullable String findIn(String extras) {
        return extras.startsWith(START) ? extras.substring(START.length(), endOfShape(extras)) : null;
    }

    /** A shape is a flat array, so it ends at the first bracket outside its strings. */
    private static int endOfShape(String extras) {
        boolean inString = false;
        for (int p = START.length(); p < extras.length(); p++) {
            char c = extras.charAt(p);
            if (c == ']' && !inString) {
                return p + 1;
            }
            inString ^= c == '"';
            p += c == '\\' ? 1 : 0;
        }
        throw unreadable();
    }

    static IllegalArgumentException unreadable() {
        return new IllegalArgumentException(
                "The extras hold a shape that this release did not write. Restore with the release that stored it.");
    }

    /** Where the values begin that the shape speaks of, sorted by key. Of duplicate keys the last counts. */
    private Map<String, Integer> valuesOf(Shape shape, int container) {
        Map<String, Integer> values = new TreeMap<>();
        boolean hasPairs = shape._items != null && _record[container] == '{';
        if (hasPairs || !shape._children.isEmpty()) {
            for (JsonItems items = new JsonItems(_record, _scanner, container); items.next(); ) {
                String key = items.key();
                if (hasPairs || shape._children.containsKey(key)) {
                    values.put(key, items.value());
                }
            }
        }
        return values;
    }

    private void writeChildren(Shape parent, Map<String, Integer> values, int depth) {
        for (Map.Entry<String, Integer> value : values.entrySet()) {
            Shape shape = parent._children.get(value.getKey());
            if (shape == null) {
                continue;
            }
            Map<String, Integer> inside = valuesOf(shape, value.getValue());
            String form = formOf(shape, new ArrayList<>(inside.keySet()));
            int before = _out.size();
            writeEntry(depth, value.getKey(), form);
            int alone = _out.size();
            writeChildren(shape, inside, depth + 1);
            if (form.isEmpty() && _out.size() == alone) {
                _out.truncate(before);
            }
        }
    }

    private void writeEntry(int depth, String key, String form) {
        _out.appendLong(depth);
        _out.append(',');
        _out.appendText(key);
        _out.append(',');
        _out.appendText(form);
        _out.append(',');
    }

    /** A pair names its key by its rank, since columns and extras keep no order among the members. */
    private static String formOf(Shape shape, List<String> sortedKeys) {
        if (shape._items == null) {
            return shape._text == null ? "" : shape._text;
        }
        StringBuilder form = new StringBuilder().append(ITEMS);
        boolean capitalKey = false;
        boolean capitalValue = false;
        for (Shape.Item item : shape._items) {
            if (item._key != null) {
                int rank = Collections.binarySearch(sortedKeys, shape._renamed.getOrDefault(item._key, item._key));
                if (rank < 0) {
                    continue;
                }
                form.append(item._hasCapitalKey == capitalKey ? "" : CAPITAL_KEY)
                        .append(item._hasCapitalValue == capitalValue ? "" : CAPITAL_VALUE)
                        .append(rank);
                capitalKey = item._hasCapitalKey;
                capitalValue = item._hasCapitalValue;
            }
            form.append(item._wrapper.code());
        }
        return form.toString();
    }
}
