package io.pinotconform.engine.internal.framing;

import io.pinotconform.config.internal.RecordsPath;
import io.pinotconform.engine.internal.framing.EnclosingMembers.Member;
import io.pinotconform.json.BadJsonException;
import io.pinotconform.json.JsonBuffer;
import io.pinotconform.json.JsonScanner;
import io.pinotconform.json.JsonText;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Adds the members of the enclosing objects to the elements of one array. Of two members with one key the inner keeps
 * it, and the outer moves into the object that {@link RecordsPath#clashKey} names. It belongs to one thread.
 */
final class RecordJoiner {
    private static final byte[] NO_MEMBERS = {'{', '}'};

    private final RecordsPath _path;

    /** The nearest first. */
    private final List<EnclosingMembers> _levels;

    /** The keys that an element's own would clash with, in UTF-8. */
    private final Map<ByteBuffer, String> _contested = new HashMap<>();

    private final JsonScanner _scanner = new JsonScanner(JsonScanner.MAX_DEPTH + 1);

    /** The members for an element that has none of the contested keys, with a comma after each. */
    private final JsonBuffer _usual = new JsonBuffer();

    RecordJoiner(RecordsPath path, List<EnclosingMembers> nearestFirst) {
        _path = path;
        _levels = nearestFirst;
        for (int i = 0; i < _levels.size(); i++) {
            for (Member member : _levels.get(i).members()) {
                contest(member.key());
                contest(RecordsPath.clashKey(i + 1));
            }
        }
        appendEnclosing(Map.of(), NO_MEMBERS, _usual);
    }

    private void contest(String key) {
        _contested.put(ByteBuffer.wrap(key.getBytes(StandardCharsets.UTF_8)), key);
    }

    /**
     * The record's text. A malformed element stays malformed. One that is no object gets the enclosing members as a
     * second line, so that its reject keeps them.
     */
    byte[] join(byte[] element, JsonBuffer out) {
        if (_contested.isEmpty()) {
            return element;
        }
        out.clear();
        if (element[0] == '{') {
            joinObject(element, out);
        } else {
            out.append(element, 0, element.length);
            out.append('\n');
            joinObject(NO_MEMBERS, out);
        }
        return Arrays.copyOf(out.bytes(), out.size());
    }

    private void joinObject(byte[] element, JsonBuffer out) {
        Map<String, int[]> own = contestedIn(element);
        out.append('{');
        List<int[]> taken = List.of();
        if (own.isEmpty()) {
            out.append(_usual.bytes(), 0, _usual.size());
        } else {
            taken = appendEnclosing(own, element, out);
        }
        int p = JsonText.skipSpace(element, 1, element.length);
        for (int[] member : taken) {
            out.append(element, p, member[0]);
            p = member[3];
        }
        if (p == element.length - 1 && element[p] == '}') {
            out.truncate(lastNonSpace(out));
            out.close('}');
        } else {
            out.append(element, p, element.length);
        }
    }

    private static int lastNonSpace(JsonBuffer out) {
        int size = out.size();
        while (JsonText.isSpace(out.bytes()[size - 1])) {
            size--;
        }
        return size;
    }

    /**
     * The element's members that have a contested key. Each has the positions of its key, its value, its end and what
     * follows its comma. They are unknown in a malformed element, where any mention of a key counts.
     */
    private Map<String, int[]> contestedIn(byte[] element) {
        Map<String, int[]> own = new HashMap<>();
        _scanner.reset(element, element.length);
        try {
            int p = _scanner.enter(0, 0);
            for (p = _scanner.at(p) == '}' ? -1 : p; p >= 0; ) {
                _scanner.takeFlags();
                int keyEnd = _scanner.skipKey(p);
                String key = _contested.get(
                        (_scanner.takeFlags() & JsonScanner.ESCAPED) == 0
                                ? ByteBuffer.wrap(element, p + 1, keyEnd - p - 2)
                                : ByteBuffer.wrap(JsonText.unescape(element, p, keyEnd)));
                int value = _scanner.skipColon(keyEnd);
                int end = _scanner.skipValue(value, 1);
                int next = _scanner.nextItem(end, '}');
                if (key != null) {
                    own.put(key, new int[] {p, value, end, next < 0 ? ~next - 1 : next});
                }
                p = next;
            }
        } catch (BadJsonException fault) {
            String text = new String(element, StandardCharsets.UTF_8);
            _contested.values().stream()
                    .filter(key -> text.contains('"' + key + '"'))
                    .forEach(key -> own.putIfAbsent(key, new int[0]));
        }
        return own;
    }

    /** Returns, in their order, the element's members that it has written too: those that have a clash key in use. */
    private List<int[]> appendEnclosing(Map<String, int[]> own, byte[] element, JsonBuffer out) {
        List<int[]> taken = new ArrayList<>();
        Set<String> inner = new HashSet<>(own.keySet());
        for (int i = 0; i < _levels.size(); i++) {
            List<Member> clashing = new ArrayList<>();
            List<String> keys = new ArrayList<>();
            for (Member member : _levels.get(i).members()) {
                String key = member.key();
                if (inner.contains(key) || _path.isClashKey(key)) {
                    clashing.add(member);
                } else {
                    member.appendTo(out);
                    keys.add(key);
                }
            }
            inner.addAll(keys);
            if (!clashing.isEmpty()) {
                String clashKey = RecordsPath.clashKey(i + 1);
                int[] same = own.get(clashKey);
                boolean shares = same != null && same.length > 0;
                out.appendText(clashKey);
                out.append(':');
                if (same != null && shares) {
                    taken.add(same);
                    out.append('[');
                    out.append(element, same[1], same[2]);
                    out.append(',');
                }
                out.append('{');
                clashing.forEach(member -> member.appendTo(out));
                out.close('}');
                out.appendJson(shares ? "]," : ",");
            }
        }
        taken.sort(Comparator.comparingInt(member -> member[0]));
        return taken;
    }
}
