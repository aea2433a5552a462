package io.pinotconform.engine.internal.reshape;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.Decimal;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives a reshaped record the {@linkplain StoredShape shape} in which it was written. A value that no longer agrees
 * with its form, because a lossy option took some of it, stays as it is.
 */
public final class ShapeRestorer {
    /** Each string around a backslash doubles it. Below this many, it is written as a hex escape, which does not. */
    private static final int MAX_DOUBLINGS = 4;

    static final Pattern ITEM =
            Pattern.compile("(" + StoredShape.CAPITAL_KEY + ")?(" + StoredShape.CAPITAL_VALUE + ")?(\\d{0,9})([a-z])");
    private static final Node PLAIN = new Node("");

    private static final class Node {
        private final String _form;
        private final Map<String, Node> _children = new HashMap<>();

        Node(String form) {
            _form = form;
        }

        Node child(String key) {
            return _children.getOrDefault(key, PLAIN);
        }
    }

    private final byte[] _in;
    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH);

    /** The parsed strings around the value that is being written. */
    private int _strings;

    private ShapeRestorer(byte[] record) {
        _in = record;
        _scanner.reset(record, record.length);
    }

    /**
     * Throws an {@link IllegalArgumentException} for a shape that it cannot read.
     *
     * @param givesLines whether a line of text becomes the record that {@linkplain TextLine holds it}, or keeps its
     *     fields
     */
    public static String restore(String record, String shape, boolean givesLines) {
        Node root;
        try {
            root = parse(shape.getBytes(UTF_8));
        } catch (BadJsonException | NumberFormatException | IndexOutOfBoundsException e) {
            throw StoredShape.unreadable();
        }
        ShapeRestorer restorer = new ShapeRestorer(record.getBytes(UTF_8));
        String restored = restorer.container(root, restorer._scanner.skipSpace(0));
        return givesLines && !root._form.isEmpty() ? LineRestorer.restore(restored, root._form) : restored;
    }

    private static Node parse(byte[] shape) {
        JsonScanner scanner = new JsonScanner(1);
        scanner.reset(shape, shape.length);
        List<Node> open = new ArrayList<>(List.of(new Node("")));
        for (JsonItems items = new JsonItems(shape, scanner, 0); items.next(); ) {
            int depth = Integer.parseInt(JsonText.ascii(shape, items.value(), items.end()));
            String key = nextText(shape, items);
            Node node = new Node(nextText(shape, items));
            if (depth != StoredShape.OF_LINE) {
                open.get(depth)._children.put(key, node);
            }
            open.subList(depth + 1, open.size()).clear();
            open.add(node);
        }
        return open.get(0);
    }

    private static String nextText(byte[] shape, JsonItems items) {
        if (!items.next() || shape[items.value()] != '"') {
            throw StoredShape.unreadable();
        }
        return JsonText.decode(shape, items.value(), items.end());
    }

    private String value(Node node, int start, int end) {
        boolean isObject = _in[start] == '{';
        if (node == PLAIN || !(isObject || _in[start] == '[')) {
            return new String(_in, start, end - start, UTF_8);
        }
        String restored = null;
        if (node._form.indexOf(StoredShape.ITEMS) == 0) {
            restored = isObject ? pairs(node, start) : list(node, start);
        } else if (isObject && node._form.contains(StoredShape.OBJECT)) {
            _strings++;
            restored = quote(node._form.replace(StoredShape.OBJECT, container(node, start)), --_strings);
        }
        return restored == null ? container(node, start) : restored;
    }

    private String container(Node node, int start) {
        boolean isObject = _in[start] == '{';
        StringJoiner json = isObject ? new StringJoiner(",", "{", "}") : new StringJoiner(",", "[", "]");
        for (JsonItems items = items(start); items.next(); ) {
            String key = items.key();
            json.add((isObject ? quote(key, 0) + ":" : "") + value(node.child(key), items.value(), items.end()));
        }
        return json.toString();
    }

    private @Nullable String list(Node node, int start) {
        StringJoiner json = new StringJoiner(",", "[", "]");
        Matcher item = ITEM.matcher(node._form);
        for (JsonItems elements = items(start); elements.next(); ) {
            if (!item.find()) {
                return null;
            }
            json.add(wrap(item, value(node.child(elements.key()), elements.value(), elements.end())));
        }
        return json.toString();
    }

    private @Nullable String pairs(Node node, int start) {
        Map<Integer, Integer> counts = new HashMap<>();
        for (Matcher item = ITEM.matcher(node._form); item.find(); ) {
            counts.merge(rankOf(item), 1, Integer::sum);
        }
        Map<String, int[]> members = new TreeMap<>();
        for (JsonItems items = items(start); items.next(); ) {
            members.put(items.key(), new int[] {items.value(), items.end()});
        }
        List<String> keys = new ArrayList<>(members.keySet());
        List<List<String>> values = new ArrayList<>();
        if (counts.size() != keys.size()) {
            return null;
        }
        for (Map.Entry<String, int[]> member : members.entrySet()) {
            int count = counts.getOrDefault(values.size(), 0);
            List<String> ofKey = valuesOfKey(node.child(member.getKey()), member.getValue(), count > 1);
            if (ofKey.size() != count) {
                return null;
            }
            values.add(ofKey);
        }
        return writePairs(node._form, keys, values);
    }

    private List<String> valuesOfKey(Node node, int[] range, boolean isRepeated) {
        if (!isRepeated) {
            return List.of(value(node, range[0], range[1]));
        }
        List<String> values = new ArrayList<>();
        for (JsonItems elements = items(range[0]); elements.next(); ) {
            values.add(value(node.child(elements.key()), elements.value(), elements.end()));
        }
        return values;
    }

    private static String writePairs(String form, List<String> keys, List<List<String>> values) {
        StringJoiner json = new StringJoiner(",", "[", "]");
        int[] taken = new int[keys.size()];
        boolean capitalKey = false;
        boolean capitalValue = false;
        for (Matcher item = ITEM.matcher(form); item.find(); ) {
            capitalKey ^= item.group(1) != null;
            capitalValue ^= item.group(2) != null;
            int rank = rankOf(item);
            json.add((capitalKey ? "{\"Key\":" : "{\"key\":")
                    + quote(keys.get(rank), 0)
                    + (capitalValue ? ",\"Value\":" : ",\"value\":")
                    + wrap(item, values.get(rank).get(taken[rank]++))
                    + "}");
        }
        return json.toString();
    }

    static int rankOf(Matcher item) {
        return item.group(3).isEmpty() ? -1 : Integer.parseInt(item.group(3));
    }

    /** A hash has another type than the value that it replaced, and gets the wrapper of its own. */
    private static String wrap(Matcher item, String json) {
        Wrapper wrapper = Wrapper.ofCode(item.group(4).charAt(0));
        switch (wrapper) {
            case NONE:
                return json;
            case ARRAY:
            case PAIRS:
                return json.startsWith("[") ? member(wrapper.key(), member(Wrapper.VALUES, json)) : json;
            case BARE_ARRAY:
            case BARE_PAIRS:
                return json.equals("[]") ? member(wrapper.key(), "{}") : json;
            default:
                Decimal number = new Decimal();
                byte[] digits = wrapper == Wrapper.QUOTED_INT ? json.getBytes(UTF_8) : null;
                if (digits != null && number.parse(digits, 0, digits.length) && number.isLong()) {
                    return member(wrapper.key(), "\"" + number.longValue() + "\"");
                }
                List<Wrapper> fitting = Wrapper.forScalar(json.charAt(0));
                return fitting.isEmpty()
                        ? json
                        : member((fitting.contains(wrapper) ? wrapper : fitting.get(0)).key(), json);
        }
    }

    private static String member(String key, String json) {
        return "{\"" + key + "\":" + json + "}";
    }

    static String quote(String text, int stringsAround) {
        JsonBuffer json = new JsonBuffer();
        json.appendText(text);
        return stringsAround < MAX_DOUBLINGS ? json.toString() : json.toString().replace("\\\\", "\\" + "u005c");
    }

    private JsonItems items(int container) {
        return new JsonItems(_in, _scanner, container);
    }
}
