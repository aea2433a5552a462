package io.pinotconform.cli.suggest;

import static io.pinotconform.cli.output.Console.percent;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.pinotconform.cli.input.Input;
import io.pinotconform.cli.profile.Profiler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the array whose elements are the real records, from the first bytes of the inputs. */
final class EnvelopeFinder {
    /** The inputs share this many bytes, but each gives at least {@link #MIN_BYTES}. */
    private static final int BYTES = 1 << 20;

    private static final int MIN_BYTES = 1 << 16;
    private static final int MAX_ELEMENTS = 200;

    /** Below the outer array, what describes the records' source can outweigh a few records. */
    private static final double INNER_SHARE = 0.25;

    /** Arrays shorter than this on average may be a part of one event, as the items of an order are. */
    private static final int BATCH = 10;

    /** {@code splits} is false for an array that holds most of the bytes, but not records. */
    record Finding(String path, boolean splits, String reason) {}

    /** The arrays of objects at one path. */
    private static final class ObjectArrays {
        private final String _path;
        private final List<JsonNode> _holders = new ArrayList<>();
        private final List<JsonNode> _elements = new ArrayList<>();
        private long _bytes;

        ObjectArrays(String path) {
            _path = path;
        }
    }

    private EnvelopeFinder() {}

    /** Returns null if no input has an array of objects that holds most of its bytes. */
    static @Nullable Finding find(List<Input> inputs) throws IOException {
        List<JsonNode> all = new ArrayList<>();
        Map<String, Long> bytesByArray = new HashMap<>();
        for (Input input : inputs) {
            List<JsonNode> messages = FirstMessages.of(input.firstJson(Math.max(MIN_BYTES, BYTES / inputs.size())));
            all.addAll(messages);
            arraysIn(messages, "").stream()
                    .limit(1)
                    .filter(largest -> largest._bytes > sizeOf(messages) / 2)
                    .forEach(largest -> bytesByArray.merge(largest._path, largest._bytes, Long::sum));
        }
        if (bytesByArray.isEmpty()) {
            return null;
        }
        Finding first = null;
        // The option holds for every input, so each array is judged on all the messages that have it.
        for (ObjectArrays arrays : arraysIn(all, "")) {
            if (bytesByArray.containsKey(arrays._path) && arrays._bytes > sizeOf(arrays._holders) / 2) {
                Finding finding = judge(arrays);
                if (finding.splits()) {
                    return finding;
                }
                first = first == null ? finding : first;
            }
        }
        return first;
    }

    private static Finding judge(ObjectArrays outer) throws IOException {
        String holds = "'" + outer._path + "' holds " + percent((double) outer._bytes / sizeOf(outer._holders))
                + " of the bytes";
        Timed timed = timedWithin(outer);
        if (timed == null) {
            return new Finding(outer._path, false, holds + ", but its elements have no times of their own");
        }
        ObjectArrays records = timed.arrays();
        if (records._elements.size() < BATCH * outer._holders.size() && !TimeChooser.namesOwnTime(timed.time())) {
            String own = timeOf(outer._holders);
            if (own != null) {
                return new Finding(
                        records._path,
                        false,
                        holds + ", but its few elements seem to be parts of one event, whose time is '" + own + "'");
            }
        }
        return new Finding(
                records._path,
                true,
                holds + ", and each element of " + (records == outer ? "it" : "'" + records._path + "'")
                        + " has its own time, '" + timed.time() + "'");
    }

    private record Timed(ObjectArrays arrays, String time) {}

    /** These arrays if their elements have times, or else the largest such arrays inside them. */
    private static @Nullable Timed timedWithin(ObjectArrays arrays) throws IOException {
        String time = timeOf(arrays._elements);
        if (time != null) {
            return new Timed(arrays, time);
        }
        for (ObjectArrays inner : arraysIn(arrays._elements, arrays._path + ".")) {
            long outsideArrays = sizeOf(inner._holders)
                    - arraysIn(inner._holders, "").stream()
                            .mapToLong(each -> each._bytes)
                            .sum();
            Timed timed = inner._bytes >= (inner._bytes + outsideArrays) * INNER_SHARE ? timedWithin(inner) : null;
            if (timed != null) {
                return timed;
            }
        }
        return null;
    }

    private static @Nullable String timeOf(List<JsonNode> objects) throws IOException {
        Profiler profiler = new Profiler();
        for (JsonNode object : objects.subList(0, Math.min(objects.size(), MAX_ELEMENTS))) {
            profiler.add(object.toString().getBytes(UTF_8), false);
        }
        return new TimeChooser(profiler.finish()).anyTime();
    }

    /** The arrays of objects that lie in no other array, the largest first. */
    private static List<ObjectArrays> arraysIn(List<JsonNode> holders, String prefix) {
        Map<String, ObjectArrays> found = new LinkedHashMap<>();
        holders.forEach(holder -> collect(holder, holder, prefix, found));
        return found.values().stream()
                .sorted(Comparator.comparingLong(arrays -> -arrays._bytes))
                .toList();
    }

    private static void collect(JsonNode holder, JsonNode object, String prefix, Map<String, ObjectArrays> found) {
        for (Map.Entry<String, JsonNode> member : object.properties()) {
            JsonNode value = member.getValue();
            if (value.isObject()) {
                collect(holder, value, prefix + member.getKey() + ".", found);
            } else if (value.path(0).isObject()) {
                ObjectArrays arrays = found.computeIfAbsent(prefix + member.getKey(), ObjectArrays::new);
                arrays._holders.add(holder);
                value.valueStream().filter(JsonNode::isObject).forEach(arrays._elements::add);
                arrays._bytes += sizeOf(value);
            }
        }
    }

    private static long sizeOf(List<JsonNode> values) {
        return values.stream().mapToLong(EnvelopeFinder::sizeOf).sum();
    }

    /** About the length of the value as compact JSON. */
    private static long sizeOf(JsonNode value) {
        long size = value.asText().length() + 2L;
        for (Map.Entry<String, JsonNode> member : value.properties()) {
            size += member.getKey().length() + 3;
        }
        for (JsonNode child : value) {
            size += sizeOf(child);
        }
        return size;
    }
}
